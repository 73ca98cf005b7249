"""Say what a dish loses at a table where someone has a dietary goal, such as 低嘌呤.

Few meat dishes keep within a goal's limits, so falling short of them only lowers a dish's rank. A dish that plainly
goes against the goal, by the tables in fixtures/menu.toml, is unsuitable.
"""

import numpy as np

from kitchen.menu.features import features_of
from kitchen.menu.foods import conventions, holding_any, is_of, led_by
from kitchen.planning.courses import MAIN_COURSES, Course
from recommender.index.catalogue import Catalogue
from recommender.index.derived import per_segment

# These are on the scale of the planner's costs, and were set by reading the menus of benchmarks/menus.py.
SHORTFALL, WELL_MET = 16.0, 0.6  # A dish loses the first for each unit of confidence that it lacks of the second.
AGAINST, UNKNOWN = 20.0, 4.0  # A dish loses the second if it has no figures.


@per_segment
def goal_costs(catalogue: Catalogue, goal: str) -> np.ndarray:
    """Return what each row loses by falling short of a goal, or by going against it."""
    features, rule = features_of(catalogue), conventions()["goals"][goal]
    confidence = catalogue.facts.confidence(f"goal:{goal}")
    against = is_of(catalogue, rule) | (confidence < rule.get("least_confidence", 0))
    against |= features.courses[Course.SOUP] & led_by(catalogue, *rule.get("soups_of", ()))
    against |= holding_any(catalogue, rule.get("listed", ()))
    costs = SHORTFALL * (rule.get("well_met", WELL_MET) - confidence).clip(min=0) + AGAINST * against
    costs += UNKNOWN * np.isnan(catalogue.facts.nutrient("fat"))
    return costs * features.of_any_course(*MAIN_COURSES) if rule.get("of_main_dishes") else costs
