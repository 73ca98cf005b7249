"""Convert between a stored recipe and the plain record."""

from food.dishes.facts import RecipeText
from food.dishes.infer import infer_facts
from food.lexicon import Lexicon
from recipes.dictionary.current import current_lexicon
from recipes.formats.record import FIELDS, INFERABLE, Record
from recipes.models import Recipe

OWN_SOURCE = "知味"  # This is the source of recipes that were written on the site.
CONTENT = tuple(name for name in FIELDS if name != "id")


def record_of(recipe: Recipe) -> Record:
    record = Record(id=recipe.key, **{name: getattr(recipe, name) for name in CONTENT})
    record.source = record.source or OWN_SOURCE
    return record


def recipe_of(record: Record) -> Recipe:
    """Return an unsaved recipe with the record's id as its key."""
    return Recipe(key=record.id, **{name: getattr(record, name) for name in CONTENT})


def guessed_labels(recipe: Recipe, lexicon: Lexicon | None = None) -> dict[str, str]:
    """Return what the dictionaries now suggest for each label of a record that the recipe's author left out."""
    stated = RecipeText.of(recipe)
    missing = [name for name in INFERABLE if not getattr(stated, name)]
    labels = infer_facts(stated, lexicon or current_lexicon()).labels if missing else {}
    return {name: labels[name] for name in missing}


def record_with_guesses(recipe: Recipe, lexicon: Lexicon | None = None) -> Record:
    """Return a recipe's record for an export, with its missing labels inferred and marked as such."""
    record, guesses = record_of(recipe), guessed_labels(recipe, lexicon)
    for name, value in guesses.items():
        setattr(record, name, value)
    record.inferred = [name for name, value in guesses.items() if value]
    return record
