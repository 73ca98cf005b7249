"""A recipe's steps, each with the ingredients that it uses and the timers that it calls for."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from food.lexicon import Lexicon
from food.lines.durations import find_durations
from food.lines.ingredients import read_line
from food.lines.scaling import scale_line, scale_step
from food.text.normalise import normalise

LONGEST_TIMER = 24 * 3600  # seconds; 腌三天 is for a calendar


class Piece(NamedTuple):
    text: str
    seconds: int = 0  # of a timer; for a range its lower end, when it is time to look


class Step(NamedTuple):
    pieces: list[Piece]
    ingredients: list[str]


def read_steps(steps: Sequence[str], lines: Sequence[str], times: Fraction, lexicon: Lexicon) -> list[Step]:
    listed = [_Listed.of(line, times, lexicon) for line in lines]
    return [Step(with_timers(scale_step(step, times, lexicon)), _used_in(step, listed, lexicon)) for step in steps]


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


class _Listed(NamedTuple):
    scaled: str
    keys: set[str]
    unknown: list[str]

    @classmethod
    def of(cls, line: str, times: Fraction, lexicon: Lexicon) -> "_Listed":
        found = read_line(line, lexicon)
        keys = {food.key for ingredient in found for food in ingredient.foods}
        return cls(
            scale_line(line, times, lexicon), keys, [normalise(each.name) for each in found if not each.recognised]
        )


def _used_in(step: str, listed: list[_Listed], lexicon: Lexicon) -> list[str]:
    """A step's 肉 is the list's 五花肉, and its 蛋清 the list's 鸡蛋, unless the list has that very food."""
    on_list = set().union(*(line.keys for line in listed))
    meant: set[str] = set()
    for key in {mention.food.key for mention in lexicon.find(step)}:
        meant |= {key} & on_list or on_list & {*lexicon.descendants(key), *lexicon.ancestors(key)}
    text = normalise(step)
    return [line.scaled for line in listed if line.keys & meant or any(name in text for name in line.unknown)]
