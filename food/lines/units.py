"""Recognise the kitchen units under all their spellings, and convert exactly between them."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from common.fixtures import any_of, read_toml
from food.text.normalise import HAN, normalise

_TABLE = read_toml("words/units.toml")
_MEASURED = ("mass", "volume")


class Unit(NamedTuple):
    """A unit's `size` is in grams for the dimension "mass" and in millilitres for "volume".

    A unit of no agreed size (个, 勺, 碗, can) is a dimension of its own.
    """

    name: str
    dimension: str
    size: Fraction = Fraction(1)


def _units_by_spelling() -> dict[str, Unit]:
    units: dict[str, Unit] = {}
    plurals = [f"{name}/{name}{'es' if name[-1] in 'hx' else 's'}" for name in _TABLE["english_counted"].split()]
    for group in (*_TABLE["counted"].split(), *plurals):
        spellings = group.split("/")
        units |= dict.fromkeys(spellings, Unit(spellings[0], spellings[0]))
    for dimension in _MEASURED:
        for group, size in _TABLE[dimension].items():
            spellings = group.split("/")
            units |= dict.fromkeys(spellings, Unit(spellings[0], dimension, Fraction(str(size))))
    return units


UNITS = _units_by_spelling()
UNIT = (
    f"(?:[{''.join(_TABLE['sizes'].split())}]{{0,3}}{any_of(name for name in UNITS if not name.isascii())}"
    f"|(?=[a-z])(?:{any_of(_TABLE['english_sizes'].split())} )?{any_of(filter(str.isascii, UNITS))}(?![a-z])"
    f"|(?<=[0-9])(?:g|ml)(?=[a-z]{{1,8}}[{HAN}]))"  # 50gBBQ酱
)


@lru_cache(maxsize=512)
def unit_of(written: str) -> Unit:
    """Return the unit that a line wrote. An unlisted one (小把, or none at all) converts only to itself."""
    name = "tbsp" if written == "T" else normalise(written).strip()  # in English recipes t is the teaspoon
    return UNITS.get(name) or Unit(name, name)


def is_measure(unit: str) -> bool:
    """Return whether a unit is a weight or a volume of agreed size."""
    return unit_of(unit).dimension in _MEASURED


def convert(quantity: Fraction, source: str, target: str) -> Fraction | None:
    """Return `quantity` of the unit `source` in the unit `target`, or None if they measure different things."""
    old, new = unit_of(source), unit_of(target)
    return quantity * old.size / new.size if old.dimension == new.dimension else None
