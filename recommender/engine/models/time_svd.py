"""This is SVD++ with time-dependent biases: r̂(u, i, t) = SVD++ + a(u)·dev(u, t) + b(u, day) + b(i, season).

It follows Koren 2009, "Collaborative filtering with temporal dynamics". Only the biases move with time, not the
factors. A day or season without ratings has no bias, and recipes are ranked without regard to time.
"""

from dataclasses import dataclass

import numpy as np

from recommender.engine.drift import Drift
from recommender.engine.history import Floats, History, Rows
from recommender.engine.models.base import Prerequisite
from recommender.engine.models.svdpp import SVDPlusPlus
from recommender.engine.regression import weighted_sum


@dataclass
class TimeSVD(SVDPlusPlus):
    prerequisites = (Prerequisite.HISTORY, Prerequisite.RATINGS, Prerequisite.DATES)

    # For drift, day and season. Chosen on a part of MovieLens's first training fold.
    time_penalties: tuple[float, ...] = (20, 12, 80)

    def _fit(self, history: History, rng: np.random.Generator) -> None:
        self.drift = Drift.of(history.rated)
        self.time_biases: list[Floats] = [np.zeros(len(columns)) for columns in self.drift.columns]
        super()._fit(history, rng)

    def _sweep(self, history: History, ratings: Floats) -> None:
        rated = history.rated
        features = self.drift.features(rated.member_rows, rated.recipe_rows, rated.days)
        moved = weighted_sum(features, self.time_biases)
        super()._sweep(history, ratings - moved)
        left = self.factors.residuals(rated) - moved
        for group, biases, penalty in zip(features, self.time_biases, self.time_penalties, strict=True):
            left += group @ biases
            biases[:] = group.T @ left / ((group * group).sum(axis=0) + penalty)
            left -= group @ biases

    def _predict(self, members: Rows, recipes: Rows, days: Floats) -> Floats:
        moved = weighted_sum(self.drift.features(members, recipes, days), self.time_biases)
        return super()._predict(members, recipes, days) + moved
