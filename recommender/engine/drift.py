"""Describe how ratings move with time, as features for a linear model.

As in Koren 2009, they are a member's slow drift, a member's mood on one day, and a recipe's standing in a season.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from recommender.engine.biases import shrunk_means
from recommender.engine.history import UNKNOWN, Floats, History, Ids, Rows

SEASON = 70  # A season is this many days long.
DRIFT_POWER = 0.4  # This is the value in Koren's paper.
KEYS_PER_ROW = 2**32  # This is more than there are days in any calendar.


@dataclass(frozen=True, eq=False)
class Drift:
    usual_days: Floats  # This is the mean day of each member's ratings.
    columns: list[Ids]

    @classmethod
    def of(cls, rated: History) -> Self:
        dated = rated.take(~np.isnan(rated.days))
        usual_days = shrunk_means(dated.member_rows, dated.days, len(dated.members), shrinkage=0)
        return cls(
            usual_days, [Ids(np.unique(keys)) for keys in _keys(dated.member_rows, dated.recipe_rows, dated.days)]
        )

    def features(self, members: Rows, recipes: Rows, days: Floats) -> list[csr_array]:
        """Return a matrix each for drift, day and season.

        A row has one entry, or none for a time not seen in fitting.
        """
        away = (days - self.usual_days[members]) / 365
        values = [np.sign(away) * np.abs(away) ** DRIFT_POWER, *np.ones((2, len(days)))]
        features = []
        for columns, keys, value in zip(
            self.columns, _keys(members, recipes, np.nan_to_num(days)), values, strict=True
        ):
            places = columns.rows_of(keys)
            seen = np.flatnonzero((places != UNKNOWN) & ~np.isnan(days))
            features.append(csr_array((value[seen], (seen, places[seen])), (len(days), len(columns))))
        return features


def _keys(members: Rows, recipes: Rows, days: Floats) -> list[Rows]:
    periods = [(members, 1), (recipes, SEASON)]
    return [
        members,
        *(rows.astype(np.int64) * KEYS_PER_ROW + (days // span).astype(np.int64) for rows, span in periods),
    ]
