"""The popularity model scores a recipe by the number of members who liked it, whoever asks."""

from dataclasses import dataclass

import numpy as np

from recommender.engine.history import Floats, History, Rows
from recommender.engine.models.base import Model


@dataclass
class Popular(Model):
    prerequisites = ()

    def _fit(self, history: History, rng: np.random.Generator) -> None:
        """Learn nothing more, since every ranking model already counts likes to fall back on."""

    def _score(self, members: Rows) -> Floats:
        return self.fallback_scores

    def _fold_in(self, new_history: History) -> Floats:
        return self.fallback_scores
