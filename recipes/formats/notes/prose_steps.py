"""Cut running prose into sentences, and long sentences into steps."""

import re

from food.text.normalise import HAN, has_han, normalise
from recipes.formats.notes.words import one_of

_SENTENCE_END = re.compile(r"(?:[。！!？?；;…～→]|(?<![\d.])\.(?![\da-z])|(?<=\D)\.(?=\d))+[”」）)]?\s*", re.IGNORECASE)
_PAUSE = re.compile(rf"(?P<sequence>(?<![之然最]){one_of('sequence')})|(?<=[, ])(?=\D)")
_GAP = re.compile(f"[{HAN}] [{HAN}]")  # typed in place of a full stop, or left by an emoji
_SPOKEN_SEQUENCE = ("然后", "接着", "最后", "接下来")  # These start a step even where a transcript has no marks.
_FILLERS = re.compile(rf"(?:{one_of('fillers')}[, :、]*)+")
_SHORTEST_STEP = 16  # characters before a word such as 然后 may start another step
_SHORTEST_REST = 10
_LONGEST_STEP = 44  # characters after which any comma does


def split_sentences(text: str) -> list[str]:
    ends = [match.end() for match in _SENTENCE_END.finditer(text)]
    pieces = (text[start:end].strip("→ \n") for start, end in zip([0, *ends], [*ends, len(text)], strict=True))
    return [piece for piece in pieces if re.search(r"\w", piece)]


def split_long_sentence(sentence: str) -> list[str]:
    """Return the steps of a Chinese sentence that runs on, without the fillers of speech that open them."""
    text, starts = normalise(sentence), [0]
    for pause in _PAUSE.finditer(text) if has_han(text) else ():
        place = pause.start()
        is_after_mark = text[place - 1] in ", "
        is_next = pause["sequence"] and (is_after_mark or pause["sequence"] in _SPOKEN_SEQUENCE)
        needed = _SHORTEST_STEP if is_next or _GAP.match(text, place - 2) else _LONGEST_STEP
        if (is_next or is_after_mark) and place - starts[-1] >= needed and len(text) - place >= _SHORTEST_REST:
            starts.append(place)
    pieces = (sentence[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True))
    return [step for piece in pieces if (step := without_fillers(piece).strip("，, "))]


def without_fillers(text: str) -> str:
    fillers = _FILLERS.match(normalise(text))
    return text[fillers.end() :] if fillers else text
