"""Make varied lists, in which each place goes to the best candidate after penalties for repeating those above.

This is maximal marginal relevance (Carbonell and Goldstein 1998), with a penalty for each label that is repeated.
"""

import numpy as np
from scipy.sparse import csr_array

from recommender.engine.history import Floats, Rows

# In log-odds, for each candidate above. Chosen on allrecipes's training split and by reading suggestions.
NEAR = 0.25  # A cosine below this is no repeat.
NEAR_PENALTY = 1.0  # This is subtracted for each unit of cosine above NEAR.


def capped(groups: Rows, most: int) -> Rows:
    """Return the places of the first `most` entries of each group, in order. Entries of a negative group all stay."""
    order = np.argsort(groups, kind="stable")
    ranked = groups[order]
    return np.sort(order[(np.arange(len(groups)) - ranked.searchsorted(ranked) < most) | (ranked < 0)])


def varied(scores: Floats, vectors: csr_array, labels: Rows, penalties: Floats, count: int) -> dict[int, float]:
    """Return the places of `count` candidates, with their scores after the penalties.

    `labels` has a row for each penalty and a column for each candidate; a negative label is none.
    """
    worth, labelled, chosen = scores.astype(np.float32), labels >= 0, {}
    for _ in range(min(count, len(scores))):
        best = int(worth.argmax())
        chosen[best], worth[best] = float(worth[best]), -np.inf
        worth -= penalties @ ((labels == labels[:, best, None]) & labelled)
        worth -= NEAR_PENALTY * np.maximum(vectors @ _dense_row(vectors, best) - NEAR, 0)
    return chosen


def _dense_row(matrix: csr_array, row: int) -> Floats:
    """Return one row as a dense vector, at a tenth of the cost of indexing the matrix."""
    span, dense = slice(matrix.indptr[row], matrix.indptr[row + 1]), np.zeros(matrix.shape[1], np.float32)
    dense[matrix.indices[span]] = matrix.data[span]
    return dense


def gumbel_noise(ids: Rows, seed: int) -> Floats:
    """Return noise that, added to log-odds, makes the maximum a fair draw. It depends only on the id and the seed."""
    mixed = ids.astype(np.uint32) + np.uint32(seed * 0x9E3779B9 % 2**32)
    for shift, multiplier in ((16, 0x85EBCA6B), (13, 0xC2B2AE35)):  # This is the finaliser of MurmurHash3.
        mixed = (mixed ^ (mixed >> shift)) * np.uint32(multiplier)
    return -np.log(-np.log(((mixed >> 9).astype(np.float32) + 0.5) / 2**23))
