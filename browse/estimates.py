"""Fill the fields that a recipe's author left empty with what the index inferred, for cards, pages and the API."""

from collections.abc import Container, Iterable, Mapping
from typing import Any

import numpy as np

from food.dishes.servings import estimate_servings
from recipes.models import Recipe
from recommender.index.catalogue import Catalogue
from recommender.index.current import catalogue_for
from recommender.index.reading import ESTIMATED_FIELDS


def indexed_fields(catalogue: Catalogue, rows: np.ndarray, stated: Iterable[Container[str]]) -> list[dict[str, Any]]:
    """Return each row's ESTIMATED_FIELDS, and under "inferred" the names of those that hold an estimate."""
    numbers = (column[rows].tolist() for column in (catalogue.minutes, catalogue.difficulty, catalogue.servings))
    found = []
    for labels, minutes, difficulty, servings, given in zip(catalogue.labels_of(rows), *numbers, stated, strict=True):
        fields = dict[str, Any](
            labels, minutes=minutes or None, difficulty=difficulty or None, servings=servings or None
        )
        fields["inferred"] = [name for name, value in fields.items() if value and name not in given]
        found.append(fields)
    return found


def with_estimates(stored: Mapping[str, Any], catalogue: Catalogue, row: int | None) -> dict[str, Any]:
    """Return `indexed_fields` for a stored recipe. Without a row, the recipe has only what its author stated."""
    fields = {name: stored[name] for name in ESTIMATED_FIELDS} | dict.fromkeys(stored["inferred"], "")
    stated = {name: value for name, value in fields.items() if value}
    return (
        fields | {"inferred": []} if row is None else indexed_fields(catalogue, np.array([row]), [stated])[0] | stated
    )


def servings_of(recipe: Recipe) -> int:
    """Return how many a recipe serves: what it states, or else the estimate."""
    if recipe.servings:
        return recipe.servings
    catalogue = catalogue_for(recipe)  # Whoever owns a recipe can see it.
    if (row := catalogue.row_of(recipe.pk)) is None:
        return estimate_servings(recipe.ingredients, recipe.category, catalogue.lexicon)
    return catalogue.servings.item(row)
