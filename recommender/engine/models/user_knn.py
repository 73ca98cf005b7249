"""User-based nearest neighbours predict from what members who rate and cook alike made of this recipe.

It follows Resnick and others 1994, centred on the bias baseline and with similarities shrunk as in Koren 2008.
Neighbours are found when asked for, so nothing is kept but the history. The formula is in `neighbours`.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from recommender.engine.history import Floats, History, Rows
from recommender.engine.models.neighbours import NeighbourModel, likes_of, nearest, presence


@dataclass
class UserKnn(NeighbourModel):
    # These were chosen on parts of the training data of MovieLens (first fold) and foodcom; `voters` of allrecipes.
    raters: int = 200
    voters: int = 200
    shrinkage: float = 100
    damping: float = 0.1

    def _fit(self, history: History, rng: np.random.Generator) -> None:
        """Learn nothing, since neighbours are found when asked for."""

    def _rating_sums(self, members: Rows) -> tuple[csr_array, csr_array]:
        neighbours = nearest(self.residuals[members], self.residuals, self.raters, self.shrinkage)
        return neighbours @ self.residuals, neighbours @ presence(self.residuals)

    def _score(self, members: Rows) -> Floats:
        return self._score_likes(self.likes[members])

    def _fold_in(self, new_history: History) -> Floats:
        return self._score_likes(likes_of(new_history))

    def _score_likes(self, likes: csr_array) -> Floats:
        return self._ranking(nearest(likes, self.likes, self.voters, self.shrinkage) @ self.likes)
