"""Carry a person's low ratings over to other dishes of the same main foods.

    aversion(f) = (disliked(f) / (disliked(f) + LIKE_COUNTS · liked(f) + 1 + COMMONNESS · share(f)))²

`disliked` and `liked` count the person's dishes of a food f, such as 五花肉, 猪肉 or 海鲜, and `share` is the part of
the catalogue that is made of it. A common food needs more evidence: one bad dish of meat says little about meat.
The content profile cannot do this, because a steamed fish and fried prawns have hardly a word in common.
"""

import numpy as np

from recommender.engine.history import Floats
from recommender.index.catalogue import Catalogue
from recommender.index.derived import per_generation
from recommender.index.main_foods import main_foods
from recommender.personal.profile import Profile

# These were chosen by reading the suggestions for made-up households.
AVERSION = -5.0  # in log-odds
LIKE_COUNTS = 3
COMMONNESS = 10


def aversion_scores(profile: Profile) -> Floats:
    """Return what the person's dislikes add to each row's score, which is never more than 0."""
    weights, catalogue = profile.preference_weights, profile.catalogue
    if not (weights < 0).any():
        return np.zeros(catalogue.size, np.float32)
    foods = main_foods(catalogue)
    disliked, liked = np.array([weights < 0, weights > 0], np.float32) @ foods[profile.rows]
    aversions = (disliked / (disliked + LIKE_COUNTS * liked + 1 + COMMONNESS * _shares(catalogue))) ** 2
    return AVERSION * (foods @ aversions)


@per_generation
def _shares(catalogue: Catalogue) -> Floats:
    return main_foods(catalogue).sum(axis=0) / np.float32(max(catalogue.size, 1))
