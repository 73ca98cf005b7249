"""Find the ingredients that each step of a recipe uses, and the timers that it calls for."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from food.lexicon import Lexicon
from food.lines.durations import find_durations
from food.lines.ingredients import read_line
from food.lines.scaling import is_oversized
from food.text.normalise import normalise

MOST_LINES_IN_STEP = 30
LONGEST_TIMER = 24 * 3600  # seconds; a longer wait, such as 腌三天, gets no timer


class Piece(NamedTuple):
    """This is a part of a step's text, which starts a timer if it has `seconds`."""

    text: str
    seconds: int = 0  # For a range such as 8-10分钟 this is the lower end, when the cook should check.


class Step(NamedTuple):
    pieces: list[Piece]
    ingredients: list[str]


def read_steps(steps: Sequence[str], lines: Sequence[str], lexicon: Lexicon) -> list[Step]:
    """Return each step with its timers and its lines. The steps of an oversized recipe stay plain text."""
    if is_oversized(lines, steps):
        return [Step([Piece(step)], []) for step in steps]
    listed = [_ListedLine.of(line, lexicon) for line in lines]
    on_list = set[str]().union(*(line.keys for line in listed))
    return [Step(with_timers(step), _lines_used(step, listed, on_list, lexicon)) for step in steps]


def with_timers(text: str) -> list[Piece]:
    pieces, position = [], 0
    for duration in find_durations(text):
        if 0 < duration.seconds <= LONGEST_TIMER:
            pieces += [
                Piece(text[position : duration.start]),
                Piece(text[duration.start : duration.end], duration.seconds),
            ]
            position = duration.end
    return [piece for piece in (*pieces, Piece(text[position:])) if piece.text]


class _ListedLine(NamedTuple):
    text: str
    keys: set[str]
    unknown_names: list[str]

    @classmethod
    def of(cls, line: str, lexicon: Lexicon) -> "_ListedLine":
        found = read_line(line, lexicon)
        keys = {food.key for ingredient in found for food in ingredient.foods}
        return cls(line, keys, [normalise(each.name) for each in found if not each.recognised])


def _lines_used(step: str, listed: list[_ListedLine], on_list: set[str], lexicon: Lexicon) -> list[str]:
    """Return the lines that a step names. Its 肉 means the list's 五花肉, unless the list has that very food."""
    meant: set[str] = set()
    for key in {mention.food.key for mention in lexicon.find(step)}:
        meant |= {key} & on_list or on_list & {*lexicon.descendants(key), *lexicon.ancestors(key)}
    text = normalise(step)
    used = (line.text for line in listed if line.keys & meant or any(name in text for name in line.unknown_names))
    return list(islice(used, MOST_LINES_IN_STEP))
