"""Say which dietary goals a dish meets, such as 减脂 and 低盐. Their limits are in fixtures/nutrition.toml."""

from collections.abc import Collection
from math import log2

from common.fixtures import read_toml
from food.dishes.facts import SURE, fact_name
from food.dishes.nutrition import Nutrition, food_groups, total
from food.lexicon import Lexicon

LEAST_PURINE_GRAMS = 5  # in one serving; less of a food that is rich in purine does not count against a dish
WEAK_GUESS = 0.9 * SURE
UNLIKELY = 0.5 * SURE
KCAL_IN_PROTEIN = 4  # in a gram

_LIMITS = read_toml("nutrition.toml")["goals"]
_AGAINST = read_toml("nutrition.toml")["against_goals"]


def goal_facts(nutrition: Nutrition, lexicon: Lexicon, dish_facts: Collection[str] = ()) -> dict[str, float]:
    """Return the confidence in each fact such as `goal:low_salt`, which also says how well a serving suits the goal.

    It is 0.5 at the goal's tightest limit, 1 where the dish does twice as well, and 0 where it does twice as badly.
    A weak estimate stays below SURE, so that it ranks but never filters. So does a dish with one of the `dish_facts`
    that speak against the goal.
    """
    if not nutrition.figures["kcal"]:
        return {}
    measures, sure, facts = _measures(nutrition, lexicon), set(dish_facts), {}
    for goal, limits in _LIMITS.items():
        excesses = [measures[name] / most for name, most in limits.get("at_most", {}).items()]
        excesses += [least / max(measures[name], least / 2) for name, least in limits.get("at_least", {}).items()]
        confidence = (1 - log2(min(max(*excesses, 0.5), 2))) / 2
        if not (nutrition.reliable or _is_published(goal, nutrition)):
            confidence = min(confidence, WEAK_GUESS)
        if not sure.isdisjoint(_AGAINST.get(goal, ())):
            confidence = min(confidence, UNLIKELY)
        if confidence:
            facts[fact_name("goal", goal)] = confidence
    return facts


def _is_published(goal: str, nutrition: Nutrition) -> bool:
    """Return whether the recipe's own figures settle a goal, since they give the nutrient that it limits first."""
    first_limit = next(name for limits in _LIMITS[goal].values() for name in limits)
    return first_limit in nutrition.published


def _measures(nutrition: Nutrition, lexicon: Lexicon) -> dict[str, float]:
    figures, shares, groups = nutrition.figures, nutrition.shares, food_groups(lexicon)
    grams = sum([share.grams for share in shares])
    sugars = (share for share in shares if share.food and share.food.key in groups.sugars)
    purines = [share.composition.purine_mg or 0 for share in shares if share.grams >= LEAST_PURINE_GRAMS]
    return {
        **figures,
        "energy_density": 100 * figures["kcal"] / grams if grams else 0,
        "protein_share": KCAL_IN_PROTEIN * figures["protein"] / figures["kcal"],
        "sugar": total("carbohydrate", sugars),
        "purine_mg": total("purine_mg", shares),
        "richest_purine_mg": max(purines, default=0),
    }
