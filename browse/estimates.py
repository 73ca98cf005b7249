"""Fill the fields that a recipe's author left empty with what the index inferred, for cards, pages and the API."""

from collections.abc import Container, Mapping
from typing import Any

from food.dishes.servings import estimate_servings
from recipes.models import Recipe
from recommender.index.catalogue import Catalogue
from recommender.index.current import catalogue_for
from recommender.index.reading import ESTIMATED_FIELDS


def indexed_fields(catalogue: Catalogue, row: int, stated: Container[str]) -> dict[str, Any]:
    """Return a row's ESTIMATED_FIELDS, and under "inferred" the names of those that hold an estimate."""
    fields: dict[str, Any] = {
        **catalogue.labels(row),
        "minutes": catalogue.minutes.item(row) or None,
        "difficulty": catalogue.difficulty.item(row) or None,
        "servings": catalogue.servings.item(row) or None,
    }
    return fields | {"inferred": [name for name, value in fields.items() if value and name not in stated]}


def with_estimates(stored: Mapping[str, Any], catalogue: Catalogue, row: int | None) -> dict[str, Any]:
    """Return `indexed_fields` for a stored recipe. Without a row, the recipe has only what its author stated."""
    fields = {name: stored[name] for name in ESTIMATED_FIELDS} | dict.fromkeys(stored["inferred"], "")
    stated = {name: value for name, value in fields.items() if value}
    return fields | {"inferred": []} if row is None else indexed_fields(catalogue, row, stated) | stated


def servings_of(recipe: Recipe) -> int:
    """Return how many a recipe serves: what it states, or else the estimate."""
    if recipe.servings:
        return recipe.servings
    catalogue = catalogue_for(recipe)  # Whoever owns a recipe can see it.
    if (row := catalogue.row_of(recipe.pk)) is None:
        return estimate_servings(recipe.ingredients, recipe.category, catalogue.lexicon)
    return catalogue.servings.item(row)
