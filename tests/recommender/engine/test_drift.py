"""Test the features that describe time."""

import numpy as np

from recommender.engine.drift import Drift
from recommender.engine.history import History


def test_only_days_and_seasons_with_ratings_have_a_feature_and_an_unknown_day_has_none():
    drift = Drift.of(History.of([0, 0, 0], [0, 1, 2], [5, 4, 3], [0, 730, None]))
    zeros = np.zeros(4, int)
    away, day, season = drift.features(zeros, zeros, np.array([0.5, 69, 730, np.nan]))
    np.testing.assert_allclose(away.toarray().ravel(), [-1, -((296 / 365) ** 0.4), 1, 0], atol=1e-3)
    assert day.toarray().tolist() == [[1, 0], [0, 0], [0, 1], [0, 0]]
    assert season.toarray().tolist() == [[1, 0], [1, 0], [0, 0], [0, 0]]
