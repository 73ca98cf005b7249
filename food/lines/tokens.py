"""Cut an ingredient line into its pieces: phrases, amounts, asides and the marks between them."""

import re
from enum import Enum, auto
from operator import attrgetter
from typing import NamedTuple

from food.lexicon import Lexicon
from food.lines.amounts import COUNT_HINT, Amount, amounts_in, bare_amount
from food.lines.modifiers import LABEL, LABEL_HINT, NOTE_LABEL
from food.text.normalise import HAN, has_han

_OPEN, _CLOSE = r"(\[{【「『《〈〔", r")\]}】」』》〉〕"
_INSIDE = f"[^{_OPEN}{_CLOSE}]"
_BRACKETS = re.compile(
    f"[{_OPEN}](?:{_INSIDE}|[{_OPEN}]{_INSIDE}{{0,99}}+[{_CLOSE}]){{0,300}}+[{_CLOSE}]"
    f"|[{_OPEN}][^{_OPEN}{_CLOSE}、,;。]*"  # never closed
)
_LIST_MARK = re.compile(r"^ *(?:[0-9]{1,2}(?:\)|、(?![2-9](?![0-9.]))|[.:](?![0-9]))|[a-e][.、)])|[①-⑳]")
_LIST_MARK_OR_LABEL = re.compile(f"{_LIST_MARK.pattern}|{LABEL}")
_ENGLISH_ASIDE = re.compile(r",(?! ?(?:and )?[0-9])| - | (?=(?:for|with|in|such as|plus|from|at|to cover|cut into) )")
_MARK = re.compile(r"[、;。\n|!?]|,(?![0-9]00(?![0-9])|(?<=[0-9],)[0-9]{1,2} ?(?:kg|l)\b)|(?<![0-9]):|:(?![0-9])")
_ENGLISH_MARK = re.compile(rf"(?!, ?[a-z])(?:{_MARK.pattern})")  # "4 skinless, boneless breasts" is one name
_HIDDEN = "\0"  # stands where a piece has been taken out; normalised text has none
# A phrase begins and ends in a letter or digit. A space ends it, unless it stands between Latin words.
_PHRASE = re.compile(rf"[^\W_](?:[^\0 ]|(?<![{HAN}]) (?![{HAN} \0]))*")
_LAST_LETTER = re.compile(r".*[\w%]")
_VISIBLE = re.compile(r"[^\0]+")
_start = attrgetter("start")


class Kind(Enum):
    """A kind says what a piece of a line is."""

    PHRASE = auto()
    AMOUNT = auto()
    ASIDE = auto()  # in brackets, after 注:, or the tail of an English line
    MARK = auto()


class Piece(NamedTuple):
    """A piece is a span of a line with its kind."""

    start: int
    end: int
    kind: Kind
    amount: Amount | None = None


def cut_line(text: str, normalised: str, lexicon: Lexicon) -> list[Piece]:
    """Return the pieces of a line in order. List marks and labels such as 主料: count as marks."""
    amounts = amounts_in(text, normalised, lexicon)
    sizes = {normalised.find("(", amount.span[0]) for amount in amounts if "(" in amount.suffix}
    line = _Line(normalised)
    line.take(Kind.ASIDE, [match.span() for match in _BRACKETS.finditer(normalised) if match.start() not in sizes])
    may_have_label = LABEL_HINT.search(normalised) is not None
    if may_have_label and (label := NOTE_LABEL.search(line.rest)) and label.start():
        line.take(Kind.ASIDE, [visible.span() for visible in _VISIBLE.finditer(line.rest, label.start())])
    line.take_matches(Kind.MARK, _LIST_MARK_OR_LABEL if may_have_label else _LIST_MARK)
    is_counted_english = normalised.lstrip()[:1].isnumeric() and not has_han(normalised)
    line.take(Kind.ASIDE, _english_aside(line.rest, lexicon, counted=is_counted_english))
    line.take_amounts(amounts)
    line.take_matches(Kind.MARK, _ENGLISH_MARK if is_counted_english else _MARK)
    line.take_amounts(_bare_amounts(line))
    phrases = (_LAST_LETTER.match(line.rest, *match.span()) for match in _PHRASE.finditer(line.rest))
    return sorted([*line.pieces, *(Piece(*phrase.span(), Kind.PHRASE) for phrase in phrases if phrase)], key=_start)


class _Line:
    """This holds the `pieces` cut from a line so far, and the `rest` of it, in which those are blanked out."""

    def __init__(self, normalised: str) -> None:
        self.rest = normalised
        self.pieces: list[Piece] = []

    def take(self, kind: Kind, spans: list[tuple[int, int]]) -> None:
        if spans:
            self._hide([Piece(start, end, kind) for start, end in spans])

    def take_matches(self, kind: Kind, pattern: re.Pattern[str]) -> None:
        if pieces := [Piece(match.start(), match.end(), kind) for match in pattern.finditer(self.rest)]:
            self._hide(pieces)

    def take_amounts(self, amounts: list[Amount]) -> None:
        if amounts:
            self._hide([Piece(*amount.reach, Kind.AMOUNT, amount) for amount in amounts])

    def _hide(self, pieces: list[Piece]) -> None:
        parts: list[str] = []
        position = 0
        for piece in pieces:
            if self.rest.find(_HIDDEN, piece.start, piece.end) < 0:
                parts += self.rest[position : piece.start], _HIDDEN * (piece.end - piece.start)
                position = piece.end
                self.pieces.append(piece)
        self.rest = "".join(parts) + self.rest[position:]


def _english_aside(text: str, lexicon: Lexicon, *, counted: bool) -> list[tuple[int, int]]:
    """Return the spans of the note that follows the food in "1 onion, chopped" or "oil for frying"."""
    if has_han(text) or not _ENGLISH_ASIDE.search(text):
        return []
    mentions = lexicon.phrases.find(text)
    for match in _ENGLISH_ASIDE.finditer(text, mentions[0][2] if mentions else 0):
        if counted or match[0] != ",":
            return [visible.span() for visible in _VISIBLE.finditer(text, match.start())]
    return []


def _bare_amounts(line: _Line) -> list[Amount]:
    """Return the counts without a unit, from those parts of the line between marks that have no other number."""
    if not COUNT_HINT.search(line.rest):
        return []
    amounts, start, has_number = [], 0, False
    for piece in [*sorted(line.pieces, key=_start), Piece(len(line.rest), len(line.rest), Kind.MARK)]:
        if piece.kind is Kind.MARK:
            if not has_number and (found := bare_amount(line.rest[start : piece.start].replace(_HIDDEN, " "), start)):
                amounts.append(found)
            start, has_number = piece.end, False
        elif piece.amount and piece.amount.quantity is not None:
            has_number = True
    return amounts
