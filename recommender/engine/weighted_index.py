"""A weighted index holds, for each term, the rows that have it and a weight from 0 to 1 in each of them."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from recommender.engine.inverted_index import Counts, Ragged, positions


@dataclass(frozen=True)
class WeightedIndex:
    """This inverted index gives each row a weight for each of its terms. `weights` runs parallel to `by_term`."""

    vocabulary: np.ndarray
    by_term: Ragged
    weights: np.ndarray

    @classmethod
    def of(cls, counts: Counts) -> Self:
        by_term = counts.matrix.tocsc()
        return cls(counts.vocabulary, Ragged.of_columns(by_term), by_term.data.astype(np.float16))

    def weights_of(self, term: str, size: int) -> np.ndarray:
        """Return a term's weight in each of `size` rows, which is 0 in a row that lacks it."""
        weights = np.zeros(size, np.float32)
        if (place := positions(self.vocabulary, [term])[0]) >= 0:
            weights[self.by_term[place]] = self.weights[self.by_term.starts[place] : self.by_term.starts[place + 1]]
        return weights
