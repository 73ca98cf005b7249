"""The bias baseline predicts r̂(u, i) = μ + b(u) + b(i), fitted by regularised least squares.

It follows Koren 2008, "Factorization meets the neighborhood".
"""

from dataclasses import dataclass

import numpy as np

from recommender.engine.history import Floats, History, Rows
from recommender.engine.models.base import RatingModel


@dataclass
class Baseline(RatingModel):
    def _fit(self, history: History, rng: np.random.Generator) -> None:
        """Learn nothing more, since every rating model already fits the biases to fall back on."""

    def _predict(self, members: Rows, recipes: Rows, days: Floats) -> Floats:
        return self.biases.predict(members, recipes)

    def _score(self, members: Rows) -> Floats:
        return self.biases.score(members)

    def _fold_in(self, new_history: History) -> Floats:
        return self.biases.folded_in(new_history.rated).score()
