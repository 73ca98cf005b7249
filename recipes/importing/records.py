"""Convert between a stored recipe and the plain record."""

from collections.abc import Sequence
from itertools import compress

from food.dishes.facts import RecipeText
from food.dishes.infer import infer_labels_of_each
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
    return _guessed_labels_of_each([recipe], lexicon or current_lexicon())[0]


def records_with_guesses(recipes: Sequence[Recipe], lexicon: Lexicon) -> list[Record]:
    """Return the records of recipes for an export, with their missing labels inferred and marked as such."""
    records = list(map(record_of, recipes))
    for record, guesses in zip(records, _guessed_labels_of_each(recipes, lexicon), strict=True):
        for name, value in guesses.items():
            setattr(record, name, value)
        record.inferred = [name for name, value in guesses.items() if value]
    return records


def _guessed_labels_of_each(recipes: Sequence[Recipe], lexicon: Lexicon) -> list[dict[str, str]]:
    texts = list(map(RecipeText.of, recipes))
    missing = [[name for name in INFERABLE if not getattr(text, name)] for text in texts]
    inferred = iter(infer_labels_of_each(list(compress(texts, missing)), lexicon))
    labels = [next(inferred) if names else {} for names in missing]
    return [{name: found[name] for name in names} for names, found in zip(missing, labels, strict=True)]
