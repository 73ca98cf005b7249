"""Test the shared least-squares step against scikit-learn's ridge regression and sums done by hand."""

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import Ridge

from recommender.engine import blocks
from recommender.engine.factors import Factors, solve_rows


def test_each_row_is_a_weighted_ridge_regression_whatever_the_block_size(monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_CELLS", 20)
    rng = np.random.default_rng(0)
    design, targets = rng.normal(size=(9, 3)), rng.normal(size=(5, 9))
    weights = rng.random((5, 9)) * (rng.random((5, 9)) < 0.5)
    solved = solve_rows(csr_array(weights), design, (weights * targets) @ design, penalty=2)
    expected = [Ridge(2, fit_intercept=False).fit(design, *row).coef_ for row in zip(targets, weights, strict=True)]
    np.testing.assert_allclose(solved, expected, atol=1e-5)


def test_a_member_is_drawn_towards_the_prior_and_stays_there_without_ratings():
    factors = Factors(3.0, members=np.zeros((2, 2)), recipes=np.array([[0.0, 1.0], [1.0, -1.0]]))
    ratings = csr_array([[5.0, 2.0], [0, 0]])
    solved = factors.solve_members(ratings, penalty=np.array([2.0, 2.0]), prior=np.array([0.0, 1.0]))
    # With 2 and -2 left to explain, the bias is (2 - 2) / (2 + 2) and the factor (2 + 2 + 2·1) / (2 + 2).
    np.testing.assert_allclose(solved.members, [[0, 1.5], [0, 1]])
    np.testing.assert_allclose(solved.score(), [[4.5, 2.5], [4, 3]])
    np.testing.assert_allclose(solved.predict(np.array([0, 1]), np.array([1, 0])), [2.5, 4])


def test_a_trusted_member_counts_for_more():
    factors = Factors(3.0, members=np.zeros((2, 1)), recipes=np.zeros((1, 1)))
    solved = factors.solve_recipes(csr_array([[5.0], [1.0]]), penalty=np.ones(1), trust=np.array([3.0, 1.0]))
    np.testing.assert_allclose(solved.recipes, [[(3 * 2 - 2) / (3 + 1 + 1)]])
