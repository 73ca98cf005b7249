"""This module holds what the nearest-neighbour models share.

With s the similarity of a neighbour (a member or a recipe) and b the bias baseline,

    r̂(u, i) = b(u, i) + Σ s · (r - b) / (Σ s + damping)    over the neighbours' ratings
    score(u, i) = Σ s                                        over the neighbours' likes

Ranking by likes also works on a history without stars, and does not promote a recipe for one lone five.
"""

from abc import abstractmethod
from typing import ClassVar

import numpy as np
from scipy.sparse import csr_array, vstack

from recommender.engine.biases import SWEEPS, Biases
from recommender.engine.blocks import blocks, pick_pairs
from recommender.engine.history import Floats, History, Rows
from recommender.engine.models.base import Model
from recommender.engine.tfidf import unit_rows

POPULARITY_WEIGHT = 1e-6  # This only breaks ties, as for a member without neighbours.


class NeighbourModel(Model):
    damping: float
    sweeps: ClassVar[int] = SWEEPS  # The baseline is fitted with this many sweeps.

    def predict(self, members: Rows, recipes: Rows, days: Floats | None = None) -> Floats | None:
        if self.biases is None:
            return None
        known = self._knows(members, recipes)
        ratings = self.biases.predict(members, recipes)
        ratings[known] += pick_pairs(self._deviations, members[known], recipes[known], self.recipe_count)
        return ratings.clip(self.levels[0], self.levels[-1])

    def _fit_fallback(self, history: History) -> None:
        super()._fit_fallback(history)
        rated = history.rated
        self.levels, self.likes = history.levels, likes_of(history)
        self.biases = Biases.of(rated, self.sweeps) if len(rated) else None
        self.residuals = rated.matrix(self.biases.residuals(rated) if self.biases else 0)
        self.residuals.eliminate_zeros()  # A row of zeros, as when every rating is five, has no direction.

    def _deviations(self, members: Rows) -> Floats:
        totals, weights = self._rating_sums(members)
        return totals.toarray() / (weights.toarray() + self.damping)

    @abstractmethod
    def _rating_sums(self, members: Rows) -> tuple[csr_array, csr_array]:
        """Return Σ s · (r - b) and Σ s, each as members by recipes."""

    def _ranking(self, votes: csr_array) -> Floats:
        return votes.toarray() + POPULARITY_WEIGHT * self.fallback_scores


def likes_of(history: History) -> csr_array:
    return history.liked.matrix(history.liked.strengths)


def presence(matrix: csr_array) -> csr_array:
    """Return a matrix with a 1 for every stored entry."""
    return csr_array((np.ones_like(matrix.data), matrix.indices, matrix.indptr), matrix.shape)


def nearest(queries: csr_array, others: csr_array, size: int, shrinkage: float) -> csr_array:
    """Return each query row's `size` most similar other rows, by cosine · n / (n + shrinkage) for n shared columns."""
    columns = unit_rows(others).T.tocsr()
    present = presence(columns)
    parts = [present[:0]]  # With this empty part, no queries give no rows.
    for block in blocks(queries.shape[0], others.shape[0]):
        trust = presence(queries[block]) @ present
        trust.data /= trust.data + shrinkage
        parts.append(strongest((unit_rows(queries[block]) @ columns) * trust, size))
    return csr_array(vstack(parts, format="csr"))


def strongest(similarities: csr_array, size: int) -> csr_array:
    """Drop, in place, all but the `size` highest positive entries of each row."""
    for row in np.flatnonzero(np.diff(similarities.indptr) > size):
        values = similarities.data[similarities.indptr[row] : similarities.indptr[row + 1]]
        values[np.argpartition(values, -size)[:-size]] = 0
    similarities.data[similarities.data < 0] = 0
    similarities.eliminate_zeros()
    return similarities
