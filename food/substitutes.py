"""Look up what can stand in for a food, and how, in a dictionary table that an admin can edit."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from food.lexicon import Food, Lexicon


class Substitute(NamedTuple):
    """A substitute replaces `food` with `use`, which has + between foods that are needed together."""

    food: str
    use: str
    how: str = ""
    how_in_english: str = ""

    @property
    def names(self) -> list[str]:
        return [name.strip() for name in self.use.split("+")]

    def foods(self, lexicon: Lexicon) -> list[Food]:
        """Return the foods to use, or none if the dictionary lacks any of them."""
        foods = [food for name in self.names if (food := lexicon.food(name))]
        return foods if len(foods) == len(self.names) else []


@lru_cache(maxsize=1)
def substitutes_by_food(lexicon: Lexicon) -> Mapping[str, Sequence[Substitute]]:
    """Return the substitutes of each food by its key, in the table's order."""
    by_food = defaultdict(list)
    for substitute in lexicon.rows(Substitute):
        if (food := lexicon.food(substitute.food)) and substitute.foods(lexicon):
            by_food[food.key].append(substitute)
    return dict(by_food)


@lru_cache(maxsize=1)
def substitutes_by_need(lexicon: Lexicon) -> Sequence[tuple[str, Substitute, frozenset[str]]]:
    """Return every substitute with the key of the food that it replaces and the keys of the foods that it needs."""
    return [
        (key, substitute, frozenset(food.key for food in substitute.foods(lexicon)))
        for key, substitutes in substitutes_by_food(lexicon).items()
        for substitute in substitutes
    ]
