"""Fit weights for several signals from the candidates that people chose, by McFadden's conditional logit.

    P(u chooses i) ∝ exp(Σ weight(s) · signal(s, u, i))

A Gaussian prior keeps each weight near its default until the choices say otherwise.
"""

from typing import NamedTuple

import numpy as np

from recommender.engine.history import Floats, Mask


class Prior(NamedTuple):
    default: float
    spread: float
    least: float = 0


def fit_weights(signals: Floats, chosen: Mask, offered: Mask, priors: list[Prior]) -> Floats:
    """Return the weights. `signals` is members by candidates by signals, and the masks are members by candidates."""
    from scipy.optimize import minimize
    from scipy.special import logsumexp

    defaults, spreads, least = np.array(priors).T
    counts, chosen_sums = chosen.sum(axis=1), signals[chosen].sum(axis=0, dtype=float)

    def loss_and_slope(weights: Floats) -> tuple[float, Floats]:
        scores = np.where(offered, signals @ weights, -np.inf)
        totals, strays = logsumexp(scores, axis=1), (weights - defaults) / spreads
        expected = np.tensordot(np.exp(scores - totals[:, None]) * counts[:, None], signals, 2)
        return counts @ totals - chosen_sums @ weights + strays @ strays / 2, expected - chosen_sums + strays / spreads

    return minimize(loss_and_slope, defaults, jac=True, bounds=[(low, None) for low in least]).x
