"""What a dish is mainly made of."""

from collections.abc import Sequence

from food.lexicon import Food


def lead_foods(foods: Sequence[Food], named: Sequence[Food]) -> list[Food]:
    """The main foods and staples among `foods`, those that the title names first."""
    leading = [food for food in foods if food.role != "seasoning" and not food.assumed]
    return sorted(leading, key=lambda food: food not in named)
