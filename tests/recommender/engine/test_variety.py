import numpy as np
import pytest
from scipy.sparse import csr_array

from recommender.engine.variety import NEAR, NEAR_PENALTY, capped, gumbel_noise, varied

APART = csr_array(np.eye(4, dtype=np.float32))


def test_capping_keeps_the_first_of_each_group_and_all_without_one():
    assert capped(np.array([7, 3, 7, -1, 7, 3, -1, -1]), 2).tolist() == [0, 1, 2, 3, 5, 6, 7]


def test_each_repeat_of_a_label_costs_its_penalty_again():
    chosen = varied(np.array([4, 3.9, 3.8, 3]), APART, np.array([[1, 1, 1, -1]]), np.array([0.5]), count=9)
    assert list(chosen) == [0, 1, 3, 2]
    assert list(chosen.values()) == pytest.approx([4, 3.4, 3, 2.8])


def test_a_near_copy_gives_way_to_something_else():
    chosen = varied(np.array([2, 1.9, 1.8]), APART[[0, 0, 1]], np.full((1, 3), -1), np.array([9.0]), count=3)
    assert list(chosen) == [0, 2, 1]
    assert chosen[1] == pytest.approx(1.9 - NEAR_PENALTY * (1 - NEAR))


def test_noise_draws_in_proportion_to_the_odds():
    wins = [(np.log([1, 3]) + gumbel_noise(np.array([1, 2]), seed)).argmax() for seed in range(4000)]
    assert np.mean(wins) == pytest.approx(0.75, abs=0.02)


def test_noise_does_not_depend_on_the_other_recipes():
    assert (
        gumbel_noise(np.array([5, 2**40]), 1)[0]
        == gumbel_noise(np.array([1, 2, 5]), 1)[2]
        != gumbel_noise(np.array([5]), 2)[0]
    )
