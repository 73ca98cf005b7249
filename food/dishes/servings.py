"""Estimate how many people a recipe serves, from the weight and the energy of its foods."""

from collections.abc import Sequence
from math import sqrt

from common.fixtures import read_toml
from food.lexicon import Lexicon
from food.lines.scaling import is_oversized
from food.lines.weights import weigh_line

USUAL_SERVINGS = 2  # of a home recipe whose amounts tell nothing
MOST_SERVINGS = 24
UNWEIGHED_GRAMS = 50  # taken for a main food or staple without an amount
MOST_UNWEIGHED = 3  # further ones are garnishes
RICH_KCAL = 300  # in 100 g; such a seasoning, like butter or sugar, is a real part of a dough
MOST_SERVING_KCAL = 700
ROUND_UP_FROM = 0.3  # A dish is shared, so a good part of a serving feeds one more.

_SERVING = read_toml("nutrition.toml")["serving"]


def estimate_servings(lines: Sequence[str], category: str, lexicon: Lexicon) -> int:
    """Return the number of servings, which is at least 1.

    Weight alone would give cabbage to a crowd and energy alone pork belly, so this takes the geometric mean of the two.
    """
    serving = _SERVING.get(category, _SERVING["default"])
    foods = [] if is_oversized(lines) else _bulk_of(lines, lexicon, is_liquid=serving.get("is_liquid", False))
    grams = sum(weight for weight, _ in foods if weight)
    kcal = sum(weight * density for weight, density in foods if weight) / 100
    guessed_grams = UNWEIGHED_GRAMS * min(sum(weight is None for weight, _ in foods), MOST_UNWEIGHED)
    if grams <= guessed_grams:
        return USUAL_SERVINGS
    by_weight = (grams + guessed_grams) / serving["grams"]
    by_energy = max(kcal / serving["kcal"], by_weight / 2)  # Leaves have next to no energy, but fill the plate.
    servings = max(sqrt(by_weight * by_energy), kcal / MOST_SERVING_KCAL)
    fewest = USUAL_SERVINGS if serving.get("is_shared") and by_weight >= 1 else 1
    return min(max(int(servings + 1 - ROUND_UP_FROM), fewest), MOST_SERVINGS)


def _bulk_of(lines: Sequence[str], lexicon: Lexicon, *, is_liquid: bool) -> list[tuple[float | None, float]]:
    """Return the grams, and the kcal in 100 g, of the foods that make up the dish.

    In a drink or a sauce that is all of them. Otherwise water and seasonings are left out, except what enriches dough.
    """
    items = [
        (food, grams, composition.kcal or 0)
        for line in lines
        for _, food, composition, grams, _ in weigh_line(line, lexicon)
        if food and composition
    ]
    if is_liquid:
        return [(grams, kcal) for _, grams, kcal in items if grams]
    dough = sum(grams or 0 for food, grams, _ in items if food.role == "staple")
    return [
        (grams, kcal)
        for food, grams, kcal in items
        if (kcal >= RICH_KCAL and grams and grams <= 2 * dough if food.role == "seasoning" else kcal)
    ]
