"""Look up each food's nutrients and weights, in a dictionary table that an admin can edit."""

from functools import lru_cache
from typing import Any, NamedTuple

from food.lexicon import Food, Lexicon
from food.text.normalise import normalise
from food.text.phrases import Phrases


class Composition(NamedTuple):
    """A row holds the figures of the food that it names. An empty figure is taken from the food's parent.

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
    to_taste: float | None = None  # This is what 适量 comes to in one serving.
    swells: float | None = None  # A dry food is this many times heavier once soaked or boiled.
    units: tuple[str, ...] = ()  # These are the weights of other units, each written as 瓣=4.5.
    is_variant: bool = False  # If set, the row holds only where a line uses this very name, such as 水淀粉.

    def weight_of(self, unit: str) -> float | None:
        """Return the weight that `units` gives for a unit, or None. The first entry for it counts."""
        return next((float(entry.partition("=")[2]) for entry in self.units if entry.startswith(unit + "=")), None)


def composition_of(food: Food | None, lexicon: Lexicon, written: str = "") -> Composition | None:
    """Return a food's figures, completed from its ancestors, or None where not even its energy is known.

    If the name as it was `written` contains that of a variant, the variant's figures come first.
    """
    table = _table(lexicon)
    usual = table.by_key.get(food.key) if food else None
    if not (variant := table.variant_in(written)):
        return usual
    return _completed([variant, usual] if usual else [variant])


class _Table:
    def __init__(self, lexicon: Lexicon) -> None:
        rows = lexicon.rows(Composition)
        own = {food.key: row for row in rows if not row.is_variant and (food := lexicon.food(row.food))}
        self.by_key = {
            key: _completed([own[each] for each in (key, *lexicon.ancestors(key)) if each in own])
            for key, food in lexicon.foods.items()
            if food.edible
        }
        names = {normalise(row.food) + plural: row for row in rows if row.is_variant for plural in ("", "s", "es")}
        self._variant_names, self._variants = Phrases(names), list(names.values())
        self.variant_in = lru_cache(maxsize=2048)(self._variant_in)

    def _variant_in(self, written: str) -> Composition | None:
        matches = self._variant_names.find(normalise(written))
        return self._variants[matches[-1][0]] if matches else None


_table = lru_cache(maxsize=1)(_Table)


def _completed(rows: list[Composition]) -> Composition | None:
    """Return the first row with its empty figures filled from the later ones, or None if all lack the energy."""
    values: dict[str, Any] = {
        name: value for row in reversed(rows) for name, value in row._asdict().items() if value is not None
    }
    values["units"] = tuple(entry for row in rows for entry in row.units)
    return Composition(**values) if "kcal" in values else None
