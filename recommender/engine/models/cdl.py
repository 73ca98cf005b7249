"""Collaborative deep learning scores p(u)·q(i), where q(i) = encoder(text of i) + an offset.

It follows Wang, Wang and Yeung 2015, "Collaborative deep learning for recommender systems". Weighted factorisation
draws q towards the encoder, and a denoising autoencoder learns to give back both the text and q, in turns. It has one
hidden layer instead of a stack, and q is a linear reading of that layer instead of the layer itself.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from scipy.sparse import csr_array

from recommender.engine.blocks import blocks
from recommender.engine.factors import solve_rows, solver_bytes
from recommender.engine.history import Floats, History, Rows
from recommender.engine.models.base import Model, Prerequisite

if TYPE_CHECKING:
    from sklearn.neural_network import MLPRegressor

LEAST_EXAMPLES = 5000  # The autoencoder sees this many in a sweep, so a small catalogue is repeated.


@dataclass
class CDL(Model):
    prerequisites = (Prerequisite.HISTORY, Prerequisite.TEXT)

    # These were chosen on a part of allrecipes's training data. The two penalties are multiples of the likes' greatest
    # singular value, because fixed ones would wipe out the factors of a small site.
    rank: int = 32
    confidence: float = 5.0  # This is added for a liked recipe, to the 1 of any other.
    member_penalty: float = 0.7
    text_pull: float = 1.7
    words: int = 1000  # Only this many of the commonest words are used.
    hidden_units: int = 64
    corruption: float = 0.3
    rate: float = 0.003
    sweeps: int = 8

    def bytes_needed(self, history: History) -> int:
        return solver_bytes(history.liked, self.rank)

    def _fit(self, history: History, rng: np.random.Generator) -> None:
        from sklearn.neural_network import MLPRegressor
        from sklearn.utils.extmath import randomized_svd

        assert history.text is not None
        text = history.text[:, np.argsort(-np.bincount(history.text.indices))[: self.words]]
        seed, likes = rng.integers(2**31), self._confidences(history)
        network = MLPRegressor(hidden_layer_sizes=[self.hidden_units], learning_rate_init=self.rate, random_state=seed)
        self.scale = float(randomized_svd(likes / self.confidence, 1, random_state=seed)[1][0]) or 1.0
        self.members: Floats = rng.standard_normal((self.member_count, self.rank), np.float32)
        self._factorise(likes, encoded=0)
        for _ in range(self.sweeps):
            self._factorise(likes, self._encode(network, text, np.flatnonzero(history.recipe_counts), rng))

    def _factorise(self, likes: csr_array, encoded: Floats | float) -> None:
        self.recipes = _solve(likes.T.tocsr(), self.members, self.scale * self.text_pull, encoded)
        self.members = self._solve_members(likes)

    def _solve_members(self, likes: csr_array) -> Floats:
        return _solve(likes, self.recipes, self.scale * self.member_penalty)

    def _encode(self, network: "MLPRegressor", text: csr_array, tried: Rows, rng: np.random.Generator) -> Floats:
        """Train on the recipes that somebody tried, then read every recipe's vector from its text."""
        # Scaled by this length, q weighs as much as the text.
        length = np.linalg.norm(self.recipes[tried], axis=1).mean() or 1
        order = rng.permutation(np.resize(tried, max(len(tried), LEAST_EXAMPLES)))
        for block in blocks(len(order), self.words):
            clean, vectors = text[order[block]], self.recipes[order[block]] / length
            noisy = clean.copy()
            noisy.data *= (rng.random(noisy.nnz) > self.corruption) / (1 - self.corruption)
            network.partial_fit(noisy, np.hstack([vectors, clean.toarray()]))
        outputs = (network.predict(text[block]) for block in blocks(self.recipe_count, self.words))
        return np.vstack([length * output[:, : self.rank] for output in outputs])

    def _confidences(self, history: History) -> csr_array:
        return history.liked.matrix(self.confidence * history.liked.strengths)

    def _score(self, members: Rows) -> Floats:
        return self.members[members] @ self.recipes.T

    def _fold_in(self, new_history: History) -> Floats:
        return self._solve_members(self._confidences(new_history)) @ self.recipes.T


def _solve(confidences: csr_array, others: Floats, penalty: float, prior: Floats | float = 0) -> Floats:
    """Solve weighted least squares towards 1 for a liked pair and 0 for every other pair."""
    right = (confidences + confidences.sign()) @ others + penalty * prior
    return solve_rows(confidences, others, right, penalty, shared=others.T @ others)
