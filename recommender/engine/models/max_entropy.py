"""Maximum entropy gives P(i | u likes all of E) = C(i, E) C(E, E)⁻¹ 1, where C counts members who like both of two.

It follows Zitnick and Kanade 2004, "Maximum entropy for collaborative filtering". Of the distributions that agree with
the pairwise counts, this one has the greatest quadratic (Rényi) entropy; E includes a feature that is always true. A
ridge on C(E, E) takes the place of the paper's priors, and the estimate is not held within 0 and 1, as it only ranks.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array, vstack

from recommender.engine.history import Floats, History, Rows
from recommender.engine.models.base import Model

MOST_EVIDENCE = 500  # Only this many of a member's best-known recipes count, because the cost is cubic.


@dataclass
class MaxEntropy(Model):
    ridge: float = 400.0  # This is in members, and was chosen on a part of allrecipes's training data.

    def _fit(self, history: History, rng: np.random.Generator) -> None:
        self.likes = history.liked.matrix()
        active = csr_array(history.liked.member_counts[None] > 0)
        self.likers = csr_array(vstack([self.likes.T, active]))  # The last row is the feature that is always true.

    def _score(self, members: Rows) -> Floats:
        return self._given(self.likes[members])

    def _fold_in(self, new_history: History) -> Floats:
        return self._given(new_history.liked.matrix())

    def _given(self, likes: csr_array) -> Floats:
        return np.array([self._probabilities(likes.indices[start:stop]) for start, stop in pairwise(likes.indptr)])

    def _probabilities(self, liked: Rows) -> Floats:
        """Return P(i | E) without forming C(i, E): the multipliers weigh the members, whose likes are then summed."""
        best_known = liked[np.argsort(-self.fallback_scores[liked])[:MOST_EVIDENCE]]
        evidence = self.likers[np.append(best_known, self.recipe_count)]
        counts = (evidence @ evidence.T).toarray() + self.ridge * np.eye(evidence.shape[0])
        return np.linalg.solve(counts, np.ones(len(counts))) @ evidence @ self.likes
