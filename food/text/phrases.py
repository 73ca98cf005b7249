"""Find known phrases in a text by longest match."""

from collections.abc import Collection, Iterable
from functools import cached_property
from string import ascii_lowercase

from ahocorasick_rs import AhoCorasick, MatchKind

_LETTERS = frozenset(ascii_lowercase)
_LOOK_AHEAD = 6  # characters; enough to see that a phrase begins


class Phrases:
    """This finds normalised phrases in a text. Chinese ones match anywhere, Latin ones only as whole words.

    A phrase in `yielding` loses to one that begins inside it and ends later: 上面 loses to 面粉 in 撒上面粉.
    """

    def __init__(self, phrases: Iterable[str], yielding: Collection[str] = ()) -> None:
        self.phrases = [phrase for phrase in phrases if phrase]
        self._longest = AhoCorasick(self.phrases, MatchKind.LeftmostLongest, store_patterns=False)
        self._latin = frozenset(
            number for number, phrase in enumerate(self.phrases) if phrase[0] in _LETTERS or phrase[-1] in _LETTERS
        )
        self._yielding = frozenset(number for number, phrase in enumerate(self.phrases) if phrase in yielding)
        self._doubtful = self._latin | self._yielding  # These may match where they are not meant.
        self._openings = {phrase[:2] for phrase in self.phrases if phrase not in yielding} if yielding else set()

    def find(self, text: str) -> list[tuple[int, int, int]]:
        """Return the number in `phrases`, the start and the end of each leftmost-longest match in a normalised text."""
        matches = self._longest.find_matches_as_indexes(text)
        doubtful = self._doubtful
        for number, start, end in matches:
            if number in doubtful and self._is_false(text, number, start, end):
                return self._find_among_overlapping(text)
        return matches

    def split(self, text: str) -> list[str]:
        """Cut a normalised text as `re.split` does: the phrases stand at the odd places, between the gaps."""
        pieces: list[str] = []
        phrases, position = self.phrases, 0
        for number, start, end in self.find(text):
            pieces += text[position:start], phrases[number]
            position = end
        pieces.append(text[position:])
        return pieces

    def find_all(self, text: str) -> list[tuple[int, int, int]]:
        """Return what `find` does, together with the matches that overlap or lie inside others."""
        return [
            (number, start, end)
            for number, start, end in self._overlapping.find_matches_as_indexes(text, overlapping=True)
            if number not in self._latin or not _splits_word(text, start, end)
        ]

    def _is_false(self, text: str, number: int, start: int, end: int) -> bool:
        if number in self._latin:
            return _splits_word(text, start, end)
        if text[end - 1 : end + 1] not in self._openings:
            return False
        following = self._longest.find_matches_as_indexes(text[end - 1 : end + _LOOK_AHEAD])
        return any(first == 0 and last > 1 and other not in self._yielding for other, first, last in following)

    def _find_among_overlapping(self, text: str) -> list[tuple[int, int, int]]:
        # A false match may hide a true one: "red pepper" in "powdered pepper".
        matches, reached = [], 0
        for match in sorted(self.find_all(text), key=leftmost_longest):
            if match[1] >= reached and not (match[0] in self._yielding and self._is_false(text, *match)):
                matches.append(match)
                reached = match[2]
        return matches

    @cached_property
    def _overlapping(self) -> AhoCorasick:
        return AhoCorasick(self.phrases, store_patterns=False)


def leftmost_longest(match: tuple[int, int, int]) -> tuple[int, int]:
    """Return the key that sorts matches by their start, and the longest first where they start together."""
    return match[1], -match[2]


def _splits_word(text: str, start: int, end: int) -> bool:
    return (text[start] in _LETTERS and text[start - 1 : start] in _LETTERS) or (
        text[end - 1] in _LETTERS and text[end : end + 1] in _LETTERS
    )
