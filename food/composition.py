"""What each food is made of and what it weighs. The figures are rows of a dictionary table that an admin can edit."""

from functools import lru_cache
from typing import Any, NamedTuple

from food.lexicon import Food, Lexicon


class Composition(NamedTuple):
    """The figures of one food, which is given by a name. An empty figure is taken from the food's parent.

    Nutrients are for 100 g of the edible part, as the food is usually sold. Weights are in grams, as bought.
    """

    food: str
    kcal: float | None = None
    protein: float | None = None
    fat: float | None = None
    carbohydrate: float | None = None
    sodium_mg: float | None = None
    purine_mg: float | None = None
    edible_percent: float | None = None
    piece: float | None = None
    spoon: float | None = None  # 15 ml
    cup: float | None = None  # 240 ml
    to_taste: float | None = None  # what 适量 comes to in one serving
    swells: float | None = None  # how many times heavier a dry food is once soaked or boiled
    units: tuple[str, ...] = ()  # the weights of other units, each written as 瓣=4.5

    def weight_of(self, unit: str) -> float | None:
        """Return the weight that `units` gives for a unit, or None. The first entry for it counts."""
        return next((float(entry.partition("=")[2]) for entry in self.units if entry.startswith(unit + "=")), None)


def composition_of(food: Food, lexicon: Lexicon) -> Composition | None:
    """Return a food's figures, completed from its ancestors, or None where not even its energy is known."""
    return _completed(lexicon).get(food.key)


@lru_cache(maxsize=1)
def _completed(lexicon: Lexicon) -> dict[str, Composition]:
    own = {food.key: row for row in lexicon.rows(Composition) if (food := lexicon.food(row.food))}
    completed = {}
    for key, food in lexicon.foods.items():
        rows = [own[each] for each in (key, *lexicon.ancestors(key)) if each in own]
        values: dict[str, Any] = {
            name: value for row in reversed(rows) for name, value in row._asdict().items() if value is not None
        }
        if "kcal" in values and food.edible:
            units = tuple(entry for row in rows for entry in row.units)
            completed[key] = Composition(**values | {"food": food.name, "units": units})
    return completed
