"""Recognise a copied or exported chat, and take the names and times off its messages."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from food.lexicon import Lexicon
from food.text.normalise import normalise
from recipes.formats.notes.labels import field_of
from recipes.formats.notes.wording import wording_of
from recipes.formats.notes.words import WORDS, one_of

_DATE = r"(?:\d{1,4}[-/.年] ?)?\d{1,2}[-/.月] ?\d{1,4}日?"
_WEEKDAY = r"\(?(?:星期|周|礼拜)[一二三四五六日天]\)?|\([一二三四五六日]\)"
_CLOCK = rf"(?:{one_of('times')} ?){{0,2}}(?<![\d:])\d{{1,2}}:[0-5]\d(?::\d\d)?(?: ?[ap]m)?(?!\d)"
# A time stamp is a time of day, with or without a date, a weekday and brackets.
_STAMP = rf"[\[(]?(?:{_DATE},? ?)?(?:(?:{_WEEKDAY}) ?)?{_CLOCK}(?:, {_DATE})?[\])]?"
_NAME = r"[^\s:,。!?、][^:,。!?、\t]{0,23}?"
_DATE_LINE = re.compile(rf"[-— ]*(?:{_DATE} ?(?:{_WEEKDAY})?|{_WEEKDAY}|{one_of('times')})[-— ]*")
_ONLY_STAMP = re.compile(_STAMP)
# A message opens in one of three ways: a line that holds only a name and a time, a time and a name before the text, or
# a name with a time or a colon before the text.
_HEADER = re.compile(rf"(?P<name>{_NAME})[ \t]*{_STAMP}:?|{_STAMP}[ \t]+(?P<later_name>[^\s:,。!?、]{{1,12}}):?")
_TIME_THEN_NAME = re.compile(
    rf"{_STAMP}[ \t]*(?:- )?(?P<name>{_NAME})(?:: ?|\t)|{_STAMP} (?P<spaced_name>[^\s:,。]{{1,8}}) "
)
_NAME_FIRST = re.compile(rf"(?P<name>{_NAME})(?: ?{_STAMP}:? ?| ?: ?)")
_QUOTED = re.compile(r"「.*:.*」|引用.*:.*|>.*")
_NOTICE = re.compile(one_of("chat_notices"))
_RELATIVE = re.compile(rf".{{0,3}}{one_of('relatives')}\W*")
_TRANSCRIPT_SPEAKER = re.compile(rf"{one_of('speakers')} ?\w?")  # as in 说话人1
_COOKS_SHARE = 3  # Whoever gives a third as many instructions as the main speaker is teaching too.
_LONGEST_QUESTION = 24  # characters. A cook's longer message is an instruction, even with a question in it.
_LONGEST_ANSWER = 5  # characters. A short answer's amount starts within this many.


class Message(NamedTuple):
    speaker: str
    text: str


def read_chat(lines: list[str], lexicon: Lexicon) -> list[Message] | None:
    """Return each line of a chat's messages with its speaker, or None if the lines are no chat."""
    speakers = _speakers(lines, lexicon)
    if not speakers:
        return None
    messages, speaker = [], ""
    for line in lines:
        text = normalise(line)
        if _is_from_program(text):
            continue
        if (opening := _speaker_prefix(text)) and opening[0] in speakers:
            speaker, line = opening[0], line[opening[1] :]
        elif text in speakers:
            speaker, line = text, ""
        messages.append(Message(speaker, line.strip()))
    return messages


def cooks_lines(messages: list[Message], lexicon: Lexicon) -> Iterator[tuple[str, bool]]:
    """Yield each line, and whether it may be part of the recipe. A question and the asker's talk are not.

    A short answer gets the food that was asked about, so that 糖放多少 and 一勺 make 糖放一勺.
    """
    wordings = [wording_of(message.text, lexicon) for message in messages]
    said: Counter[str] = Counter()
    for message, wording in zip(messages, wordings, strict=True):
        said[message.speaker] += len(message.text) * (wording.is_instruction and not wording.is_question)
    most, asked = max(said.values(), default=0), ""
    for message, wording in zip(messages, wordings, strict=True):
        is_cook = said[message.speaker] * _COOKS_SHARE >= most
        is_asking = wording.is_question or wording.normalised.rstrip("? ").endswith("呢")
        if is_asking and not (is_cook and len(message.text) > _LONGEST_QUESTION):
            asked = message.text[wording.foods[-1].start : wording.foods[-1].end] if wording.foods else ""
            yield message.text, False
        elif message.text:
            is_answer = asked and wording.amounts and not any(food.start < _LONGEST_ANSWER for food in wording.foods)
            is_answer = is_answer and wording.amounts[0].reach[0] < _LONGEST_ANSWER
            is_addition = bool(wording.foods and wording.verbs) and not (wording.is_chatter or "我" in message.text)
            text = f"{asked}放{message.text[wording.amounts[0].reach[0] :]}" if is_answer else message.text
            yield text, is_cook or is_addition
            asked = ""
        else:
            yield "", True


def _is_from_program(text: str) -> bool:
    """Return whether the chat program wrote a line: a time, a date, a quotation of another message or a notice."""
    return bool(
        _ONLY_STAMP.fullmatch(text) or _DATE_LINE.fullmatch(text) or _QUOTED.fullmatch(text) or _NOTICE.search(text)
    )


def _speaker_prefix(text: str) -> tuple[str, int, bool] | None:
    """Return the name that opens a line, where the message starts, and whether a time goes with the name."""
    if match := _TIME_THEN_NAME.match(text) or _HEADER.fullmatch(text) or _NAME_FIRST.match(text):
        name = next(name for name in match.groupdict().values() if name)
        return name.strip(), match.end(), bool(_ONLY_STAMP.search(match[0]))
    return None


def _speakers(lines: list[str], lexicon: Lexicon) -> set[str]:
    """Return the names that open messages, if enough of them have a time, come again or are those of relatives."""
    openings = list(_candidate_speakers([normalise(line) for line in lines if line], lexicon))
    counts = Counter(name for name, _ in openings)
    stamped = [name for name, is_stamped in openings if is_stamped]
    relatives = [name for name, _ in openings if _RELATIVE.fullmatch(name) or _TRANSCRIPT_SPEAKER.fullmatch(name)]
    repeated = sum(count for count in counts.values() if count > 1)
    opens_note = bool(relatives) and normalise(lines[0]).startswith(relatives[0])
    is_chat = (
        len(stamped) > 1
        or len(relatives) > 1
        or opens_note
        or (repeated > 2 and repeated * 2 > len(lines) - lines.count(""))
    )
    return set(counts) if is_chat else set()


def _candidate_speakers(texts: list[str], lexicon: Lexicon) -> Iterator[tuple[str, bool]]:
    """Yield each name that seems to be a speaker's, and whether a time goes with it."""
    counts = Counter(texts)
    for text, following in pairwise([*texts, ""]):
        if _is_from_program(text):
            continue
        if opening := _speaker_prefix(text):
            name, _, is_stamped = opening
            wording = wording_of(name, lexicon)
            is_name = not (wording.foods or wording.verbs or name[0].isdigit()) or _RELATIVE.fullmatch(name)
            if not field_of(name) and (is_stamped or is_name):
                yield name, is_stamped
        elif text in WORDS["relatives"] or (_ONLY_STAMP.fullmatch(following) and counts[text] > 1):
            yield text, bool(_ONLY_STAMP.fullmatch(following))
