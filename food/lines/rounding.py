"""Write a computed amount as a cook would: 190克 for 187.5, 1½个 for 1.4, ⅓ cup."""

import math
from fractions import Fraction

from food.lines.units import unit_of

_SIGNS = {Fraction(1, 8): "⅛", Fraction(1, 4): "¼", Fraction(1, 3): "⅓", Fraction(1, 2): "½"}
_SIGNS |= {Fraction(2, 3): "⅔", Fraction(3, 4): "¾"}
_HALF = Fraction(1, 2)
_DECIMAL_UNITS = {"克", "毫克", "毫升", "千克", "升", "斤", "台斤", "两"}
# Up to each size, the step that a scale or a jug is read in.
_STEPS = [(1, Fraction(1, 10)), (5, _HALF), (30, Fraction(1)), (250, Fraction(5)), (math.inf, Fraction(10))]
WHOLE_PIECES, WHOLE_MEASURES = 3, 10  # from here on; nobody counts out 4½ cloves, but 5½ cups of flour are not 6


def is_measure(unit: str) -> bool:
    return unit_of(unit).dimension in ("mass", "volume")


def for_cooking(quantity: Fraction, unit: str) -> str:
    """The nearest amount that can be measured out, and never nothing."""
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
    """Never too little: whole pieces, and weights rounded up."""
    if unit_of(unit).name in _DECIMAL_UNITS:
        step = _step(quantity, unit)
        return _decimal(math.ceil(quantity / step) * step)
    return _mixed(Fraction(math.ceil(quantity * 4), 4)) if is_measure(unit) else str(math.ceil(quantity))


def _step(quantity: Fraction, unit: str) -> Fraction:
    if quantity.denominator == 1:
        return Fraction(1)
    if unit_of(unit).size > 1:  # 1.25斤
        return Fraction(1, 20) if quantity < 2 else Fraction(1, 10)
    return next(step for limit, step in _STEPS if quantity <= limit)


def _nearest(quantity: Fraction, step: Fraction) -> Fraction:
    return math.floor(quantity / step + _HALF) * step


def _mixed(quantity: Fraction) -> str:
    whole, part = divmod(quantity, 1)
    return f"{whole or ''}{_SIGNS[part]}" if part else str(whole)


def _decimal(quantity: Fraction) -> str:
    return f"{float(quantity):.2f}".rstrip("0").rstrip(".")
