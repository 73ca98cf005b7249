"""This part of the blend is a denoising autoencoder of likes with a multinomial likelihood (Liang and others 2018).

    P(u likes i next) ∝ likes(i) · exp(x(u) · y(i))
    y(i) = own(i) + text(i) · W    less its mean over all likes
    x(u) = gain · Σ strength(u, j) · y(j) / (Σ strength(u, j) + damping)^power

It learns to tell a hidden part of each member's likes from the rest. Unlike the paper's, it is linear, one vector
serves a recipe on both sides, and text has a share in that vector, so that a recipe which few or none have cooked is
placed too. The score is how much likelier than usual the member is to like the recipe, in log-odds:

    score(u, i) = linear_share · x(u) · y(i) + ln density(u, i)    for the best-known recipes; see density.py
    score(u, i) = x(u) · y(i)    for the rest
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
from scipy.sparse import csr_array, eye_array, hstack

from recommender.engine.history import Floats, History, Rows
from recommender.engine.models.base import Model
from recommender.engine.models.density import log_density, usual_kernel

# Learning costs the same on any large site, as it sees only so many recipes, and so many members at a step.
MOST_RECIPES = 5000
BATCH = 500
BEST_KNOWN = 2000  # The density is estimated at this many recipes. More bring no gain.
START_SPREAD = 0.01
RATE, MOMENTUM, SMOOTHING = 0.1, 0.9, 0.98  # These are Adam's step size and its two decay rates.


@dataclass
class Multinomial(Model):
    # These were chosen on parts of allrecipes's training split.
    size: int = 32
    own_penalty: float = 50
    text_penalty: float = 60
    damping: float = 10
    power: float = 0.75
    gain: float = 2.8
    hidden: float = 0.3  # This share of the likes is hidden at each step.
    steps: int = 100
    linear_share: float = 0.5

    def _fit(self, history: History, rng: np.random.Generator) -> None:
        self.likes, counts = _strengths(history), self.fallback_scores
        self.factors = np.zeros((self.recipe_count, self.size), np.float32)
        known = np.argsort(-counts, kind="stable")[: min(MOST_RECIPES, np.count_nonzero(counts))]
        self.best_known, self.usual = known[:BEST_KNOWN], np.zeros(0, np.float32)
        if not len(known):
            return
        text = history.whole_text
        text = text[:, np.unique(text[known].indices)]
        own = eye_array(len(known), dtype=np.float32, format="csr") * self.own_penalty**-0.5
        features = hstack([own, text[known] * self.text_penalty**-0.5], format="csr")
        likes, shares = self.likes[:, known], counts[known] / counts[known].sum()
        weights = self._learn(features, shares, likes[np.diff(likes.indptr) > 0], rng)
        self.factors = text @ (weights[len(known) :] * self.text_penalty**-0.5)
        self.factors[known] = features @ weights
        self.factors -= shares @ self.factors[known]
        self.usual = usual_kernel(self.factors, counts, self.best_known)

    def _score(self, members: Rows) -> Floats:
        return self._lift(self.likes[members])

    def _fold_in(self, new_history: History) -> Floats:
        return self._lift(_strengths(new_history))

    def _lift(self, likes: csr_array) -> Floats:
        scores, best = (self._scales(likes) * (likes @ self.factors)) @ self.factors.T, self.best_known
        density = log_density(self.factors, self.fallback_scores, best, self.usual, likes)
        scores[:, best] = self.linear_share * scores[:, best] + density
        return scores

    def _scales(self, likes: csr_array) -> Floats:
        return self.gain / (likes.sum(axis=1)[:, None] + self.damping) ** self.power

    def _learn(self, features: csr_array, shares: Floats, likes: csr_array, rng: np.random.Generator) -> Floats:
        """Return the weights' mean over all but the first quarter of Adam's steps. Their prior is N(0, 1)."""
        weights = START_SPREAD * rng.standard_normal((features.shape[1], self.size), np.float32)
        velocity, energy, total = np.zeros((3, *weights.shape), np.float32)
        for step, batch in enumerate(islice(_batches(likes, rng), self.steps), start=1):
            shown = batch.copy()
            shown.data *= rng.random(batch.nnz) >= self.hidden
            slope = features.T @ self._gradient(features @ weights, shares, shown, (batch - shown).sign())
            slope = slope * (likes.shape[0] / batch.shape[0] / self.hidden) + weights
            velocity += (1 - MOMENTUM) * (slope - velocity)
            energy += (1 - SMOOTHING) * (slope**2 - energy)
            rate = RATE * (1 - SMOOTHING**step) ** 0.5 / (1 - MOMENTUM**step)
            weights -= rate * velocity / (np.sqrt(energy) + 1e-6)
            if step > self.steps // 4:
                total += weights
        return total / (self.steps - self.steps // 4)

    def _gradient(self, factors: Floats, shares: Floats, shown: csr_array, hidden: csr_array) -> Floats:
        """Return the gradient of -ln P(hidden likes | shown likes) with respect to the recipes' factors."""
        scales, factors = self._scales(shown), factors - shares @ factors
        members = scales * (shown @ factors)
        odds = members @ factors.T
        odds = np.exp(odds - odds.max(axis=1, keepdims=True), out=odds)
        odds *= shares
        odds[shown.nonzero()] = 0
        odds *= (hidden.sum(axis=1) / (odds.sum(axis=1) + 1e-30))[:, None]
        odds[hidden.nonzero()] -= 1
        slope = odds.T @ members + shown.T @ (scales * (odds @ factors))
        return slope - np.outer(shares, slope.sum(axis=0))


def _batches(likes: csr_array, rng: np.random.Generator) -> Iterator[csr_array]:
    """Yield batches of members without end. Each has a turn before any has another, which steadies the steps."""
    while True:
        for members in np.array_split(rng.permutation(likes.shape[0]), -(-likes.shape[0] // BATCH)):
            yield likes[members]


def _strengths(history: History) -> csr_array:
    return history.liked.matrix(history.liked.strengths)
