"""Test ratings as categories."""

import numpy as np

from recommender.engine.history import History
from recommender.engine.levels import level_shares, one_hot

LEVELS = np.array([2.0, 5.0])


def test_a_rating_counts_as_its_nearest_level():
    votes = one_hot(History.of([0, 0, 1], [0, 1, 1], [1, 4, 3]), LEVELS)
    assert votes.toarray().tolist() == [[1, 0, 0, 1], [0, 0, 1, 0]]


def test_a_recipes_shares_are_drawn_towards_everyones():
    votes = one_hot(History.of([0, 1, 2, 0], [0, 0, 0, 1], [5, 5, 5, 2]), LEVELS)
    np.testing.assert_allclose(level_shares(votes, LEVELS), [[1.25 / 8, 6.75 / 8], [2.25 / 6, 3.75 / 6]])
