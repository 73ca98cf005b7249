"""Multiply the amounts in a recipe's lines and steps, and leave the rest of their wording alone."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from common.fixtures import word_lists
from food.lexicon import Lexicon
from food.lines.amounts import Amount, find_amounts
from food.lines.ingredients import LONGEST_LIST, read_line, read_lines
from food.lines.rounding import english_forms, for_cooking
from food.lines.step_amounts import ListedAmounts, Passage, growing_amounts
from food.lines.units import UNIT, is_measure, unit_of

MOST_CHARACTERS = 20_000  # of the lines and steps of a recipe whose amounts are read in their context
LEAST_TIMES, MOST_TIMES = 0.1, 50

_PLAIN_AMOUNT = re.compile(rf"(?<![0-9./第每])([0-9]{{1,6}}(?:\.[0-9]{{1,3}})?)(?= ?({UNIT}))", re.IGNORECASE)
_OPENS_ASIDE = re.compile(r"(?:[(/,+]|或者?|\bor|\bplus) *$")
_CLOSES_ASIDE = re.compile(r" *(?:[),/]|$)")


class RecipeText(NamedTuple):
    lines: list[str]
    steps: list[str]


def scale_recipe(lines: Sequence[str], steps: Sequence[str], times: Fraction, lexicon: Lexicon) -> RecipeText:
    """Return a recipe's lines and steps for `times` the batch."""
    if times == 1:
        return RecipeText(list(lines), list(steps))
    if is_oversized(lines, steps):
        return RecipeText(_scale_plainly(lines, times), _scale_plainly(steps, times))
    listed = ListedAmounts(read_lines(lines, lexicon), lexicon)
    return RecipeText(
        [scale_line(line, times, lexicon) for line in lines],
        [_rewrite(step, growing_amounts(step, listed, lexicon), times) for step in steps],
    )


def exact_times(times: float) -> Fraction:
    """Return the fraction that a stored or typed multiple stands for, such as ⅔ for 0.6666667."""
    return Fraction(times).limit_denominator(1000)


def is_oversized(lines: Sequence[str], steps: Sequence[str] = ()) -> bool:
    """Return whether a recipe is so long that reading each amount in its context would hold up a page."""
    listed = sum(map(len, lines))
    return listed > LONGEST_LIST or listed + sum(map(len, steps)) > MOST_CHARACTERS


def scale_line(line: str, times: Fraction, lexicon: Lexicon) -> str:
    """Return an ingredient line for `times` the batch.

    Both amounts of 冰糖15克（约7块） grow. The size of a piece or a can stays, and so does a tool such as 烤盘1个.
    """
    if times == 1:
        return line
    if not (foods := [each for each in read_line(line, lexicon) if each.is_food]):
        return line
    own = [each.amount for each in foods if each.amount]
    passage, taken = Passage(line, lexicon), {place for amount in own for place in range(*amount.span)}
    pack_ends = {amount.reach[1] for amount in own if unit_of(amount.unit).name in word_lists("scaling")["packs"]}
    others = [
        amount
        for amount in find_amounts(line, lexicon)
        if taken.isdisjoint(range(*amount.span))
        and _restates_or_replaces(amount, passage)
        and not _follows_bracket_at(amount, passage, pack_ends)
    ]
    return _rewrite(line, (amount for amount in own + others if not passage.is_fixed(amount)), times)


def _scale_plainly(texts: Sequence[str], times: Fraction) -> list[str]:
    """Multiply every number in digits that has a unit of food, without a look at its context."""

    @cache
    def scaled(number: str, unit: str) -> str:
        stays = unit_of(unit).name in word_lists("scaling")["fixed_units"]
        return number if stays else for_cooking(Fraction(number) * times, unit)

    return [_PLAIN_AMOUNT.sub(lambda match: scaled(*match.groups()), text) for text in texts]


def _restates_or_replaces(amount: Amount, passage: Passage) -> bool:
    """Return whether a further amount of a line gives the same food in another unit, or gives an alternative."""
    if passage.is_cut(amount):
        return False
    stands_alone = _OPENS_ASIDE.search(passage.before(amount)) and _CLOSES_ASIDE.match(passage.after(amount))
    return is_measure(amount.unit) or bool(stands_alone) or passage.food_beside(amount) is not None


def _follows_bracket_at(amount: Amount, passage: Passage, ends: set[int]) -> bool:
    """Return whether an amount opens a bracket at one of `ends`, as the size does in "2 cans (14 oz) tomatoes"."""
    start = amount.reach[0]
    return passage.text[start - 1 : start] == "(" and not ends.isdisjoint((start - 1, start - 2))


def _rewrite(text: str, amounts: Iterable[Amount], times: Fraction) -> str:
    parts: list[str] = []
    position = 0
    for (start, end), amount in sorted({amount.span: amount for amount in amounts}.items()):
        if amount.quantity is not None and start >= position:
            bounds = [bound for bound in (amount.quantity, amount.quantity_max) if bound is not None]
            numbers = [for_cooking(bound * times, amount.unit) for bound in bounds]
            parts += text[position:start], "-".join(dict.fromkeys(numbers)), _suffix(amount, bounds[-1] * times)
            position = end
    return "".join(parts) + text[position:]


def _suffix(amount: Amount, quantity: Fraction) -> str:
    """Return what follows a new number. An English unit agrees with it, and a × parts it from the size of a can."""
    suffix = " ×" + amount.suffix if amount.suffix.strip()[:1].isdigit() else amount.suffix
    word = amount.unit.rpartition(" ")[2]
    singular, plural = english_forms(word)
    return suffix.removesuffix(word) + (plural if quantity > 1 else singular) if suffix.endswith(word) else suffix
