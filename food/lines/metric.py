"""Rewrite cups, ounces, pounds, inches and °F in metric units. Spoons stay, since every kitchen has them."""

import re
from fractions import Fraction
from functools import lru_cache

from common.fixtures import word_lists
from food.composition import composition_of
from food.lexicon import Lexicon
from food.lines.amounts import Amount, find_amounts
from food.lines.ingredients import read_line
from food.lines.numbers import NUMBER, read_range
from food.lines.rounding import for_cooking
from food.lines.step_amounts import MOST_CUPS, Passage
from food.lines.units import unit_of
from food.lines.weights import CUP
from food.text.normalise import has_han, normalise

CENTIMETRES_IN_INCH = Fraction(254, 100)
NEARBY = 4  # characters between an amount and the same amount in another unit: "1 cup (240 ml)"

_IMPERIAL = {"oz", "lb", "fl oz", "cup", "pint", "quart", "gallon"}
_METRIC = {"克", "千克", "毫升", "升"}
_HINT = re.compile(
    r"[0-9¼-¾⅓-⅞][ -]?(?:fl\.? |fluid )?(?:cup|oz|ounce|lb|pound|pint|quart|gallon|inche?)s?\b|[0-9] ?[°º]? ?f\b"
    r"|degrees f|℉|磅|盎司"
)
_FAHRENHEIT = re.compile(
    r"(?<![0-9])(?:([0-9]{2,3}) ?(?:-|to) ?)?([0-9]{2,3}) ?(?:(?:[°º] ?|degrees? )?f(?:ahrenheit)?\b|℉)"
    r"(?: ?[(/] ?[0-9]{2,3} ?(?:(?:[°º] ?|degrees? )?c\b|℃)\)?)?",
    re.IGNORECASE,
)
_LIQUID_WORD = re.compile(r"[^,.;]{0,30}?\b(?:juice|milk|broth|stock)\b")  # "lemon juice" names only the lemon
_INCHES = re.compile(rf"(?<![0-9/.])({NUMBER})(?: ?[x×] ?({NUMBER}))?[ -]?inch(?:es)?\b", re.IGNORECASE)


def has_imperial(text: str) -> bool:
    """Return whether a text seems to hold a measure that `to_metric` would rewrite."""
    return _HINT.search(text.lower()) is not None


def to_metric(text: str, lexicon: Lexicon, *, is_line: bool = False) -> str:
    """Return an ingredient line or a step in metric units. Cups of a dry food become grams."""
    if not has_imperial(text):
        return text
    parts: list[str] = []
    amounts, position = find_amounts(text, lexicon), 0
    for place, amount in enumerate(amounts):
        neighbours = amounts[max(place - 1, 0) : place + 2]
        if _is_imperial(amount) and not any(_restates(other, amount) for other in neighbours):
            parts += text[position : amount.span[0]], _metric_amount(amount, text, lexicon, is_line=is_line)
            position = amount.span[1]
        elif any(map(str.isdigit, amount.suffix)):  # The size of a pack stands inside the amount: 2 (15 oz) cans.
            start = amount.span[1] - len(amount.suffix)
            parts += text[position:start], to_metric(amount.suffix, lexicon)
            position = amount.span[1]
    text = "".join(parts) + text[position:]
    return _INCHES.sub(_centimetres, _FAHRENHEIT.sub(_celsius, text))


def _is_imperial(amount: Amount) -> bool:
    is_temperature = amount.unit in ("C", "c") and (amount.quantity or 0) > MOST_CUPS
    return amount.quantity is not None and unit_of(amount.unit).name in _IMPERIAL and not is_temperature


def _restates(other: Amount, amount: Amount) -> bool:
    gap = max(other.reach[0] - amount.reach[1], amount.reach[0] - other.reach[1])
    return unit_of(other.unit).name in _METRIC and gap <= NEARBY


def _metric_amount(amount: Amount, text: str, lexicon: Lexicon, *, is_line: bool) -> str:
    unit = unit_of(amount.unit)
    is_weight, size = unit.dimension == "mass", unit.size
    if unit.name == "cup" and (grams := _grams_in_cup(amount, text, lexicon, is_line=is_line)):
        is_weight, size = True, Fraction(grams)
    name = ("克" if is_weight else "毫升") if has_han(amount.unit) else (" g" if is_weight else " ml")
    bounds = (bound * size for bound in (amount.quantity, amount.quantity_max) if bound)
    return "-".join(dict.fromkeys(for_cooking(bound, name.strip()) for bound in bounds)) + name


def _grams_in_cup(amount: Amount, text: str, lexicon: Lexicon, *, is_line: bool) -> float | None:
    """Return the weight of a cup of the food that an amount is of, or None for a liquid or an unknown food."""
    ingredient = next((each for each in read_line(text, lexicon) if each.amount == amount), None) if is_line else None
    nearby = amount.moved(-(start := max(amount.span[0] - 40, 0)))
    food = ingredient.food if ingredient else Passage(text[start : amount.span[1] + 40], lexicon).food_beside(nearby)
    if food is None or food.key in _liquids(lexicon) or _LIQUID_WORD.match(normalise(text), amount.span[1]):
        return None
    composition = composition_of(food, lexicon, ingredient.name if ingredient else "")
    return composition.cup if composition and composition.cup != CUP else None


@lru_cache(maxsize=1)
def _liquids(lexicon: Lexicon) -> frozenset[str]:
    return frozenset[str]().union(*map(lexicon.kinds, word_lists("scaling")["liquids"]))


def _celsius(match: re.Match[str]) -> str:
    """Return a temperature in °C. Ovens are set in fives, but meat and sugar are taken to the degree."""
    degrees = [(int(number) - 32) / 1.8 for number in match.groups() if number]
    return "-".join(str(round(each / 5) * 5 if each > 125 else round(each)) for each in degrees) + "°C"


def _centimetres(match: re.Match[str]) -> str:
    lengths = [read_range(normalise(number)) for number in match.groups() if number]
    if not all(lengths):
        return match[0]
    sizes = (length[0] * CENTIMETRES_IN_INCH for length in lengths if length)
    return "x".join(f"{round(size * 2) / 2 or 0.3:g}" if size < 5 else str(round(size)) for size in sizes) + " cm"
