"""Test the Gibbs sampler for linear weights."""

import numpy as np
import pytest

from recommender.engine.regression import Regression


def test_the_draws_find_the_weights_and_the_noise_and_mute_a_useless_group():
    rng = np.random.default_rng(0)
    useful, useless = np.eye(3)[rng.integers(3, size=3000)], np.eye(300)[rng.integers(300, size=3000)]
    targets = useful @ [[1.0], [-2.0], [0.5]] + rng.normal(0, 0.5, (3000, 1))
    regression, draws = Regression([useful, useless], width=1), []
    for _ in range(200):
        regression.draw(targets, rng)
        draws.append(np.concatenate(regression.weights).ravel())
    means = np.mean(draws[50:], axis=0)
    assert means[:3] == pytest.approx([1, -2, 0.5], abs=0.05)
    assert means[3:].std() < 0.5 / np.sqrt(10) / 2  # That is half of least squares' error.
    assert regression.precision == pytest.approx([4], rel=0.1)
