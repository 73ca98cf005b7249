"""Estimate how many people a recipe serves, from the weight and the energy of its foods."""

from collections.abc import Sequence
from math import sqrt

from common.fixtures import read_toml
from food.lexicon import Lexicon
from food.lines.weights import weigh_line

USUAL_SERVINGS = 2  # of a home recipe whose amounts tell nothing
MOST_SERVINGS = 24
UNWEIGHED_GRAMS = 100  # taken for a main food or staple without an amount
MOST_UNWEIGHED = 3  # further ones are garnishes

_SERVING = read_toml("nutrition.toml")["serving"]


def estimate_servings(lines: Sequence[str], category: str, lexicon: Lexicon) -> int:
    """Return the number of servings, which is at least 1.

    Weight alone would give cabbage to a crowd and energy alone pork belly, so this takes the geometric mean of the two.
    """
    grams = kcal = 0.0
    unweighed = []
    for line in lines:
        for _, food, composition, weight in weigh_line(line, lexicon):
            if food and composition and food.role != "seasoning" and composition.kcal:
                if weight is None:
                    unweighed.append(composition.kcal)
                else:
                    grams += weight
                    kcal += weight * composition.kcal / 100
    if grams < UNWEIGHED_GRAMS * len(unweighed[:MOST_UNWEIGHED]) / 2 or not grams:
        return USUAL_SERVINGS
    grams += UNWEIGHED_GRAMS * len(unweighed[:MOST_UNWEIGHED]) / 2
    serving = _SERVING.get(category, _SERVING["default"])
    by_weight = grams / serving["grams"]
    by_energy = max(kcal / serving["kcal"], by_weight / 2)  # leaves have next to no energy, but fill the plate
    return min(max(round(sqrt(by_weight * by_energy) + 0.2), 1), MOST_SERVINGS)
