"""Find known phrases in a text by longest match."""

from collections.abc import Collection, Iterable
from functools import cached_property
from string import ascii_lowercase

from ahocorasick_rs import AhoCorasick, MatchKind

_LETTERS = frozenset(ascii_lowercase)
_LOOK_AHEAD = 6  # characters; enough to see that a phrase begins

Match = tuple[int, int, int]  # a phrase's number, its start and its end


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

    def find(self, text: str) -> list[Match]:
        """Return the number in `phrases`, the start and the end of each leftmost-longest match in a normalised text."""
        matches = self._longest.find_matches_as_indexes(text)
        doubtful = self._doubtful
        for number, start, end in matches:
            if number in doubtful and self._is_false(text, number, start, end):
                return self._without_false(text, matches)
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

    def find_all(self, text: str) -> list[Match]:
        """Return what `find` does, together with the matches that overlap or lie inside others."""
        matches, latin = self._overlapping.find_matches_as_indexes(text, overlapping=True), self._latin
        if not matches or not latin:
            return matches
        return [match for match in matches if match[0] not in latin or not _splits_word(text, match[1], match[2])]

    def _is_false(self, text: str, number: int, start: int, end: int) -> bool:
        if number in self._latin:
            return _splits_word(text, start, end)
        if text[end - 1 : end + 1] not in self._openings:
            return False
        following = self._longest.find_matches_as_indexes(text[end - 1 : end + _LOOK_AHEAD])
        return any(first == 0 and last > 1 and other not in self._yielding for other, first, last in following)

    def _without_false(self, text: str, matches: list[Match]) -> list[Match]:
        """Return the true matches, with those that a false one hid: "red pepper" hides one in "powdered pepper"."""
        kept, reached, doubtful = [], 0, self._doubtful
        for match in matches:
            if match[1] >= reached and not (match[0] in doubtful and self._is_false(text, *match)):
                kept.append(match)
                reached = match[2]
                continue
            for other in self._beginning_within(text, match[1], match[2]):
                if other[1] < reached or other == match:
                    continue
                if not (other[0] in doubtful and self._is_false(text, *other)):
                    kept.append(other)
                    reached = other[2]
        return kept

    def _beginning_within(self, text: str, first: int, last: int) -> list[Match]:
        """Return all matches that begin in a span of the text, leftmost and longest first."""
        reach = max([place + self._longest_from.get(text[place], 0) for place in range(first, last)])
        nearby = self._overlapping.find_matches_as_indexes(text[first:reach], overlapping=True)
        found = [(number, first + start, first + end) for number, start, end in nearby if first + start < last]
        return sorted(found, key=leftmost_longest)

    @cached_property
    def _longest_from(self) -> dict[str, int]:
        """Return for each character the length of the longest phrase that begins with it."""
        return {phrase[0]: len(phrase) for phrase in sorted(self.phrases, key=len)}

    @cached_property
    def _overlapping(self) -> AhoCorasick:
        return AhoCorasick(self.phrases, store_patterns=False)


def leftmost_longest(match: Match) -> tuple[int, int]:
    """Return the key that sorts matches by their start, and the longest first where they start together."""
    return match[1], -match[2]


def _splits_word(text: str, start: int, end: int) -> bool:
    return (text[start] in _LETTERS and text[start - 1 : start] in _LETTERS) or (
        text[end - 1] in _LETTERS and text[end : end + 1] in _LETTERS
    )
