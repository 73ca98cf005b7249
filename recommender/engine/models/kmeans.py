"""Serve newcomers by k-means on members' weighted answers about themselves.

A member is put in the nearest cluster; the nearest members there, at distance d, are neighbours with similarity
s = exp(-d²). `damping` shrinks their rating toward the recipe's mean; the formula is in `neighbours`. Each
attribute's weight is learnt by coordinate descent, on members held out of the training history as newcomers.
"""

from copy import copy
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, vstack

from recommender.engine.blocks import blocks, pick_pairs
from recommender.engine.history import Floats, History, Rows
from recommender.engine.models.base import Prerequisite
from recommender.engine.models.neighbours import NeighbourModel, presence, strongest
from recommender.engine.splits import hold_out_members

WEIGHTS = (0.0, 0.5, 1.0)  # These weights are tried for each attribute.
FIRST_WEIGHT = 0.5
MEMBERS_PER_CLUSTER = 25  # The average cluster has at least this many members.
VALIDATION_MEMBERS = 300  # At most this many members are held out.


@dataclass
class KMeans(NeighbourModel):
    # These were chosen on members held out of MovieLens's first training fold.
    clusters: int = 4
    neighbours: int = 200
    damping: float = 25

    prerequisites = (Prerequisite.HISTORY, Prerequisite.ATTRIBUTES)
    sweeps = 1  # Without a member's bias to add, a recipe's mean predicts better than its bias.

    def _fit(self, history: History, rng: np.random.Generator) -> None:
        assert history.attributes is not None
        self.answers, self.columns = history.attributes.matrix, history.attributes.columns.ids
        self.groups = history.attributes.groups
        seed = int(rng.integers(2**31))
        self._cluster(history, self._learn_weights(history, rng, seed), seed)

    def _learn_weights(self, history: History, rng: np.random.Generator, seed: int) -> Floats:
        weights = np.full(self.groups.max() + 1, FIRST_WEIGHT)
        kept, held = hold_out_members(history, rng, min(0.3, VALIDATION_MEMBERS / self.member_count))
        if not len(kept) or not len(held):
            return weights
        trial = copy(self)
        trial._fit_fallback(kept)
        for attribute in range(len(weights)):
            options = [np.where(np.arange(len(weights)) == attribute, weight, weights) for weight in WEIGHTS]
            weights = min(options, key=lambda option: trial._cluster(kept, option, seed)._loss(held))
        return weights

    def _loss(self, held: History) -> float:
        """Return the squared error where most entries are rated, and otherwise the cross-entropy of the entries."""
        rated = held.rated
        if 2 * len(rated) > len(held) and (ratings := self.predict(rated.member_rows, rated.recipe_rows)) is not None:
            return float(np.mean((ratings - rated.ratings) ** 2))
        return -float(pick_pairs(self._log_shares, held.member_rows, held.recipe_rows, self.recipe_count).mean())

    def _log_shares(self, members: Rows) -> Floats:
        scores = self._score(members) + 1 / self.recipe_count
        return np.log(scores / scores.sum(axis=1, keepdims=True))

    def _cluster(self, history: History, weights: Floats, seed: int) -> "KMeans":
        from sklearn.cluster import KMeans as Clustering

        self.weights = weights
        self.placed = np.flatnonzero(history.member_counts)
        points = self._points(self.answers[self.placed])
        distinct = len(np.unique(points @ np.random.default_rng(seed).random(points.shape[1])))
        count = max(1, min(self.clusters, distinct, len(self.placed) // MEMBERS_PER_CLUSTER))
        clustering = Clustering(count, n_init=1, random_state=seed).fit(points)
        self.centres, self.labels = clustering.cluster_centers_, clustering.labels_
        return self

    def _points(self, answers: csr_array) -> csr_array:
        places = answers.indices.astype(np.int32), answers.indptr.astype(np.int32)
        return csr_array((answers.data * self.weights[self.groups[answers.indices]], *places), answers.shape)

    def _neighbours(self, answers: csr_array) -> csr_array:
        """Return the similarities of members with these answers to the fitted members.

        Someone without answers has no neighbours.
        """
        queries, placed = self._points(answers), self._points(self.answers[self.placed])
        labels = ((self.centres**2).sum(axis=1) - 2 * queries @ self.centres.T).argmin(axis=1)
        lengths, placed_lengths = (queries * queries).sum(axis=1), (placed * placed).sum(axis=1)
        parts = []
        for block in blocks(len(labels), self.member_count):
            distances = lengths[block, None] + placed_lengths - 2 * (queries[block] @ placed.T).toarray()
            near = (labels[block, None] == self.labels) & (lengths[block, None] > 0)
            similarities = np.zeros((len(near), self.member_count), np.float32)
            similarities[:, self.placed] = near * np.exp(-distances)
            parts.append(strongest(csr_array(similarities), self.neighbours))
        return csr_array(vstack(parts, format="csr"))

    def _rating_sums(self, members: Rows) -> tuple[csr_array, csr_array]:
        neighbours = self._neighbours(self.answers[members])
        return neighbours @ self.residuals, neighbours @ presence(self.residuals)

    def _score(self, members: Rows) -> Floats:
        return self._score_answers(self.answers[members])

    def _fold_in(self, new_history: History) -> Floats:
        if new_history.attributes is None:
            return self.fallback_scores
        return self._score_answers(new_history.attributes.matrix)

    def _score_answers(self, answers: csr_array) -> Floats:
        """Score recipes by the neighbours' likes, together with those of `damping` average members."""
        return (self._neighbours(answers) @ self.likes).toarray() + self.damping * self.fallback_scores / len(
            self.placed
        )
