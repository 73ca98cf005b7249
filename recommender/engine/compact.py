"""Store a sparse matrix of values from 0 to 1 in half of scipy's memory, since web workers map these arrays."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csc_array, csr_array

from recommender.engine.spans import gather, spans_between

STEP = np.float32(1 / np.iinfo(np.uint16).max)
BLOCK = 100_000  # About this many entries are unpacked at a time, which keeps them in the processor's cache.


def in_steps(matrix: csr_array) -> csr_array:
    steps = np.rint(matrix.data / STEP).astype(np.uint16)
    return csr_array((steps, matrix.indices, matrix.indptr), shape=matrix.shape)


@dataclass(frozen=True)
class Compact:
    """This CSR matrix keeps column numbers in two bytes where they fit, and values as whole multiples of STEP."""

    starts: np.ndarray
    columns: np.ndarray
    steps: np.ndarray

    @classmethod
    def of(cls, matrix: csr_array) -> Self:
        """Return the compact form of a matrix that `in_steps` has quantised."""
        narrow = matrix.shape[1] <= np.iinfo(np.uint16).max
        return cls(matrix.indptr, matrix.indices.astype(np.uint16) if narrow else matrix.indices, matrix.data)

    def __getitem__(self, row: int) -> tuple[np.ndarray, np.ndarray]:
        """Return a row's columns and values."""
        span = slice(self.starts[row], self.starts[row + 1])
        return self.columns[span].astype(np.intp), self.steps[span] * STEP

    def weighted_sum(self, rows: np.ndarray, weights: np.ndarray, width: int) -> np.ndarray:
        """Return the sum of some rows, each times its weight, as a dense vector."""
        starts, ends, total = self.starts[rows], self.starts[rows + 1], np.zeros(width, np.float32)
        blocks = np.cumsum(ends - starts) // BLOCK
        edges = np.flatnonzero(np.diff(blocks, prepend=-1, append=-1)).tolist()
        for block in map(slice, edges, edges[1:]):
            total += self._as_columns(starts[block], ends[block], width) @ (weights[block] * STEP)
        return total

    def _as_columns(self, starts: np.ndarray, ends: np.ndarray, width: int) -> csc_array:
        """Return the rows that lie between these starts and ends as the columns of a matrix of steps."""
        spans = spans_between(starts, ends)
        columns, steps = gather(self.columns, spans).astype(np.int32), gather(self.steps, spans).astype(np.float32)
        bounds = np.append(0, ends - starts).cumsum(dtype=np.int32)
        return csc_array((steps, columns, bounds), shape=(width, len(spans)))
