"""Add up amounts of one food. Units convert where that is exact, and stand side by side where it is not."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from food.lines.amounts import Amount
from food.lines.rounding import for_buying
from food.lines.units import unit_of

_BASE_UNITS = {"mass": ("克", "g"), "volume": ("毫升", "ml")}
_PIECE = "个"
_PIECES = {"", "个", "只", "枚"}  # all count the whole thing, whereas 根, 瓣 or 块 may be a part of it


@dataclass(frozen=True)
class Total:
    """From `low` to `high` of one dimension, in grams, millilitres or pieces."""

    low: Fraction
    high: Fraction
    unit: str  # to show it in

    @classmethod
    def of(cls, amount: Amount, times: Fraction) -> "Total":
        assert amount.quantity is not None
        size = unit_of(amount.unit).size * times
        return cls(amount.quantity * size, (amount.quantity_max or amount.quantity) * size, amount.unit)

    @property
    def dimension(self) -> str:
        dimension = unit_of(self.unit).dimension
        return _PIECE if dimension in _PIECES else dimension

    def __add__(self, other: "Total") -> "Total":
        unit = self.unit or other.unit
        if self.dimension in _BASE_UNITS and unit_of(self.unit) != unit_of(other.unit):
            unit = _BASE_UNITS[self.dimension][unit.isascii()]
        return Total(self.low + other.low, self.high + other.high, unit)

    def at_most(self, limit: Fraction) -> "Total":
        return Total(min(self.low, limit), min(self.high, limit), self.unit)

    def __str__(self) -> str:
        size = unit_of(self.unit).size
        number = "-".join(dict.fromkeys(for_buying(end / size, self.unit) for end in (self.low, self.high)))
        return f"{number}{' ' * (self.unit.isascii() and len(self.unit) > 2)}{self.unit}"


def add_up(totals: Iterable[Total]) -> dict[str, Total]:
    """One total for each dimension."""
    sums: dict[str, Total] = {}
    for total in totals:
        sums[total.dimension] = sums[total.dimension] + total if total.dimension in sums else total
    return sums
