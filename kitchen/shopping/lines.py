"""Turn recipes into the lines of a shopping list, and settle each line against what has been bought.

A tick records how much was bought, and from which day on. So it outlives a change of menu, and comes off when the
meals since that day need more than was bought: last week's tomatoes do not tick off this week's.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, timedelta
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from food.families import is_too_general
from food.lexicon import Food, Lexicon
from food.lines.ingredients import Ingredient, read_lines
from food.lines.weights import weigh_line
from food.text.normalise import normalise
from kitchen.shopping.totals import Total, add_up

LONGEST_KEY = 200
KEEPS = timedelta(days=6)  # A purchase counts this long, or until the last meal that it was for.
UNMEASURED = "unmeasured"  # This dimension counts the dishes that need a main food in no stated amount, as 鱼 适量.
# A household is taken to have up to this many grams of a food that is at home. 100 g are about twenty cloves of garlic.
FRESH_SEASONING_AT_HOME, OTHER_FOOD_AT_HOME = 100, 1000


class Purchase(NamedTuple):
    """This much was bought for the meals from `day` on. `amounts` holds a fraction's text for each dimension."""

    day: date
    until: date
    amounts: dict[str, str]


class RecipeNeed(NamedTuple):
    """This is a recipe to shop for. One that is `done` is not shopped for, but uses up what was bought."""

    title: str
    ingredients: tuple[str, ...]
    times: Fraction
    day: date
    done: bool = False


@dataclass(frozen=True)
class Use:
    """A use is one ingredient of one recipe that is shopped for."""

    need: RecipeNeed
    ingredient: Ingredient

    @cached_property
    def total(self) -> Total | None:
        """Return the scaled amount, or None for 适量 and where the line gives no amount."""
        amount = self.ingredient.amount
        return Total.of(amount, self.need.times) if amount and amount.quantity is not None else None

    def grams(self, lexicon: Lexicon) -> float:
        """Return the weight of the stated amount, or 0 if it is not known."""
        weighed = weigh_line(self.ingredient.text, lexicon) if self.total else ()
        return sum(each.grams or 0 for each in weighed if each.ingredient == self.ingredient) * float(self.need.times)


@dataclass
class Line:
    """A line holds all uses of one thing to buy."""

    key: str
    food: Food | None
    uses: list[Use] = field(default_factory=list)
    bought: Purchase | None = None

    @cached_property
    def coming(self) -> list[Use]:
        return [use for use in self.uses if not use.need.done]

    @cached_property
    def totals(self) -> dict[str, Total]:
        return add_up(use.total for use in self.coming if use.total)

    @property
    def aisle(self) -> str:
        return self.food.aisle if self.food else "other"

    @property
    def to_taste(self) -> bool:
        return any(use.total is None for use in self.coming)

    @property
    def optional(self) -> bool:
        return all(use.ingredient.optional for use in self.coming)

    @cached_property
    def names(self) -> list[str]:
        """Return the names that the recipes wrote, with the commonest first."""
        return [name for name, _ in Counter(use.ingredient.name for use in self.coming).most_common()]

    @property
    def keeps(self) -> bool:
        """Return whether this is a seasoning of which a jar outlasts the week."""
        return self.food is not None and self.food.role == "seasoning" and not self.food.perishable

    @cached_property
    def is_a_little(self) -> bool:
        """Return whether the smallest jar or packet is enough, so that the exact amount would only distract."""
        return self.keeps and bool(self.totals) and all(total.is_small for total in self.totals.values())

    def weight(self, lexicon: Lexicon) -> Total | None:
        """Return the estimated weight of all stated amounts, or None if one of them cannot be weighed."""
        weights = [use.grams(lexicon) for use in self.coming if use.total]
        grams = Fraction(f"{sum(weights):.2g}")  # More digits would pass for exact.
        return Total(grams, grams, "克") if all(weights) else None

    def exceeds_stock(self, lexicon: Lexicon) -> bool:
        """Return whether more is needed than a household keeps at home."""
        is_fresh_seasoning = self.food is not None and self.food.role == "seasoning" and self.food.perishable
        stock = FRESH_SEASONING_AT_HOME if is_fresh_seasoning else OTHER_FOOD_AT_HOME
        return sum(use.grams(lexicon) for use in self.coming) > stock

    @cached_property
    def missing(self) -> list[Total]:
        """Return the amounts that are still to be bought."""
        short = self._short
        return [total.at_most(Fraction(short[name])) for name, total in self.totals.items() if name in short]

    @property
    def ticked(self) -> bool:
        return self.bought is not None and (self.is_a_little or not self._short)

    def purchase(self, first_day: date, today: date) -> Purchase:
        """Return what ticking the line records, on a list that begins on `first_day`."""
        bought, until = self.bought, max(today + KEEPS, *(use.need.day for use in self.uses))
        if bought and bought.day > max(use.need.day for use in self.coming):  # That purchase was for later meals.
            amounts = self._needed(self.coming)
            amounts.update({name: Fraction(amount) for name, amount in bought.amounts.items()})
            return Purchase(first_day, max(until, bought.until), _as_text(amounts))
        earlier = [use for use in self.uses if use.need.day < first_day]
        day = today if bought and bought.day <= today and not self._shortfall(earlier, bought) else first_day
        return Purchase(day, until, _as_text(self._needed(use for use in self.uses if use.need.day >= day)))

    @cached_property
    def _short(self) -> Counter[str]:
        """Return how much is lacking in each dimension that a coming meal needs."""
        coming = +self._needed(self.coming)
        return self._shortfall(self.uses, self.bought) & coming if self.bought else coming

    def _shortfall(self, uses: list[Use], bought: Purchase) -> Counter[str]:
        """Return what these uses need beyond a purchase, which does nothing for the meals before its day."""
        covered = self._needed(use for use in uses if use.need.day >= bought.day)
        amounts = {UNMEASURED: covered[UNMEASURED]} | {name: Fraction(text) for name, text in bought.amounts.items()}
        earlier = self._needed(use for use in uses if use.need.day < bought.day and not use.need.done)
        return covered - Counter(amounts) + earlier

    def _needed(self, uses: Iterable[Use]) -> Counter[str]:
        needed: dict[str, Fraction | int] = {UNMEASURED: 0}
        for use in uses:
            if use.total:
                needed[use.total.dimension] = needed.get(use.total.dimension, 0) + use.total.high
            elif self.food is None or (self.food.role == "main" and self.food.perishable):
                needed[UNMEASURED] += 1
        return Counter(needed)


def gather(needs: Iterable[RecipeNeed], lexicon: Lexicon) -> list[Line]:
    """Return a line for each thing to buy, under whatever names. An unknown food merges only with the same name."""
    lines: dict[str, Line] = {}
    for need in needs:
        for ingredient in filter(_is_sold, read_lines(need.ingredients, lexicon)):
            food = ingredient.food
            is_vague = food is not None and is_too_general(food.key)
            key = (f"text:{normalise(ingredient.name)}" if is_vague else ingredient.product.key)[:LONGEST_KEY]
            lines.setdefault(key, Line(key, food)).uses.append(Use(need, ingredient))
    return [line for line in lines.values() if line.coming]


def _is_sold(ingredient: Ingredient) -> bool:
    """Return False for tools, remarks and water, which is the one food that is assumed and stands in no aisle."""
    food = ingredient.food
    return not (food and ingredient.recognised) or (food.edible and not (food.assumed and food.aisle == "other"))


def _as_text(amounts: Counter[str]) -> dict[str, str]:
    return {name: str(amount) for name, amount in amounts.items()}
