"""Turn what the members at a meal love into needs, which outweigh the costs of the rotation and of perishables."""

from collections.abc import Collection, Iterator
from datetime import date

import numpy as np

from kitchen.menu.features import features_of
from kitchen.menu.mismatches import asks_for_mild, hot_share, is_hot, named_for
from kitchen.menu.preferences import Tastes
from kitchen.planning.courses import MAIN_COURSES, Course
from kitchen.planning.requests import MealNeed, Reason
from recommender.index.catalogue import Catalogue
from recommender.index.derived import per_segment

# These are on the scale of the planner's costs, and were set by reading the menus of benchmarks/menus.py.
HOT_DISH, MILD_MAIN_DISH, LOVED_FOOD = 130.0, 150.0, 175.0  # A dish gains so much by meeting each need.
HOT_FROM = 0.5  # A member wants a hot dish at each meal if this share of their flavours and cuisines is hot.
LOVED_EVERY = 3  # A loved food has its turn once in so many days, or less often if more foods than that are loved.


def cravings(tastes: Tastes, member_ids: Collection[int], day: date, *, with_young: bool) -> Iterator[MealNeed]:
    """Yield the needs for a hot dish, for a main dish without heat for those who want none, and for a loved food."""
    catalogue, features = tastes.catalogue, features_of(tastes.catalogue)
    profiles = [each.profile for pk, each in tastes.pipelines.items() if pk in member_ids or not member_ids]
    if any(hot_share(profile) >= HOT_FROM for profile in profiles):
        yield MealNeed(Reason("hot"), _hotness(catalogue), HOT_DISH)
    if with_young or any(map(asks_for_mild, profiles)):
        yield MealNeed(Reason("mild"), _mild_main_dishes(catalogue), MILD_MAIN_DISH)
    loved = sorted({name for profile in profiles for name in profile.stated["food"]})
    if (turn := day.toordinal() % max(len(loved), LOVED_EVERY)) < len(loved):
        named = named_for(catalogue, [loved[turn]])
        yield MealNeed(Reason("loved"), named & ~features.courses[Course.SOUP], LOVED_FOOD)


@per_segment
def _hotness(catalogue: Catalogue) -> np.ndarray:
    """Return how well each row does as a meal's hot dish. One with only a little heat does half as well."""
    return np.maximum(is_hot(catalogue), catalogue.facts.heat.clip(max=2) / np.float32(2))


@per_segment
def _mild_main_dishes(catalogue: Catalogue) -> np.ndarray:
    return (catalogue.facts.heat == 0) & features_of(catalogue).of_any_course(*MAIN_COURSES)
