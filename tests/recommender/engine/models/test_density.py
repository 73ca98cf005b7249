"""Test the kernel density of a member's likes."""

import numpy as np
import pytest
from scipy.sparse import csr_array

from recommender.engine import blocks
from recommender.engine.models import density
from recommender.engine.models.density import log_density, usual_kernel


def scores(factors, counts, likes, recipes=None):
    factors, counts = np.array(factors, np.float32), np.array(counts, np.float32)
    recipes = np.arange(len(counts)) if recipes is None else np.array(recipes)
    usual = usual_kernel(factors, counts, recipes)
    return log_density(factors, counts, recipes, usual, csr_array(np.array(likes, np.float32)))


@pytest.mark.parametrize("cells", [1, 100])
def test_the_density_by_hand_in_blocks_of_any_size(monkeypatch, cells):
    """The kernel is 4 between the first two recipes and otherwise 1, so its means are 2, 2 and 1. A vote is 1/2."""
    for name, value in {"SHARPNESS": 2 * np.log(2), "RARITY": 0.5, "DAMPING": 0.5, "SHORT": 0}.items():
        monkeypatch.setattr(density, name, value)
    monkeypatch.setattr(blocks, "BLOCK_CELLS", cells)
    found = scores([[1, 0], [2, 0], [0, 1]], [3, 3, 3], [[1, 0, 0], [2, 0, 1]])
    np.testing.assert_allclose(np.exp(found), [[3 / 4, 3 / 2, 1], [5 / 8, 11 / 8, 1]], rtol=1e-5)


def test_a_member_with_two_tastes_is_offered_each_rather_than_their_mean():
    factors = [[1, 0], [0, 1], [1, 0], [0, 1], [1, 1], [1, 1]]
    first, second, between = scores(factors, [5] * 6, [[1, 1, 0, 0, 0, 0]])[0, 2:5]
    assert min(first, second) > 0 > between


def test_a_like_counts_even_where_the_density_is_not_estimated():
    near, far = scores([[1, 0], [0, 1], [1, 0]], [5, 5, 0], [[0, 0, 1]], recipes=[0, 1])[0]
    assert near > 0 >= far


def test_neither_a_member_without_likes_nor_factors_that_learnt_nothing_move_a_score():
    assert not scores([[1, 0], [1, 1]], [2, 1], [[0, 0]]).any()
    np.testing.assert_allclose(scores([[1e-3, 0], [1e-3, 0], [0, 0]], [2, 1, 1], [[1, 0, 0]]), 0, atol=1e-4)
