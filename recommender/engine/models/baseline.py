"""The bias baseline: r̂(u, i) = μ + b(u) + b(i), by regularised least squares.

Koren 2008, "Factorization meets the neighborhood".
"""

from dataclasses import dataclass

import numpy as np

from recommender.engine.history import Floats, History, Rows
from recommender.engine.models.base import RatingModel


@dataclass
class Baseline(RatingModel):
    def _fit(self, history: History, rng: np.random.Generator) -> None:
        """Nothing more to learn: every rating model holds the biases, to fall back on."""

    def _predict(self, members: Rows, recipes: Rows, days: Floats) -> Floats:
        return self.biases.predict(members, recipes)

    def _score(self, members: Rows) -> Floats:
        return self.biases.score(members)

    def _fold_in(self, fresh: History) -> Floats:
        return self.biases.for_fresh(fresh.rated).score()
