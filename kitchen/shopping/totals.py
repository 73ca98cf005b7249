"""Add up amounts of one food. Units convert where that is exact, and stand side by side where it is not."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from food.lines.amounts import Amount
from food.lines.rounding import for_buying
from food.lines.units import unit_of

_BASE_UNITS = {"mass": ("克", "g"), "volume": ("毫升", "ml")}
SMALLEST_JAR = 100  # Any jar of a seasoning holds this many grams or millilitres.
FEWEST_IN_A_JAR = 20  # Any jar or packet holds this many spoons or pieces.
_PIECE = "个"
_PIECES = {"", "个", "只", "枚"}  # These count the whole thing, whereas 根, 瓣 or 块 may be a part of it.


@dataclass(frozen=True)
class Total:
    """A total runs from `low` to `high` in one dimension, counted in grams, millilitres or pieces."""

    low: Fraction
    high: Fraction
    unit: str  # The total is shown in this unit.

    @classmethod
    def of(cls, amount: Amount, times: Fraction) -> "Total":
        assert amount.quantity is not None
        size = unit_of(amount.unit).size * times
        return cls(amount.quantity * size, (amount.quantity_max or amount.quantity) * size, amount.unit)

    @property
    def dimension(self) -> str:
        dimension = unit_of(self.unit).dimension
        return _PIECE if dimension in _PIECES else dimension

    @property
    def quantity(self) -> Fraction:
        """Return the upper end in the total's own unit."""
        return self.high / unit_of(self.unit).size

    @property
    def is_small(self) -> bool:
        """Return whether any jar or packet of a seasoning holds this much."""
        return self.high <= (SMALLEST_JAR if self.dimension in _BASE_UNITS else FEWEST_IN_A_JAR)

    def __add__(self, other: "Total") -> "Total":
        unit = self.unit or other.unit
        if self.dimension in _BASE_UNITS and unit_of(self.unit) != unit_of(other.unit):
            unit = _BASE_UNITS[self.dimension][unit.isascii()]
        return Total(self.low + other.low, self.high + other.high, unit)

    def at_most(self, limit: Fraction) -> "Total":
        return Total(min(self.low, limit), min(self.high, limit), self.unit)

    def respelt(self, *, in_letters: bool) -> "Total":
        """Return the total with grams or millilitres written as g and ml, or as 克 and 毫升. Other units stay."""
        spellings = _BASE_UNITS.get(self.dimension)
        if spellings and unit_of(self.unit) == unit_of(spellings[0]):
            return Total(self.low, self.high, spellings[in_letters])
        return self

    def __str__(self) -> str:
        size = unit_of(self.unit).size
        number = "-".join(dict.fromkeys(for_buying(end / size, self.unit) for end in (self.low, self.high)))
        return f"{number}{' ' * (self.unit.isascii() and len(self.unit) > 2)}{self.unit}"


def add_up(totals: Iterable[Total]) -> dict[str, Total]:
    """Return one total for each dimension."""
    sums: dict[str, Total] = {}
    for total in totals:
        sums[total.dimension] = sums[total.dimension] + total if total.dimension in sums else total
    return sums
