"""Item-based nearest neighbours predict from a member's ratings of recipes that are rated and cooked like this one.

It follows Sarwar and others 2001, centred on the bias baseline and with similarities shrunk as in Koren 2008. Each
recipe keeps a fixed number of neighbours, so memory is linear in the recipes. The formula is in `neighbours`.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from recommender.engine.history import Floats, History, Rows
from recommender.engine.models.neighbours import NeighbourModel, likes_of, nearest, presence


@dataclass
class ItemKnn(NeighbourModel):
    # These were chosen on parts of the training data of MovieLens (first fold) and foodcom; `voters` of allrecipes.
    raters: int = 200
    voters: int = 100
    shrinkage: float = 100
    damping: float = 0.1

    def bytes_needed(self, history: History) -> int:
        """Count eight bytes for each neighbour, twice over while the blocks are joined."""
        reach = history.matrix().T @ history.member_counts  # No recipe has more neighbours than this.
        return 16 * int(reach.clip(max=min(self.raters + self.voters, len(history.recipes))).sum())

    def _fit(self, history: History, rng: np.random.Generator) -> None:
        residuals, likes = self.residuals.T.tocsr(), self.likes.T.tocsr()
        self.rated_alike = nearest(residuals, residuals, self.raters, self.shrinkage).T.tocsr()
        self.liked_alike = nearest(likes, likes, self.voters, self.shrinkage)

    def _rating_sums(self, members: Rows) -> tuple[csr_array, csr_array]:
        own = self.residuals[members]
        return own @ self.rated_alike, presence(own) @ self.rated_alike

    def _score(self, members: Rows) -> Floats:
        return self._ranking(self.likes[members] @ self.liked_alike)

    def _fold_in(self, new_history: History) -> Floats:
        return self._ranking(likes_of(new_history) @ self.liked_alike)
