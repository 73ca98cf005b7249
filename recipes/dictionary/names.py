"""Tell what pages call a food."""

from django.utils.translation import get_language

from food.lexicon import Food


def food_name(food: Food) -> str:
    """Return a food's name in the reader's language, or its Chinese name where the dictionary has no other."""
    return food.english[0] if food.english and not (get_language() or "").startswith("zh") else food.name
