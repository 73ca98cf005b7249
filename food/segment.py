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

Word = tuple[str, str]  # the word and its tag, in jieba's tag set

_LATIN = "eng"  # jieba's tag for Latin words, whose class it cannot tell
_MOST_CACHED = 200_000  # distinct words; 20,812 recipes have about a sixth as many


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
        self._kept: dict[tuple[str, ...], _KeptWordCache] = {}

    def words(self, text: str, word_classes: Iterable[str]) -> list[Word]:
        """Return the normalised words of a text that are kept."""
        classes = tuple(word_classes)
        if classes not in self._kept:
            self._kept[classes] = _KeptWordCache(lambda token: self._keep(token, classes))
        return list(chain.from_iterable(map(self._kept[classes].__getitem__, self._cut(normalise(text)))))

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
        cut, phrases = self._cut_by_jieba, self._phrases.phrases
        tokens, position = [], 0
        for number, start, end in self._phrases.find(text):
            if start > position:
                tokens += cut(text[position:start], False)
            tokens.append(phrases[number])
            position = end
        return tokens + cut(text[position:], False)

    def _keep(self, token: str, classes: tuple[str, ...]) -> list[Word]:
        judged = ((word, *self._judge(word, classes)) for word in self._split_off_food(token))
        return [(word, tag) for word, tag, verdict in judged if verdict in _KEPT]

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


class _KeptWordCache(dict[str, list[Word]]):
    """This caches each token's kept words. Without its hidden Markov model, jieba tags a word alike everywhere."""

    def __init__(self, keep: Callable[[str], list[Word]]) -> None:
        self._keep = keep

    def __missing__(self, token: str) -> list[Word]:
        if len(self) >= _MOST_CACHED:
            self.clear()
        kept = self[token] = self._keep(token)
        return kept
