"""Let the dishes of each kind take turns, so that the handiest ones are not on the menu every week.

The dishes stand around a circle, with those of one kind spread evenly. Each household starts somewhere on it and
moves on every week. The dishes just ahead have their turn, and all others pay a cost that a strong taste outweighs.
Steps of an irrational length fill a circle more evenly than chance does (Weyl 1916).
"""

from datetime import date

import numpy as np

from kitchen.menu.features import features_of, flaws, unusualness
from kitchen.planning.pairs import WEEK
from recommender.index.catalogue import Catalogue
from recommender.index.derived import per_segment

DISH_STEP, HOUSEHOLD_STEP, WEEK_STEP = (5**0.5 - 1) / 2, 2**0.5 - 1, 1 / 3 + 2**0.5 / 50  # These are in turns.

# These were set with benchmarks/menus.py. The cost rises between the two distances around the circle.
IN_TURN, OUT_OF_TURN = 0.2, 0.42
WAITING = 7.0
SOUND = 3  # A recipe with a lower cost for its flaws and for being unusual is an everyday one.


def waiting_costs(catalogue: Catalogue, household_id: int, day: date) -> np.ndarray:
    """Return for each row the cost of its not having its turn in this household in the week of a day."""
    start = (HOUSEHOLD_STEP * household_id + WEEK_STEP * ((day.toordinal() - 1) // WEEK)) % 1
    distances = _positions(catalogue) - np.float32(start)
    distances += distances < 0
    return WAITING * ((distances - IN_TURN) / (OUT_OF_TURN - IN_TURN)).clip(0, 1)


@per_segment
def _positions(catalogue: Catalogue) -> np.ndarray:
    """Return each row's position on the circle, from 0 to 1. All versions of a dish share one."""
    features = features_of(catalogue)
    _dishes, firsts, dish_of_row = np.unique(catalogue.dishes, return_index=True, return_inverse=True)
    is_everyday = flaws(catalogue) + unusualness(catalogue) < SOUND
    kinds = [features.techniques, catalogue.facts.sure("trait:green"), *features.courses.values(), is_everyday]
    ranks = np.argsort(np.lexsort([kind[firsts] for kind in kinds]))
    return (ranks * DISH_STEP % 1).astype(np.float32)[dish_of_row]
