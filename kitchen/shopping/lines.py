"""Turn recipes into the lines of a shopping list, and settle each against what has been bought.

A tick records how much was bought, and on which day. So it outlives a change of menu, and comes off when the meals
since that day need more than was bought: last week's tomatoes do not tick off this week's.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from food.families import is_too_general
from food.lexicon import Food, Lexicon
from food.lines.ingredients import Ingredient, read_lines
from food.text.normalise import normalise
from kitchen.shopping.totals import Total, add_up

LONGEST_KEY = 200
KEEPS = timedelta(days=6)  # a purchase counts this long, or until the last meal that it was for


class Purchase(NamedTuple):
    day: date
    until: date
    amounts: dict[str, str]  # a fraction's text for each dimension


@dataclass(frozen=True)
class Need:
    """A recipe to shop for. One that is `done` is there only for what it used up."""

    title: str
    ingredients: Sequence[str]
    times: Fraction
    day: date
    done: bool = False


@dataclass(frozen=True)
class Use:
    need: Need
    ingredient: Ingredient

    @cached_property
    def total(self) -> Total | None:
        """None for 适量, and where the line gives no amount."""
        amount = self.ingredient.amount
        return Total.of(amount, self.need.times) if amount and amount.quantity is not None else None


@dataclass
class Line:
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

    @property
    def names(self) -> list[str]:
        """As the recipes wrote them, commonest first."""
        return [name for name, _ in Counter(use.ingredient.name for use in self.coming).most_common()]

    @cached_property
    def missing(self) -> list[Total]:
        """What is still to be bought."""
        if self.bought is None:
            return list(self.totals.values())
        needed, amounts = self._since(self.bought.day), self.bought.amounts
        short = {name: total.high - Fraction(amounts.get(name, 0)) for name, total in needed.items()}
        return [total.at_most(short[name]) for name, total in self.totals.items() if short.get(name, 0) > 0]

    @property
    def ticked(self) -> bool:
        return self.bought is not None and not self.missing

    def purchase(self, today: date) -> Purchase:
        """What ticking the line, as it stands now, records."""
        until = max(today + KEEPS, *(use.need.day for use in self.uses))
        return Purchase(today, until, {name: str(total.high) for name, total in self._since(today).items()})

    def _since(self, day: date) -> dict[str, Total]:
        return add_up(use.total for use in self.uses if use.total and use.need.day >= day)


def gather(needs: Iterable[Need], lexicon: Lexicon) -> list[Line]:
    """A line for each food, under whatever names. What the dictionary cannot read merges only with its like."""
    lines: dict[str, Line] = {}
    for need in needs:
        for ingredient in _to_buy(need.ingredients, lexicon):
            food = ingredient.food
            is_vague = food is not None and is_too_general(food.key)
            key = (f"text:{normalise(ingredient.name)}" if is_vague else ingredient.product.key)[:LONGEST_KEY]
            lines.setdefault(key, Line(key, food)).uses.append(Use(need, ingredient))
    return [line for line in lines.values() if line.coming]


def _to_buy(lines: Iterable[str], lexicon: Lexicon) -> Iterator[Ingredient]:
    """Not tools, nor water: the one thing that is assumed and sold in no aisle."""
    for ingredient in read_lines(lines, lexicon):
        food = ingredient.food
        if not (food and ingredient.recognised) or (food.edible and not (food.assumed and food.aisle == "other")):
            yield ingredient
