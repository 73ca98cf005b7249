"""Naive Bayes treats ratings as unordered categories (Aggarwal 2016, "Recommender Systems").

    P(r(u, j) = v) ∝ P(r(j) = v) · Π P(r(k) = r(u, k) | r(j) = v)    over the recipes k that u rated

Both are shares of the members who rated the recipes concerned, with Laplace smoothing alpha. The counts of pairs are
taken from the ratings when asked for, so nothing quadratic is kept.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from recommender.engine.blocks import blocks, pick_pairs, uneven_blocks
from recommender.engine.history import Floats, History, Rows
from recommender.engine.levels import one_hot
from recommender.engine.metrics import Trial, rating_figures
from recommender.engine.models.base import RatingModel
from recommender.engine.splits import hold_out, sample_members

LEAST_ALPHA = 1e-100  # This stands in for 0, so that logarithms stay finite and 0/0 is an even share.
ALPHAS = (1, 5, 20)  # A larger one tempers the product of many factors, but flattens a skewed prior.
VALIDATION_MEMBERS = 100


@dataclass
class NaiveBayes(RatingModel):
    alpha: float | None = None  # With None, the best of ALPHAS is chosen on a held-out part of the history.
    likeliest: bool = False  # If set, the likeliest rating is predicted instead of the posterior mean.

    def bytes_needed(self, history: History) -> int:
        """Count a few tables of recipes by ratings, which are large only where ratings are finely graded."""
        return 64 * len(history.recipes) * len(history.levels)

    def _fit(self, history: History, rng: np.random.Generator) -> None:
        self.votes = one_hot(history.rated, self.levels)
        self.counts = self.votes.sum(axis=0, dtype=float).reshape(-1, len(self.levels))
        self.smoothing = _best_alpha(history.rated, rng) if self.alpha is None else max(self.alpha, LEAST_ALPHA)

    def _predict(self, members: Rows, recipes: Rows, days: Floats) -> Floats:
        return pick_pairs(self._score, members, recipes, self.votes.shape[1])

    def _score(self, members: Rows) -> Floats:
        return self._ratings(self.votes[members])

    def _fold_in(self, new_history: History) -> Floats:
        return self._ratings(one_hot(new_history.rated, self.levels))

    def log_scores(self, votes: csr_array) -> Floats:
        """Return the logarithm of prior times likelihood, as members by recipes by ratings."""
        alpha, counts, values = self.smoothing, self.counts, len(self.levels)
        prior = np.log(counts + alpha) - np.log(counts.sum(axis=1, keepdims=True) + alpha * values)
        agreeing = self._log_counts(votes, self.votes, alpha)
        comparable = self._log_counts(self._whatever_value(votes), self._whatever_value(self.votes), alpha * values)
        return prior + (agreeing - comparable).reshape(-1, *counts.shape)

    def _ratings(self, votes: csr_array) -> Floats:
        """Return the predicted ratings. A recipe that nobody rated gets the mean, not the middle of the scale."""
        ratings = np.vstack([self._decide(self.log_scores(votes[block])) for block in blocks(*votes.shape)])
        return np.where(self.counts.any(axis=1), ratings, self.biases.mean)

    def _decide(self, scores: Floats) -> Floats:
        if self.likeliest:
            return self.levels[scores.argmax(axis=2)]
        odds = np.exp(scores - scores.max(axis=2, keepdims=True))
        return odds @ self.levels / odds.sum(axis=2)

    def _log_counts(self, asked: csr_array, given: csr_array, alpha: float) -> Floats:
        """Return Σ log(alpha + members who share a column with the asker and also cast a vote), over the asker's
        columns.

        This is n·log(alpha) + Σ log(1 + count / alpha), which is zero wherever the count is, and so stays sparse.
        """
        sums = np.outer(asked.sum(axis=1, dtype=float), np.full(self.votes.shape[1], np.log(alpha)))
        columns, voters = np.unique(asked.indices), given.T.tocsr()
        reach = (voters[columns] @ np.diff(self.votes.indptr)).clip(max=self.votes.shape[1])
        for block in uneven_blocks(columns, reach):
            counts = (voters[block] @ self.votes).astype(float)
            counts.data = np.log1p(counts.data / alpha)
            sums += (asked[:, block] @ counts).toarray()
        return sums

    def _whatever_value(self, votes: csr_array) -> csr_array:
        shape = votes.shape[0], self.recipe_count
        return csr_array((votes.data, votes.indices // len(self.levels), votes.indptr), shape)


def _best_alpha(rated: History, rng: np.random.Generator) -> float:
    kept, held = hold_out(rated, rng)
    trial = Trial.of(kept, sample_members(held, rng, VALIDATION_MEMBERS))
    return min(ALPHAS, key=lambda alpha: rating_figures(NaiveBayes(alpha).fit(kept), trial).get("rmse", 0))
