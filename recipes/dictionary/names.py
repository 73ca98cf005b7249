"""Tell what pages call a food."""

from django.utils.translation import get_language

from food.lexicon import Food
from food.text.normalise import has_han
from recipes.dictionary.current import current_lexicon


def food_name(food: Food) -> str:
    """Return a food's name in the reader's language, or its Chinese name where the dictionary has no other."""
    return food.english[0] if food.english and not _reads_chinese() else food.name


def typed_food_name(typed: str) -> str:
    """Return a name as someone chose or typed it, translated if it is not in the reader's language."""
    food = None if has_han(typed) == _reads_chinese() else current_lexicon().food(typed)
    return food_name(food) if food else typed


def _reads_chinese() -> bool:
    return (get_language() or "").startswith("zh")


def translated_name(written: str, food: Food | None) -> str:
    """Return a food's English name if it was written in Chinese and the reader uses English, or else nothing."""
    name = food_name(food) if food else ""
    return name if has_han(written) and not has_han(name) else ""
