"""This is a restricted Boltzmann machine with softmax units over the observed ratings.

P(h(j) = 1 | v) = sigmoid(c(j) + Σ v(i, k) W(i, k, j)) and P(v(i) = k | h) ∝ exp(b(i, k) + Σ h(j) W(i, k, j)); r̂ is
the expected level after one mean-field step. Salakhutdinov, Mnih and Hinton 2007, "Restricted Boltzmann machines
for collaborative filtering". The plain machine, neither conditional nor factored, trained by one-step contrastive
divergence throughout; b stays at each recipe's observed spread of ratings.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit, softmax

from recommender.engine.history import Floats, History, Rows
from recommender.engine.levels import level_shares, one_hot
from recommender.engine.models.base import RatingModel

BATCHES = 10  # An epoch has this many batches.
MOMENTUM = 0.9
START_SPREAD = 0.01


@dataclass
class RBM(RatingModel):
    # These were chosen on parts of MovieLens's first training fold and of foodcom's training data.
    hidden_units: int = 64
    rate: float = 0.05
    decay: float = 0.015
    epochs: int = 60

    def bytes_needed(self, history: History) -> int:
        rows = 6 * len(history.recipes) + len(history.rated) // BATCHES
        return 4 * rows * len(history.levels) * self.hidden_units

    def _fit(self, history: History, rng: np.random.Generator) -> None:
        votes, raters = one_hot(history.rated, self.levels), np.flatnonzero(history.rated.member_counts)
        self.visible_biases = np.log(level_shares(votes, self.levels))
        self.hidden_biases = np.zeros(self.hidden_units, np.float32)
        self.weights = START_SPREAD * rng.standard_normal((votes.shape[1], self.hidden_units), np.float32)
        velocity = np.zeros_like(self.weights)
        for _ in range(self.epochs):
            for batch in np.array_split(rng.permutation(raters), min(BATCHES, len(raters))):
                for_weights, for_biases = self._contrast(votes[batch], rng)
                velocity = MOMENTUM * velocity + self.rate * (for_weights - self.decay * self.weights)
                self.weights += velocity
                self.hidden_biases += self.rate * for_biases
        self.hidden = self._hidden(votes)

    def _contrast(self, votes: csr_array, rng: np.random.Generator) -> tuple[Floats, Floats]:
        """Return the gradients of W and c: the members' ratings, less the machine's reconstruction of them."""
        hidden = self._hidden(votes)
        states = (rng.random(hidden.shape) < hidden).astype(np.float32)
        recipes = votes.indices // len(self.levels)
        chances = self._probabilities(np.repeat(states, np.diff(votes.indptr), axis=0), recipes)
        drawn = (chances.cumsum(axis=1)[:, :-1] < rng.random((len(recipes), 1))).sum(axis=1)
        dreams = csr_array((votes.data, recipes * len(self.levels) + drawn, votes.indptr), votes.shape)
        dreamt = self._hidden(dreams)
        return (votes.T @ hidden - dreams.T @ dreamt) / len(hidden), (hidden - dreamt).mean(axis=0)

    def _hidden(self, votes: csr_array) -> Floats:
        return expit(self.hidden_biases + votes @ self.weights)

    def _probabilities(self, hidden: Floats, recipes: Rows) -> Floats:
        """Return the probability of each level, for pairs of a hidden state and a recipe."""
        weights = self.weights.reshape(self.recipe_count, -1, self.hidden_units)[recipes]
        return softmax(self.visible_biases[recipes] + np.einsum("nkh,nh->nk", weights, hidden), axis=1)

    def _expected(self, hidden: Floats) -> Floats:
        inputs = (hidden @ self.weights.T).reshape(len(hidden), *self.visible_biases.shape)
        return softmax(self.visible_biases + inputs, axis=2) @ self.levels

    def _predict(self, members: Rows, recipes: Rows, days: Floats) -> Floats:
        return self._probabilities(self.hidden[members], recipes) @ self.levels

    def _score(self, members: Rows) -> Floats:
        return self._expected(self.hidden[members])

    def _fold_in(self, new_history: History) -> Floats:
        return self._expected(self._hidden(one_hot(new_history.rated, self.levels)))
