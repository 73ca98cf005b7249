"""Look up the figures of one serving, and word them for a page."""

from collections.abc import Mapping
from math import isnan
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from food.dishes.nutrition import NUTRIENTS
from recommender.index.catalogue import Catalogue

_GRAMS = _("g")
NAMES_AND_UNITS = {
    "kcal": (_("Energy"), _("kcal")),
    "protein": (_("Protein"), _GRAMS),
    "fat": (_("Fat"), _GRAMS),
    "carbohydrate": (_("Carbs"), _GRAMS),
    "sodium_mg": (_("Sodium"), _("mg")),
}


class Figure(NamedTuple):
    name: str
    number: str
    unit: str


def serving_figures(catalogue: Catalogue, row: int | None) -> dict[str, float | None] | None:
    """Return a row's figures by nutrient, or None where too much is unknown or the recipe is not indexed yet."""
    if row is None:
        return None
    stored = {name: catalogue.facts.nutrient(name).item(row) for name in NUTRIENTS}
    if isnan(stored["kcal"]):
        return None
    return {name: None if isnan(figure) else round(figure, 1) for name, figure in stored.items()}


def worded(figures: Mapping[str, float | None]) -> list[Figure]:
    """Return the known figures with their names and units in the reader's language."""
    return [
        Figure(str(name), f"{figure:g}", str(unit))
        for nutrient, (name, unit) in NAMES_AND_UNITS.items()
        if (figure := figures[nutrient]) is not None
    ]
