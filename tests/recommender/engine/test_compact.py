"""A compact matrix sums its rows as the dense one does, however they fall into blocks."""

import numpy as np
import pytest
from scipy.sparse import csr_array

from recommender.engine import compact
from recommender.engine.compact import Compact, in_steps


@pytest.mark.parametrize("block", [1, 7, 1000])
@pytest.mark.parametrize("rows", [[], [3], [0, 5, 3, 1, 2]])
def test_a_weighted_sum_equals_the_dense_product(monkeypatch, block, rows):
    monkeypatch.setattr(compact, "BLOCK", block)
    random = np.random.default_rng(0)
    dense = random.random((6, 12)) * (random.random((6, 12)) < 0.5)
    dense[3] = 0
    rows, weights = np.array(rows, int), random.normal(size=len(rows)).astype(np.float32)
    found = Compact.of(in_steps(csr_array(dense))).weighted_sum(rows, weights, width=12)
    assert found == pytest.approx(weights @ dense[rows], abs=1e-4)
