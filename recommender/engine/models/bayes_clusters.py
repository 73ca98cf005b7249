"""Bayesian clustering models P(c, ratings of u) = P(c) Π P(r(u, i) | c, i), and r̂(u, i) = Σ P(c | u) E[r | c, i].

It follows Breese, Heckerman and Kadie 1998, "Empirical analysis of predictive algorithms for collaborative filtering":
a mixture of multinomials, by EM. The number of clusters is fixed, and "not rated" is left out instead of being a
level. A cluster's view of a recipe is drawn towards everyone's, tilted by how generous the cluster is.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from scipy.special import softmax

from recommender.engine.history import Floats, History, Rows
from recommender.engine.levels import level_shares, one_hot, proportions
from recommender.engine.models.base import RatingModel


@dataclass
class BayesClusters(RatingModel):
    # These were chosen on a part of MovieLens's first training fold.
    clusters: int = 10
    shrinkage: float = 30.0  # The prior weighs as much as this many ratings.
    sweeps: int = 30

    def bytes_needed(self, history: History) -> int:
        return 8 * 5 * len(history.recipes) * len(history.levels) * self.clusters

    def _fit(self, history: History, rng: np.random.Generator) -> None:
        votes = one_hot(history.rated, self.levels)
        shares = level_shares(votes, self.levels)
        self.memberships: Floats = rng.dirichlet(np.ones(self.clusters), self.member_count)
        for _ in range(self.sweeps):
            self._describe_clusters(votes, shares)
            self.memberships = self._memberships(votes)

    def _describe_clusters(self, votes: csr_array, shares: Floats) -> None:
        counts = (votes.T @ self.memberships).reshape(*shares.shape, self.clusters)
        overall = proportions(counts.sum(axis=(0, 2)), axis=0)[:, None]
        generosity = counts.sum(axis=0) / overall + self.shrinkage
        chances = proportions(counts + self.shrinkage * proportions(shares[:, :, None] * generosity))
        self.log_chances = np.log(chances).reshape(-1, self.clusters)
        self.log_sizes = np.log(1 + self.memberships.sum(axis=0))
        self.expected = self.levels @ chances

    def _memberships(self, votes: csr_array) -> Floats:
        return softmax(self.log_sizes + votes @ self.log_chances, axis=1)

    def _predict(self, members: Rows, recipes: Rows, days: Floats) -> Floats:
        return np.vecdot(self.memberships[members], self.expected[recipes])

    def _score(self, members: Rows) -> Floats:
        return self.memberships[members] @ self.expected.T

    def _fold_in(self, new_history: History) -> Floats:
        return self._memberships(one_hot(new_history.rated, self.levels)) @ self.expected.T
