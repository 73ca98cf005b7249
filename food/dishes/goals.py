"""The dietary goals that a dish can meet, such as 减脂 and 低盐. Their limits are in fixtures/nutrition.toml."""

from math import log2

from common.fixtures import read_toml
from food.dishes.nutrition import Nutrition, food_groups
from food.lexicon import Lexicon

LEAST_PURINE_GRAMS = 5  # in one serving; less of a food that is rich in purine does not count against a dish
KCAL_IN_PROTEIN = 4  # in a gram

_LIMITS = read_toml("nutrition.toml")["goals"]
GOALS = tuple(_LIMITS)


def goal_fits(nutrition: Nutrition, lexicon: Lexicon) -> dict[str, float]:
    """Return how well a serving suits each goal, from -1 to 1.

    The fit is 0 at the goal's tightest limit, 1 at twice as good and -1 at twice as bad. It is 0 for a recipe
    without foods.
    """
    if not nutrition.figures["kcal"]:
        return dict.fromkeys(GOALS, 0.0)
    measures, fits = _measures(nutrition, lexicon), {}
    for goal, limits in _LIMITS.items():
        excesses = [measures[name] / most for name, most in limits.get("at_most", {}).items()]
        excesses += [least / max(measures[name], least / 2) for name, least in limits.get("at_least", {}).items()]
        fits[goal] = -log2(min(max(*excesses, 0.5), 2))
    return fits


def goals_met(nutrition: Nutrition, fits: dict[str, float]) -> list[str]:
    """Return the goals that a dish can be said to meet. A weak estimate meets none."""
    return [goal for goal, fit in fits.items() if fit >= 0 and (nutrition.reliable or _is_published(goal, nutrition))]


def _is_published(goal: str, nutrition: Nutrition) -> bool:
    """Return whether the recipe's own figures settle a goal, since they give the nutrient that it limits first."""
    first_limit = next(name for limits in _LIMITS[goal].values() for name in limits)
    return first_limit in nutrition.published


def _measures(nutrition: Nutrition, lexicon: Lexicon) -> dict[str, float]:
    figures, shares, groups = nutrition.figures, nutrition.shares, food_groups(lexicon)
    grams = sum(share.grams for share in shares)
    sugars = (share for share in shares if share.food and share.food.key in groups.sugars)
    purines = (share.composition.purine_mg or 0 for share in shares if share.grams >= LEAST_PURINE_GRAMS)
    return {
        **figures,
        "energy_density": 100 * figures["kcal"] / grams if grams else 0,
        "protein_share": KCAL_IN_PROTEIN * figures["protein"] / figures["kcal"],
        "sugar": sum(share.amount("carbohydrate") for share in sugars),
        "purine_mg": sum(share.amount("purine_mg") for share in shares),
        "richest_purine_mg": max(purines, default=0),
    }
