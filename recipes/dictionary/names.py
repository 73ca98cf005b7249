"""What pages call a food."""

from django.utils.translation import get_language

from food.lexicon import Food


def food_name(food: Food) -> str:
    """In the reader's language, where the dictionary has it."""
    return food.english[0] if food.english and not (get_language() or "").startswith("zh") else food.name
