"""Let the dishes of each kind take turns, so that the handiest ones are not on the menu every week.

The dishes stand around a circle, with those of one kind spread evenly. Each household starts somewhere on it and
moves on every week. The dishes just ahead of it have their turn, and a liked dish has it from further ahead.
Steps of an irrational length fill a circle more evenly than chance does (Weyl 1916).
"""

from datetime import date

import numpy as np

from kitchen.menu.features import features_of, flaws, unusualness
from kitchen.menu.preferences import Tastes
from kitchen.planning.pairs import WEEK
from recommender.index.catalogue import Catalogue
from recommender.index.derived import per_segment

# These steps are fractions of the circle.
DISH_STEP, HOUSEHOLD_STEP, WEEK_STEP = (5**0.5 - 1) / 2, 2**0.5 - 1, 1 / 3 + 2**0.5 / 50

# These were set with benchmarks/menus.py.
TURN = 30.0  # A dish gains this much in its turn.
FADING = 0.45  # Beyond its turn, that gain falls to zero over this fraction of the circle.
SHARE, SHARE_FOR_TASTE = 0.17, 0.1  # A dish has its turn in this share of the weeks, and more for each unit of taste.
SHARE_FOR_FIT = 0.04  # The share also moves by this much for each unit that a dish gains or loses at the meal.
TOLERANCE = 4.0  # A dish that loses more by its flaws, by taste or by how it fits the meal has no turn.
SOUND = 20.0  # A dish within the tolerance gains this much, so that even out of turn it beats an unsuitable one.
UNSOUND = 2.0  # An unsuitable dish loses this much for each unit beyond the tolerance.


def turn_bonus(tastes: Tastes, fit: np.ndarray, household_id: int, day: date) -> np.ndarray:
    """Return what each row gains by having its turn in the week of a day. `fit` is how well it fits the meal."""
    start = (HOUSEHOLD_STEP * household_id + WEEK_STEP * ((day.toordinal() - 1) // WEEK)) % 1
    distances = _positions(tastes.catalogue) - np.float32(start)
    distances += distances < 0
    suitability = fit - tastes.drawbacks
    shares = SHARE + SHARE_FOR_TASTE * tastes.enthusiasm + SHARE_FOR_FIT * suitability
    turn = np.maximum((1 - (distances - shares) / FADING).clip(0, 1), tastes.wanted_now)
    is_sound = tastes.collection | (suitability >= -TOLERANCE)
    return np.where(is_sound, SOUND + TURN * turn, UNSOUND * (suitability + TOLERANCE))


@per_segment
def _positions(catalogue: Catalogue) -> np.ndarray:
    """Return each row's position on the circle, from 0 to 1. All versions of a dish share one."""
    features = features_of(catalogue)
    _dishes, firsts, dish_of_row = np.unique(catalogue.dishes, return_index=True, return_inverse=True)
    is_everyday = flaws(catalogue) + unusualness(catalogue) <= TOLERANCE
    kinds = [features.techniques, catalogue.facts.sure("trait:green"), *features.courses.values(), is_everyday]
    ranks = np.argsort(np.lexsort([kind[firsts] for kind in kinds]))
    return (ranks * DISH_STEP % 1).astype(np.float32)[dish_of_row]
