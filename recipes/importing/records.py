"""Convert between a stored recipe and the plain record."""

from food.dishes.infer import infer_labels
from food.lexicon import Lexicon
from recipes.formats.record import FIELDS, INFERABLE, Record
from recipes.models import Recipe

OWN_SOURCE = "知味"  # of recipes that were written on the site
CONTENT = tuple(name for name in FIELDS if name != "id")


def record_of(recipe: Recipe) -> Record:
    record = Record(id=recipe.key, **{name: getattr(recipe, name) for name in CONTENT})
    record.source = record.source or OWN_SOURCE
    return record


def recipe_of(record: Record) -> Recipe:
    """Return an unsaved recipe with the record's id as its key."""
    return Recipe(key=record.id, **{name: getattr(record, name) for name in CONTENT})


def infer_missing(recipe: Recipe, lexicon: Lexicon) -> None:
    """Fill the labels that nobody stated, and mark them as inferred."""
    if missing := [name for name in INFERABLE if not getattr(recipe, name)]:
        labels = infer_labels(recipe.title, recipe.ingredients, recipe.steps, lexicon)
        for name in missing:
            setattr(recipe, name, labels.get(name) or "")
        guessed = {*recipe.inferred, *missing}
        recipe.inferred = [name for name in INFERABLE if name in guessed and getattr(recipe, name)]
