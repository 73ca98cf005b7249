"""Find the needs in a query: the words of the table of needs, and numbers such as 半小时 and 10个人."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from itertools import product
from typing import NamedTuple

from browse.search.quantities import find_quantities
from common.fixtures import word_lists
from food.dishes.titles import dishes_by_name
from food.lexicon import Lexicon
from food.needs import Need
from food.refusals.sentences import Refusal
from food.refusals.tokens import Topic, is_negation
from food.text.cover import cheapest_cover
from food.text.normalise import HAN, normalise
from food.text.phrases import Phrases

SHORTEST_QUESTION = 3  # characters

_BLANK = "\0"  # This stands for a character that was taken. No normalised text holds it.
_NAME_START = re.compile(rf"[{HAN}]| ?[a-z]")
_NAME_END = re.compile(rf"(?:[{HAN}]|[a-z] ?)$")
_PIECE = re.compile(r"[a-z]+|\w")
_NEED_COST, _WORD_COST, _CHARACTER_COST, _UNKNOWN_COST = 9, 10, 12, 30
_MARKS = re.compile(r"[\0,。!?;、~]")


class AskedNeed(NamedTuple):
    """This is a need as one query asks for it."""

    need: Need
    word: str = ""  # This is how it was typed. It is empty where a refusal asked for the need.
    is_refused: bool = False  # The dishes that meet it are unwanted, as in 不要川菜.

    @property
    def written(self) -> str:
        """Return words that ask for the same again."""
        return f"不要{self.need.name}" if self.is_refused else self.word or self.need.name


class _Word(NamedTuple):
    start: int
    end: int
    text: str = ""  # It is empty for an unknown word.
    need: Need | None = None


class NeedReader:
    """A reader holds the words of one lexicon's needs, ready to be found in normalised texts."""

    def __init__(self, lexicon: Lexicon) -> None:
        needs = lexicon.rows(Need)
        self._lone = {normalise(word): need for need in needs for word in need.lone_words}
        self._by_refusal = {normalise(word): need for need in needs for word in need.refusals}
        self._by_word = {normalise(word): need for need in needs for word in (need.english, *need.words) if word}
        self._by_word |= {normalise(need.name): need for need in needs} | self._lone
        self._fillers = frozenset(word_lists("needs")["fillers"])
        # The names of foods and dishes take part so that they stay whole: 夏威夷果 is not about summer.
        names = {*lexicon.names, *dishes_by_name(lexicon)}
        # 不要油炸 is left to the reader of refusals, since it may begin a list: 不要油炸和辣椒.
        refusing = {word for need in needs for word in _refusing_names(need, lexicon)}
        self._phrases = Phrases({*names, *self._fillers, *self._by_refusal, *self._by_word} - refusing)

    def topics(self, text: str) -> list[Topic]:
        """Return the stretches of a text that the reader of refusals should keep whole."""
        return [
            Topic(word.start, word.end, word.text in self._by_refusal or _can_be_refused(word.need))
            for word in self._cut(text)
            if (word.need or word.text in self._by_refusal) and not _begins_refused_list(word, text)
        ]

    def take_refused(self, refusals: Iterable[Refusal]) -> tuple[list[Refusal], list[AskedNeed]]:
        """Return the refusals of foods, and the needs that the other refusals ask for or turn down."""
        of_foods, asked = [], []
        for refusal in refusals:
            if not refusal.known and (need := self._by_refusal.get(refusal.name)):
                asked.append(AskedNeed(need))
            elif not refusal.known and _can_be_refused(need := self._by_word.get(refusal.name)) and need:
                asked.append(AskedNeed(need, is_refused=True))
            else:
                of_foods.append(refusal)
        return of_foods, asked

    def implied_by(self, refusals: Iterable[Refusal]) -> list[AskedNeed]:
        """Return preferences that rank what refusals of foods leave, so that 不吃肉 leads with vegetables."""
        needs = filter(None, (self._by_refusal.get(normalise(refusal.name)) for refusal in refusals))
        return [AskedNeed(need._replace(requires=(), prefers=need.requires + need.prefers)) for need in needs]

    def take(self, text: str, *, has_needs: bool = False) -> tuple[str, list[AskedNeed]]:
        """Return a text without its needs and the talk around them, and the needs. Without any, it stays whole."""
        words = [word for word in self._cut(text) if word.need or word.text in self._fillers]
        others = reduce(_blanked, words, text)
        words = [word for word in words if word.text not in self._lone or _stands_alone(word, others)]
        negators = word_lists("refusals")["negators"]
        asked = [AskedNeed(w.need, w.text) for w in words if w.need and not others.endswith(negators, 0, w.start)]
        rest = " ".join(_MARKS.sub(" ", reduce(_blanked, words, text)).split())
        return (rest, asked) if asked or has_needs else (text, [])

    def for_open_question(self, text: str) -> list[AskedNeed]:
        """Return the need for everyday dishes if a text is nothing but talk, as 有什么好吃的 is."""
        is_talk = len(text) >= SHORTEST_QUESTION and not self.take(text, has_needs=True)[0]
        needs = map(self._by_word.get, word_lists("needs")["open_question"] if is_talk else ())
        return [AskedNeed(need) for need in needs if need]

    def _cut(self, text: str) -> list[_Word]:
        """Cut a text into the fewest words, so that 上班带饭 is 上班 and 带饭, although 上班带 is a word too."""
        spans = [(start, end, self._by_word.get(text[start:end])) for _, start, end in self._phrases.find_all(text)]
        spans += find_quantities(text, self._by_word)
        words = [_Word(start, end, text[start:end], need) for start, end, need in spans]
        candidates = [(word, _cost(word)) for word in words]
        candidates += [(_Word(*piece.span()), _UNKNOWN_COST) for piece in _PIECE.finditer(text)]
        return cheapest_cover(text, candidates)


need_reader = lru_cache(maxsize=1)(NeedReader)


def _begins_refused_list(word: _Word, text: str) -> bool:
    """Return whether a need's words hold a refusal that goes on after them, as in 孩子不爱吃青菜和虾."""
    words = word_lists("refusals")
    return any(negator in word.text for negator in words["negators"]) and text.startswith(words["joiners"], word.end)


def _refusing_names(need: Need, lexicon: Lexicon) -> Iterator[str]:
    """Yield the names of a need that only refuse one of its own `refusals`."""
    for name, word in product(map(normalise, (need.name, need.english)), map(normalise, need.refusals)):
        if name.endswith(word) and is_negation(name.removesuffix(word), lexicon):
            yield name


def _can_be_refused(need: Need | None) -> bool:
    """Tell whether a need names a kind of dish that can be left out, as 川菜 does and 请客 does not."""
    return need is not None and len(need.requires) == 1 and not need.requires[0].startswith("-")


def _cost(word: _Word) -> int:
    return _NEED_COST if word.need else _WORD_COST if len(word.text) > 1 else _CHARACTER_COST


def _stands_alone(word: _Word, others: str) -> bool:
    """Tell whether a word touches nothing in a text from which the needs and fillers are blanked out."""
    return not (_NAME_END.search(others, 0, word.start) or _NAME_START.match(others, word.end))


def _blanked(text: str, word: _Word) -> str:
    return text[: word.start] + _BLANK * len(word.text) + text[word.end :]
