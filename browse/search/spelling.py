"""Turn sounds into the characters that the catalogue uses: pinyin, initials, and same-sound slips.

It works as a small input method does. Each sound allows a set of characters, and the titles and the names of foods
decide which of them go together.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from food.lexicon import Lexicon
from food.text import pinyin
from food.text.normalise import has_han
from recommender.engine.texts import Texts
from recommender.index.catalogue import Catalogue
from recommender.index.derived import per_catalogue

MOST_SPELLINGS = 3
SHORTEST_SLIP = 3  # characters; two of one sound are too often another word
_MOST_PLACES = 2000  # enough to tell the commonest spellings
_ANY = "".join(map(chr, pinyin.COMMON_CHARACTERS))
_INITIAL = re.compile("[zcs]h|.")

Spellings = list[str]  # of one stretch, likeliest first


class Speller:
    def __init__(self, catalogue: Catalogue) -> None:
        self._codes = np.concatenate([catalogue.texts("title").joined.codes, _names_of(catalogue.lexicon).codes])

    def from_letters(self, letters: str) -> list[Spellings]:
        """Return pinyin or initials as the fewest stretches of characters, or nothing if the letters are neither."""
        best: list[Spellings] = []
        for choices, most_stretches in _readings(letters):
            stretches = self._cover(choices)
            if 0 < len(stretches) <= min(most_stretches, len(best) - 1 if best else most_stretches):
                best = stretches
            if len(best) == 1:
                break
        return best

    def same_sound(self, text: str) -> Spellings:
        """Return the other spellings of a whole text that keep some of its characters, closest first."""
        spellings = self._longest([pinyin.sounding_like(character) for character in text], shortest=len(text))
        return [spelling for spelling in _closest(spellings, text) if spelling != text][:MOST_SPELLINGS]

    def corrected(self, text: str) -> str:
        """Return a text with its slips corrected, stretch by stretch: 宫保鸡丁盖饭 for 宫爆鸡丁盖饭."""
        choices, corrected = [pinyin.sounding_like(character) for character in text], ""
        while (start := len(corrected)) < len(text):
            spellings = self._longest(choices[start:], shortest=SHORTEST_SLIP)
            corrected += next(iter(_closest(spellings, text[start:])), text[start])
        return corrected

    def one_off(self, text: str) -> Spellings:
        """Return the names that differ from a text in one character, as slips of handwriting and stroke input do."""
        ways = ([*text[:place], _ANY, *text[place + 1 :]] for place in range(len(text)))
        return [spelling for choices in ways for spelling in self._longest(choices, len(text))[:MOST_SPELLINGS]]

    def _cover(self, choices: Sequence[str]) -> list[Spellings]:
        stretches = []
        while choices:
            if not (spellings := self._longest(choices, shortest=1)):
                return []
            stretches.append(spellings[:MOST_SPELLINGS])
            choices = choices[len(spellings[0]) :]
        return stretches

    def _longest(self, choices: Sequence[str], shortest: int) -> Spellings:
        """Return the spellings of the longest beginning of `choices` that is written anywhere."""
        places, length = np.flatnonzero(_table(choices[0])[self._codes]), 1
        for characters in choices[1:]:
            further = places[_table(characters)[self._codes[places + length]]]
            if not len(further):
                break
            places, length = further, length + 1
        if length < shortest or not len(places):
            return []
        places = places[:: len(places) // _MOST_PLACES + 1]
        written = self._codes[places[:, None] + np.arange(length)].astype(np.uint32).view(f"U{length}").ravel()
        spellings, which = np.unique(written, return_inverse=True)
        # What begins or ends a name is likelier to be a word than what lies across its middle.
        votes = (1 + 2 * (self._codes[places - 1] == 0)) * (1 + 2 * (self._codes[places + length] == 0))
        return spellings[np.argsort(-np.bincount(which, votes), kind="stable")].tolist()


@per_catalogue
def speller_of(catalogue: Catalogue) -> Speller:
    return Speller(catalogue)


@lru_cache(maxsize=1)
def _names_of(lexicon: Lexicon) -> Texts:
    foods = [name for name, food in lexicon.names.items() if food.edible]
    synonyms = [word for group, weight in lexicon.synonyms if weight >= 1 for word in group]
    return Texts.of(list(filter(has_han, dict.fromkeys(foods + synonyms))))


def _readings(letters: str) -> Iterator[tuple[list[str], int]]:
    """Yield each reading, likeliest first, as the characters allowed at each place and its most stretches."""
    finished = pinyin.split_syllables(letters)
    for syllables in finished:
        yield [pinyin.spelled(syllable) for syllable in syllables], len(syllables)
    for syllables in finished:
        yield [pinyin.spelled_with_accent(syllable) for syllable in syllables], len(syllables) // 2
    if finished and len(letters) > 4:
        return
    for *ended, begun in pinyin.split_syllables(letters, unfinished=True):
        yield [*map(pinyin.spelled, ended), pinyin.beginning_with(begun)], len(ended) // 2 + 1
    if letters.isalpha():
        for initials in dict.fromkeys((tuple(letters), tuple(_INITIAL.findall(letters)))):
            yield [pinyin.beginning_with(initial) for initial in initials], 1


def _closest(spellings: Spellings, typed: str) -> Spellings:
    kept = {spelling: sum(map(str.__eq__, spelling, typed)) for spelling in spellings}
    return sorted((spelling for spelling in spellings if 3 * kept[spelling] >= len(spelling)), key=lambda s: -kept[s])


def _table(characters: str) -> np.ndarray:
    table = np.zeros(1 << 16, bool)
    table[np.frombuffer(characters.encode("utf-16-le"), "<u2")] = True
    return table
