"""Treat several sparse matrices as one tall matrix, without copying the large first one."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np
from scipy.sparse import csr_array, vstack

from recommender.engine.history import Floats, Rows


class RowBlocks:
    """This reads CSR matrices with the same columns as one, numbering the rows on from each matrix to the next."""

    def __init__(self, blocks: Sequence[csr_array]) -> None:
        self._blocks = blocks
        self._starts = np.array(list(accumulate((block.shape[0] for block in blocks[:-1]), initial=0)))

    def __matmul__(self, vector: Floats) -> Floats:
        return np.concatenate([block @ vector for block in self._blocks])

    def __getitem__(self, rows: Rows) -> csr_array:
        owners = self._starts.searchsorted(rows, "right") - 1
        if not owners.any():
            return self._blocks[0][rows]
        taken = [self._blocks[owner][rows[owners == owner] - self._starts[owner]] for owner in np.unique(owners)]
        return vstack(taken, format="csr")[np.argsort(np.argsort(owners, kind="stable"))]
