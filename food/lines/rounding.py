"""Write a computed amount as a cook would: 190克 for 187.5, 1½个 for 1.4, ⅓ cup."""

import math
from fractions import Fraction
from functools import lru_cache

from common.fixtures import word_lists
from food.lines.units import UNITS, is_measure, unit_of

_SIGNS = {Fraction(1, 8): "⅛", Fraction(1, 4): "¼", Fraction(1, 3): "⅓", Fraction(1, 2): "½"}
_SIGNS |= {Fraction(2, 3): "⅔", Fraction(3, 4): "¾"}
_HALF = Fraction(1, 2)
_DECIMAL_UNITS = {"克", "毫克", "毫升", "千克", "升", "斤", "台斤", "两"}
# Each pair gives a quantity and the step in which a scale or a jug is read up to that quantity.
_STEPS = [(1, Fraction(1, 10)), (5, _HALF), (30, Fraction(1)), (250, Fraction(5)), (math.inf, Fraction(10))]
_SHOP_STEPS = [(100, Fraction(10)), (1000, Fraction(50)), (math.inf, Fraction(100))]
# From these quantities on, fractions are dropped. Nobody counts out 4½ cloves, but 5½ cups of flour are not 6.
WHOLE_PIECES, WHOLE_MEASURES = 3, 10


@lru_cache(maxsize=4096)
def for_cooking(quantity: Fraction, unit: str) -> str:
    """Return the nearest amount that can be measured out. A positive quantity never rounds to zero."""
    if not quantity:
        return "0"
    if unit_of(unit).name in _DECIMAL_UNITS:
        step = _step(quantity, unit)
        return _decimal(max(_nearest(quantity, step), step))
    if quantity >= (WHOLE_MEASURES if is_measure(unit) else WHOLE_PIECES):
        return str(_nearest(quantity, Fraction(1)))
    if quantity < 1:
        return _mixed(min([*_SIGNS, Fraction(1)], key=lambda mark: abs(mark - quantity)))
    steps = [Fraction(1, 4), Fraction(1, 3)] if is_measure(unit) else [_HALF]
    return _mixed(min((_nearest(quantity, step) for step in steps), key=lambda mark: abs(mark - quantity)))


def for_buying(quantity: Fraction, unit: str) -> str:
    """Return an amount that is enough: pieces are whole, and weights are rounded up to what a shop weighs out."""
    if unit_of(unit).name in _DECIMAL_UNITS:
        in_shop = next(step for limit, step in _SHOP_STEPS if quantity <= limit)
        step = in_shop if unit_of(unit).size == 1 else _step(quantity, unit)
        return _decimal(math.ceil(quantity / step) * step)
    return _mixed(Fraction(math.ceil(quantity * 4), 4)) if is_measure(unit) else str(math.ceil(quantity))


def english_forms(unit: str) -> tuple[str, str]:
    """Return the singular and the plural of an English unit. An abbreviation or any other unit is both."""
    for singular in (unit, unit.removesuffix("s"), unit.removesuffix("es")):
        plural = singular + ("es" if singular.endswith(("h", "x")) else "s")
        if singular in UNITS and plural in UNITS and singular not in word_lists("scaling")["abbreviations"]:
            return singular, plural
    return unit, unit


def _step(quantity: Fraction, unit: str) -> Fraction:
    if quantity.denominator == 1:
        return Fraction(1)
    if unit_of(unit).size > 1:  # A large unit needs decimals, as in 1.25斤.
        return Fraction(1, 20) if quantity < 2 else Fraction(1, 10)
    return next(step for limit, step in _STEPS if quantity <= limit)


def _nearest(quantity: Fraction, step: Fraction) -> Fraction:
    return math.floor(quantity / step + _HALF) * step


def _mixed(quantity: Fraction) -> str:
    whole, part = divmod(quantity, 1)
    return f"{whole or ''}{_SIGNS[part]}" if part else str(whole)


def _decimal(quantity: Fraction) -> str:
    return f"{float(quantity):.2f}".rstrip("0").rstrip(".")
