"""Fill the fields that a recipe's author left empty with what the index inferred, for cards, pages and the API."""

from collections.abc import Mapping
from typing import Any

from food.dishes.facts import LABELS
from food.dishes.servings import estimate_servings
from recipes.models import Recipe
from recommender.index.catalogue import Catalogue
from recommender.index.current import catalogue_for

NUMBERS = ("minutes", "difficulty", "servings")
ESTIMATED_FIELDS = (*LABELS, *NUMBERS)


def with_estimates(stored: Mapping[str, Any], catalogue: Catalogue, row: int | None) -> dict[str, Any]:
    """Return the ESTIMATED_FIELDS of a stored recipe, and under "inferred" the names of those that are estimates.

    `row` is None for a recipe that is not indexed yet, which then has only what its author stated.
    """
    fields = {name: stored[name] for name in ESTIMATED_FIELDS} | dict.fromkeys(stored["inferred"], "")
    if row is None:
        return fields | {"inferred": []}
    estimates: dict[str, str | int] = {
        **catalogue.labels(row),
        "minutes": catalogue.minutes.item(row),
        "difficulty": catalogue.difficulty.item(row),
        "servings": catalogue.servings.item(row),
    }
    inferred = {name: value for name, value in estimates.items() if value and not fields[name]}
    return fields | inferred | {"inferred": list(inferred)}


def servings_of(recipe: Recipe) -> int:
    """Return how many a recipe serves: what it states, or else the estimate."""
    if recipe.servings:
        return recipe.servings
    catalogue = catalogue_for(recipe)  # Whoever owns a recipe can see it.
    if (row := catalogue.row_of(recipe.pk)) is None:
        return estimate_servings(recipe.ingredients, recipe.category, catalogue.lexicon)
    return catalogue.servings.item(row)
