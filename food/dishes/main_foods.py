"""Tell which foods a dish is mainly made of."""

from food.contents import Contents
from food.lexicon import Food

MOST_LEAD_FOODS = 3


def lead_foods(contents: Contents) -> list[Food]:
    """Return a recipe's first few main foods and staples, those that its title names first.

    A food that the cook may leave out does not count, unless the title names it.
    """
    needed = {
        item.choices[0].key for item in contents.ingredients if item.choices and not (item.note and item.optional)
    }
    named = {food.key for food in contents.named}
    foods = [food for food in contents.listed if food.key in needed or food.key in named] or contents.mentioned
    leading = [food for food in foods if food.role != "seasoning" and not food.assumed]
    return sorted(leading, key=lambda food: food.key not in named)[:MOST_LEAD_FOODS]
