"""Cut a text into tagged words: the site's own by longest match, the rest by jieba's dictionary."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from itertools import chain
from typing import NamedTuple

from food.lexicon import Lexicon
from food.lines.modifiers import CUTS, HANDLING
from food.lines.units import UNITS
from food.text.normalise import has_han, normalise
from food.text.phrases import Phrases

_LATIN = "eng"  # jieba's tag for Latin words, whose class it cannot tell
_MOST_CACHED = 100_000  # tokens; 20,812 recipes have about a third as many distinct ones
_PLACEHOLDER = "\0"  # stands for a site word while jieba cuts the rest; normalised text has none


class Verdict(StrEnum):
    """A verdict is the reason why a word is kept or dropped."""

    FOOD = "food"
    SITE_WORD = "site-word"
    WORD_CLASS = "word-class"
    LATIN = "latin"
    STOP_WORD = "stop-word"
    OTHER_CLASS = "other-class"
    AMOUNT = "amount"
    PUNCTUATION = "punctuation"


_KEPT = frozenset((Verdict.FOOD, Verdict.SITE_WORD, Verdict.WORD_CLASS, Verdict.LATIN))


class Explained(NamedTuple):
    """This is a word of a text, with its tag and the reason why it is kept or dropped."""

    word: str  # as typed
    tag: str
    verdict: Verdict

    @property
    def kept(self) -> bool:
        return self.verdict in _KEPT


class Segmenter:
    """A segmenter cuts texts into words.

    `word_classes` are beginnings of tags: ("n", "v") keeps n, nr, nz, v, vn and so on.
    """

    def __init__(self, lexicon: Lexicon) -> None:
        import rjieba  # Importing loads the dictionary, which a web worker needs only once a recipe is saved.

        self.lexicon = lexicon
        self._cut_by_jieba, self._tag_by_jieba = rjieba.cut, rjieba.tag
        self._foods = {name for name, food in lexicon.names.items() if food.edible}
        self._site_tags = lexicon.words | dict.fromkeys(self._foods, "n")
        # Single characters, and stop words that jieba knows, are left to jieba, or 厘米 would be cut to give 米.
        stop_phrases = [word for word in lexicon.stop_words if len(rjieba.cut(word, False)) > 1]
        self._synonyms = _exact_synonyms(lexicon)
        site_words = (*lexicon.names, *lexicon.words, *self._synonyms, *stop_phrases)
        self._whole = {word for word in site_words if len(word) > 1}
        self._phrases = Phrases(self._whole, yielding=self._whole - self._site_tags.keys())
        self._caches: dict[tuple[str, ...], _KeptWordCache] = {}

    def words(self, text: str, word_classes: Iterable[str]) -> list[str]:
        """Return the normalised words of a text that are kept."""
        return self.words_normalised(normalise(text), word_classes)

    def words_normalised(self, text: str, word_classes: Iterable[str]) -> list[str]:
        """Return what `words` does, for a text that is normalised already."""
        classes = tuple(word_classes)
        if classes not in self._caches:
            self._caches[classes] = _KeptWordCache(lambda token: self._keep(token, classes))
        return list(chain.from_iterable(map(self._caches[classes].__getitem__, self._cut(text))))

    def explain(self, text: str, word_classes: Iterable[str]) -> list[Explained]:
        """Return every word of a text as typed, with the reason why it is kept or dropped."""
        classes, explained, position = tuple(word_classes), [], 0
        for word in chain.from_iterable(map(self._split_off_food, self._cut(normalise(text)))):
            typed = text[position : position + len(word)]
            position += len(word)
            if word.strip():
                explained.append(Explained(typed, *self._judge(word, classes)))
        return explained

    def _cut(self, text: str) -> list[str]:
        pieces = self._phrases.split(text)
        tokens, site_words = self._cut_by_jieba(_PLACEHOLDER.join(pieces[::2]), False), iter(pieces[1::2])
        return [next(site_words) if token == _PLACEHOLDER else token for token in tokens]

    def _keep(self, token: str, classes: tuple[str, ...]) -> list[str]:
        return [word for word in self._split_off_food(token) if self._judge(word, classes)[1] in _KEPT]

    def _split_off_food(self, token: str) -> Iterable[str]:
        """Return the token, split in two where jieba joined a one-character food to a cut or verb: 姜丝, 加盐."""
        if len(token) == 2 and token not in self._whole and token not in self.lexicon.stop_words:
            first, second, foods = token[0], token[1], self._foods
            if (first in foods and (second in CUTS or second in foods)) or (first in HANDLING and second in foods):
                return first, second
        return (token,)

    def _judge(self, word: str, classes: tuple[str, ...]) -> tuple[str, Verdict]:
        tag = self._site_tags.get(word) or self._tag(word)
        if word in self.lexicon.stop_words:
            return tag, Verdict.STOP_WORD
        if tag == "x":
            return tag, Verdict.PUNCTUATION
        if tag == _LATIN:
            return tag, Verdict.LATIN
        if not tag.startswith(classes):
            return tag, Verdict.AMOUNT if tag in ("m", "q") else Verdict.OTHER_CLASS
        if word in self._foods:
            return tag, Verdict.FOOD
        return tag, Verdict.SITE_WORD if word in self._site_tags else Verdict.WORD_CLASS

    def _tag(self, word: str) -> str:
        if not has_han(word):
            if word in UNITS:
                return "q"
            return "m" if word[0].isnumeric() else _LATIN if word[0].isalpha() else "x"
        *before, (_, tag) = self._tag_by_jieba(word, False)
        if before and word in self._synonyms:
            return "n"
        if word in UNITS and not tag.startswith("v"):
            return "q"
        return "n" if tag == "x" else tag  # In a recipe, a character that jieba lacks is nearly always a food.


def _exact_synonyms(lexicon: Lexicon) -> set[str]:
    """Return the synonyms that must be cut as whole words. Translations are left out, so that 炒饭 keeps its 饭."""
    exact = (group for group, weight in lexicon.synonyms if weight >= 1)
    return {word for group in exact if len(set(map(has_han, group))) == 1 for word in group}


class _KeptWordCache(dict[str, tuple[str, ...]]):
    """This caches the kept words of tokens. Without its hidden Markov model, jieba tags one alike everywhere."""

    def __init__(self, keep: Callable[[str], Iterable[str]]) -> None:
        self._keep = keep

    def __missing__(self, token: str) -> tuple[str, ...]:
        if len(self) >= _MOST_CACHED:
            self.clear()
        self[token] = kept = tuple(self._keep(token))
        return kept
