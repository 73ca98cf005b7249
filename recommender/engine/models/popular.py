"""Most popular: score(u, i) = the number of members who liked recipe i, whoever u is."""

from dataclasses import dataclass

import numpy as np

from recommender.engine.history import Floats, History, Rows
from recommender.engine.models.base import Model


@dataclass
class Popular(Model):
    needs = ()

    def _fit(self, history: History, rng: np.random.Generator) -> None:
        """Nothing more to learn: popularity is what every ranking model offers a stranger."""

    def _score(self, members: Rows) -> Floats:
        return self.stranger_scores

    def _fold_in(self, fresh: History) -> Floats:
        return self.stranger_scores
