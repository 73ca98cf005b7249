"""Offer the substitutes that a person may eat."""

from functools import lru_cache

from django.utils.translation import get_language

from food.lexicon import Lexicon
from food.restrictions import Restrictions
from food.substitutes import Substitute, substitutes_by_food
from recipes.conflicts import conflicts
from recipes.dictionary.names import food_name
from recipes.models import Recipe


@lru_cache(maxsize=4096)
def allowed_substitutes(key: str, restrictions: Restrictions, lexicon: Lexicon) -> list[Substitute]:
    """Return the substitutes for the food with this key that would pass the restrictions if they were a recipe."""
    return [
        substitute
        for substitute in substitutes_by_food(lexicon).get(key, ())
        if not restrictions or not conflicts(restrictions, Recipe(ingredients=substitute.names), lexicon)
    ]


def substitute_name(substitute: Substitute, lexicon: Lexicon) -> str:
    """Return the foods to use, in the reader's language."""
    return " + ".join(map(food_name, substitute.foods(lexicon)))


def substitute_method(substitute: Substitute) -> str:
    """Return how to use a substitute, in the reader's language if the table has it."""
    texts = (substitute.how, substitute.how_in_english)
    return next(filter(None, texts if (get_language() or "").startswith("zh") else reversed(texts)), "")
