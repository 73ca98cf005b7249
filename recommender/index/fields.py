"""One field of a catalogue, across its generation and its overlay."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from recommender.engine.inverted_index import Counts, InvertedIndex
from recommender.engine.texts import Texts


class TermField:
    """A set of terms in each row. Masks and counts may include rows that are no longer live."""

    def __init__(self, parts: Sequence[InvertedIndex], live: np.ndarray) -> None:
        self._parts, self._live = parts, live
        self._split = len(parts[0].by_row)

    def of(self, row: int) -> list[str]:
        """The terms of one row, sorted."""
        return self._parts[0].terms_of(row) if row < self._split else self._parts[1].terms_of(row - self._split)

    def rows(self, term: str) -> np.ndarray:
        return self.rows_of_each([term])[0]

    def rows_of_each(self, terms: Iterable[str]) -> list[np.ndarray]:
        terms = list(terms)
        found = self._parts[0].rows_of(terms)
        for added in self._parts[1:]:
            pairs = zip(found, added.rows_of(terms), strict=True)
            found = [np.concatenate([old, new + self._split]) if len(new) else old for old, new in pairs]
        return found

    def any_of(self, terms: Iterable[str]) -> np.ndarray:
        """A mask of the rows that hold at least one of the terms."""
        mask = np.zeros(len(self._live), bool)
        if found := self.rows_of_each(terms):
            mask[np.concatenate(found)] = True
        return mask

    def total(self, weights: Mapping[str, float]) -> np.ndarray:
        """For each row, the summed weights of the terms that it holds."""
        totals = np.zeros(len(self._live), np.float32)
        for rows, weight in zip(self.rows_of_each(weights), weights.values(), strict=True):
            totals[rows] += weight
        return totals

    @cached_property
    def sizes(self) -> np.ndarray:
        """How many terms each row holds."""
        return np.concatenate([part.by_row.lengths for part in self._parts])

    @cached_property
    def frequencies(self) -> dict[str, int]:
        """How many live rows hold each term, commonest first."""
        found: Counter[str] = Counter()
        for part, live in zip(self._parts, np.split(self._live, [self._split]), strict=False):
            held = part.by_row.items[np.repeat(live, part.by_row.lengths)]
            counts = np.bincount(held, minlength=len(part.vocabulary))
            found.update(dict(zip(part.vocabulary.tolist(), counts.tolist(), strict=True)))
        return dict((+found).most_common())

    @property
    def vocabulary(self) -> np.ndarray:
        """All terms, sorted: the columns of `matrix`."""
        return self._counts.vocabulary

    @property
    def matrix(self) -> csr_array:
        """Rows × vocabulary, with a one where the row holds the term."""
        return self._counts.matrix

    @cached_property
    def _counts(self) -> Counts:
        return self.counts()

    def counts(self) -> Counts:
        """`vocabulary` and `matrix`, made anew: for a caller that needs them only once."""
        parts = [part.counts() for part in self._parts]
        return Counts.stack(parts) if len(parts) > 1 else parts[0]


class TextField:
    """One normalised text in each row."""

    def __init__(self, parts: Sequence[Texts]) -> None:
        self._parts = parts
        self._split = len(parts[0].edges) - 1

    def __getitem__(self, row: int) -> str:
        return self._parts[0][row] if row < self._split else self._parts[1][row - self._split]

    def rows(self, part: str, *, start: bool = False, end: bool = False) -> np.ndarray:
        """The rows whose text holds `part`: anywhere, or at its start, at its end, or both."""
        segments = zip(self._parts, (0, self._split), strict=False)
        return np.concatenate([texts.find(part, start=start, end=end) + first for texts, first in segments])

    def holding(self, part: str, *, start: bool = False, end: bool = False) -> np.ndarray:
        """`rows` as a mask."""
        mask = np.zeros(len(self.lengths), bool)
        mask[self.rows(part, start=start, end=end)] = True
        return mask

    @property
    def codes(self) -> np.ndarray:
        return self.joined.codes

    @cached_property
    def joined(self) -> Texts:
        """All rows' code units in one array, for searches of another kind."""
        return Texts.stack(self._parts) if len(self._parts) > 1 else self._parts[0]

    @cached_property
    def lengths(self) -> np.ndarray:
        return np.concatenate([texts.lengths for texts in self._parts])
