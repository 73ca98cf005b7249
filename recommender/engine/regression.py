"""Fit a Bayesian linear regression by Gibbs sampling, which learns how much each group of features matters."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from recommender.engine.history import Floats

Groups = Sequence[csr_array | Floats]

# Before any data, every variance is believed to be about this, as firmly as if so many values had shown it.
# These were chosen on parts of MovieLens's first training fold and of foodcom's training data.
PRIOR_VARIANCE = 0.02
PRIOR_COUNT = 2


class Regression:
    """The model is targets = Σ groups[g] @ weights[g] + noise, for `width` columns of targets at once.

    The columns within a group must be orthogonal, so that its weights can be drawn independently of each other.
    """

    def __init__(self, groups: Groups, width: int) -> None:
        self.groups = groups
        self.squares = [group * group for group in groups]
        self.weights: list[Floats] = [np.zeros((group.shape[1], width)) for group in groups]
        self.fitted: Floats = np.zeros((groups[0].shape[0], width))
        self.precision: Floats = np.full(width, 1 / PRIOR_VARIANCE)  # This is the precision of the noise.
        self.weight_precisions = [self.precision] * len(groups)

    def draw(self, targets: Floats, rng: np.random.Generator, trust: Floats | float = 1) -> None:
        """Sample the weights and precisions once. `trust` is a column of row weights that keeps groups orthogonal."""
        left, trust = targets - self.fitted, np.broadcast_to(trust, (len(targets), 1))
        for number, group in enumerate(self.groups):
            old, evidence = self.weights[number], self.precision * (self.squares[number].T @ trust)
            precision = evidence + self.weight_precisions[number]
            mean = (self.precision * (group.T @ (trust * left)) + evidence * old) / precision
            self.weights[number] = perturb(mean, precision, rng)
            self.weight_precisions[number] = _draw_precision(self.weights[number], rng)
            left -= group @ (self.weights[number] - old)
        self.fitted, self.precision = targets - left, _draw_precision(np.sqrt(trust) * left, rng)


def weighted_sum(groups: Groups, weights: list[Floats]) -> Floats:
    return np.sum([group @ part for group, part in zip(groups, weights, strict=True)], axis=0)


def perturb(mean: Floats, precision: Floats, rng: np.random.Generator) -> Floats:
    """Return a draw from independent Gaussians."""
    return mean + rng.standard_normal(mean.shape) / np.sqrt(precision)


def _draw_precision(values: Floats, rng: np.random.Generator) -> Floats:
    """Draw the precision of each column, given that the column is Gaussian around zero."""
    return rng.gamma((PRIOR_COUNT + len(values)) / 2, 2 / (PRIOR_COUNT * PRIOR_VARIANCE + (values**2).sum(axis=0)))
