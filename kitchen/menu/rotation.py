"""Let the dishes of each kind take turns, so that the handiest ones are not on the menu every week.

The dishes stand around a circle, with those of one kind spread evenly. Each household starts somewhere on it and
moves on every week. The dishes just ahead of it have their turn, and a liked dish has it from further ahead.
Steps of an irrational length fill a circle more evenly than chance does (Weyl 1916).

A handy dish is chosen in nearly every turn, and so has short ones. Dishes of the same main food stand together in
small groups, so that a week can use up what it buys without falling back on the plainest dishes.
"""

from datetime import date

import numpy as np

from kitchen.menu.features import features_of, flaws, unusualness
from kitchen.menu.preferences import Tastes
from kitchen.planning.courses import Course
from kitchen.planning.pairs import WEEK
from recommender.index.catalogue import Catalogue
from recommender.index.derived import per_segment

# These steps are fractions of the circle.
DISH_STEP, HOUSEHOLD_STEP, WEEK_STEP = (5**0.5 - 1) / 2, 2**0.5 - 1, 1 / 3 + 2**0.5 / 50

# These were set with benchmarks/menus.py.
WAITING, LONGEST_WAIT = 280.0, 0.42  # Each circle still to go before a dish's turn costs the first, up to the second.
SHARE = 0.085  # The handiest dish has its turn in this share of the weeks.
SHARE_FOR_PERISHABLE, SHARE_UNLESS_GREEN = 0.052, 0.03  # These lengthen the turn of a dish that is less handy.
SHARE_FOR_TASTE, VEGETABLE_SHARE_FOR_TASTE = 0.13, 0.01  # These lengthen it for each unit of taste.
GROUP_SIZE = 3
SPARE_GREEN = 15.0  # A green side dish costs this, which keeps it for a meal that has no other.
TOLERANCE = 4.0  # A dish may lose so much by its flaws, by taste or by how it fits the meal, and still be suitable.
UNSUITABLE, MOST_EXCESS = 7.0, 7.0  # The square of any excess costs the first. The excess counts up to the second.
FURTHER_EXCESS = 9.0  # Each unit beyond that costs this, so that the least unsuitable dish is the last resort.


def turn_costs(tastes: Tastes, fit: np.ndarray, household_id: int, day: date) -> np.ndarray:
    """Return what each row costs by being out of turn in the week of a day, or unsuitable for a meal that it `fit`s."""
    catalogue = tastes.catalogue
    start = (HOUSEHOLD_STEP * household_id + WEEK_STEP * ((day.toordinal() - 1) // WEEK)) % 1
    distances = _positions(catalogue) - np.float32(start)
    distances += distances < 0
    excess = (tastes.drawbacks - fit - TOLERANCE).clip(min=0) * ~tastes.collection
    capped = excess.clip(max=MOST_EXCESS)
    shares, for_taste = _shares(catalogue).T
    waits = distances - shares - for_taste * tastes.enthusiasm
    waits[tastes.wanted_now] = 0
    for rows in tastes.rows_by_pantry_food:  # Each food at home has a dish in turn, so that it can be used up.
        if len(suitable := rows[excess[rows] == 0]):
            waits[suitable[waits[suitable].argmin()]] = 0
    unsuitable = UNSUITABLE * capped**2 + FURTHER_EXCESS * (excess - capped)
    return WAITING * waits.clip(0, LONGEST_WAIT) + unsuitable + SPARE_GREEN * _green_sides(catalogue)


@per_segment
def _green_sides(catalogue: Catalogue) -> np.ndarray:
    return catalogue.facts.sure("trait:green") & features_of(catalogue).courses[Course.SIDE]


@per_segment
def _shares(catalogue: Catalogue) -> np.ndarray:
    """Return for each row the share of the weeks in which it has its turn, and what each unit of taste adds to that."""
    features, is_green = features_of(catalogue), catalogue.facts.sure("trait:green")
    shares = SHARE + SHARE_FOR_PERISHABLE * np.diff(features.perishables.indptr) + SHARE_UNLESS_GREEN * ~is_green
    for_taste = np.where(features.courses[Course.VEGETABLE], VEGETABLE_SHARE_FOR_TASTE, SHARE_FOR_TASTE)
    return np.column_stack([shares, for_taste]).astype(np.float32)


@per_segment
def _positions(catalogue: Catalogue) -> np.ndarray:
    """Return each row's position on the circle, from 0 to 1. All versions of a dish share one."""
    features, leads = features_of(catalogue), catalogue.texts("lead")
    _dishes, firsts, dish_of_row = np.unique(catalogue.dishes, return_index=True, return_inverse=True)
    is_everyday = flaws(catalogue) + unusualness(catalogue) <= TOLERANCE
    kinds = [features.techniques, catalogue.facts.sure("trait:green"), *features.courses.values(), is_everyday]
    ranks = np.argsort(np.lexsort([kind[firsts] for kind in kinds]))
    grouped = (is_everyday & features.of_any_course(Course.MEAT, Course.SIDE, Course.SOUP))[firsts]
    foods = np.array([leads[row].partition("\n")[0] for row in firsts[grouped].tolist()], str)
    ranks[grouped] = _group_ranks(ranks[grouped], foods)
    return (np.unique(ranks, return_inverse=True)[1] * DISH_STEP % 1).astype(np.float32)[dish_of_row]


def _group_ranks(ranks: np.ndarray, foods: np.ndarray) -> np.ndarray:
    """Deal each food's dishes into groups of up to GROUP_SIZE, and return for each dish the top rank of its group.

    Dishes of one kind have neighbouring ranks, so dealing them out in turn puts different kinds into a group.
    """
    order = np.lexsort([-ranks, foods])
    _foods, starts, counts = np.unique(foods[order], return_index=True, return_counts=True)
    starts, groups = np.repeat(starts, counts), np.repeat(-(-counts // GROUP_SIZE), counts)
    leaders = order[starts + (np.arange(len(order)) - starts) % groups]
    return ranks[leaders][np.argsort(order)]
