"""Compute TF-IDF weights and unit vectors, and how much a term says about a dish."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

FEWEST_FOR_BOUNDS = 20  # In a smaller catalogue, the bounds would leave next to no term.

# These were chosen with benchmarks/similarity.py.
TITLE_SHRINKAGE = 20  # This many recipes are added to a term's count, which shrinks a rare term's salience.
REPETITION_WEIGHT = 0.002


@dataclass(frozen=True)
class Bounds:
    """A term counts when at least `fewest` recipes hold it, and at most the share `most` of them."""

    fewest: int = 2
    most: float = 0.7

    def admit(self, frequencies: np.ndarray, size: int) -> np.ndarray:
        if size < FEWEST_FOR_BOUNDS:
            return frequencies > 0
        return (frequencies >= max(self.fewest, 1)) & (frequencies <= self.most * size)


def document_frequencies(counts: csr_array) -> np.ndarray:
    return np.bincount(counts.indices, minlength=counts.shape[1])


def idf(frequencies: np.ndarray, size: int) -> np.ndarray:
    """Return the smoothed inverse document frequency, 1 + ln((1 + size) / (1 + df))."""
    return 1 + np.log((1 + size) / (1 + frequencies))


def salience(bodies: csr_array, titles: csr_array) -> np.ndarray:
    """Return how often each term of a recipe's body also stands in its title: often for 排骨, seldom for 锅.

    Where titles say nothing, what remains is that a dish's own terms are rare, and repeated where they do appear.
    """
    frequencies = document_frequencies(bodies)
    in_title = document_frequencies(bodies.multiply(titles).tocsr()) / (frequencies + TITLE_SHRINKAGE)
    repeated = (document_frequencies(bodies >= 2) + 0.5) / (frequencies + 5)
    return in_title + REPETITION_WEIGHT * (repeated * idf(frequencies, bodies.shape[0])) ** 2


def weigh(counts: csr_array, weights: np.ndarray, unseen: np.ndarray | float = 0) -> csr_array:
    """Return unit rows of (1 + ln tf) × weight. A count below 1, as from a weak synonym, stays as it is."""
    damped = np.minimum(counts.data, 1) + np.log(np.maximum(counts.data, 1))
    weighed = csr_array((damped * weights[counts.indices], counts.indices, counts.indptr), shape=counts.shape)
    return unit_rows(weighed, unseen)


def unit_rows(matrix: csr_array, unseen: np.ndarray | float = 0) -> csr_array:
    """Scale rows to unit length. `unseen` is the squared length of each row outside the matrix's columns."""
    lengths = np.sqrt(matrix.power(2).sum(axis=1) + unseen)
    values = matrix.data / np.repeat(lengths, np.diff(matrix.indptr))
    return csr_array((values.astype(np.float32), matrix.indices, matrix.indptr), shape=matrix.shape)


def without_faint(vectors: csr_array, faintest: float) -> csr_array:
    """Drop the entries below `faintest` times their row's largest, and scale the rows to unit length again."""
    if not faintest or not vectors.nnz:
        return vectors
    floors = np.repeat(faintest * vectors.max(axis=1).toarray(), np.diff(vectors.indptr))
    kept = vectors.copy()
    kept.data[kept.data < floors] = 0
    kept.eliminate_zeros()
    return unit_rows(kept)
