"""Present one field of several segments as if they were one."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from itertools import accumulate

import numpy as np
from scipy.sparse import csr_array

from recommender.engine.inverted_index import Counts, InvertedIndex, positions
from recommender.engine.texts import Texts

RECENT_SEARCHES = 16  # A field keeps this many results, since one query looks for the same words several times.


class SegmentRows:
    """This translates the rows of a catalogue into those of its segments, which have the given sizes."""

    def __init__(self, sizes: Iterable[int]) -> None:
        *self.starts, self.size = accumulate(sizes, initial=0)

    def locate(self, row: int) -> tuple[int, int]:
        """Return the number of the segment that holds a row, and the row's number within that segment."""
        number = len(self.starts) - 1
        while row < self.starts[number]:
            number -= 1
        return number, row - self.starts[number]


class TermField:
    """This field holds a set of terms for each row. Masks and matrices may include rows that are no longer live."""

    def __init__(self, parts: Sequence[InvertedIndex], live: np.ndarray) -> None:
        self._parts, self._live = parts, live
        self._rows = SegmentRows(len(part.by_row) for part in parts)

    def of(self, row: int) -> list[str]:
        """Return the terms of one row, sorted."""
        number, within = self._rows.locate(row)
        return self._parts[number].terms_of(within)

    def rows(self, term: str) -> np.ndarray:
        return self.rows_of_each([term])[0]

    def rows_of_each(self, terms: Iterable[str]) -> list[np.ndarray]:
        terms = list(terms)
        found = self._parts[0].rows_of(terms)
        for added, start in zip(self._parts[1:], self._rows.starts[1:], strict=True):
            pairs = zip(found, added.rows_of(terms), strict=True)
            found = [np.concatenate([old, new + start]) if len(new) else old for old, new in pairs]
        return found

    def any_of(self, terms: Iterable[str]) -> np.ndarray:
        """Return a mask of the rows that hold at least one of the terms."""
        mask = np.zeros(len(self._live), bool)
        if found := self.rows_of_each(terms):
            mask[np.concatenate(found)] = True
        return mask

    def total(self, weights: Mapping[str, float]) -> np.ndarray:
        """Return for each row the summed weights of the terms that it holds."""
        found = self.rows_of_each(weights)
        rows, each = np.concatenate([np.empty(0, np.intp), *found]), np.fromiter(weights.values(), float)
        return np.bincount(rows, each.repeat(list(map(len, found))), len(self._live)).astype(np.float32)

    @cached_property
    def sizes(self) -> np.ndarray:
        """Return how many terms each row holds."""
        return np.concatenate([part.by_row.lengths for part in self._parts])

    @cached_property
    def firsts(self) -> np.ndarray:
        """Return for each row the place in `vocabulary` of its first term, or -1 if it has none."""
        matrix = self.counts().matrix
        return np.where(self.sizes, np.append(matrix.indices, -1)[matrix.indptr[:-1]], -1)

    @cached_property
    def frequencies(self) -> dict[str, int]:
        """Return how many live rows hold each term, commonest first."""
        vocabulary, columns = self._merged
        counts = np.zeros(len(vocabulary), int)
        for part, places in zip(self._parts, columns, strict=True):
            counts[places] += part.by_term.lengths
        for number, within in map(self._rows.locate, np.flatnonzero(~self._live).tolist()):
            counts[columns[number][self._parts[number].by_row[within]]] -= 1
        order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        return dict(zip(vocabulary[order].tolist(), counts[order].tolist(), strict=True))

    @property
    def vocabulary(self) -> np.ndarray:
        """Return the terms that are the columns of `counts`: the first segment's, then those that others add."""
        return self._merged[0]

    def counts(self) -> Counts:
        """Return a matrix of rows by `vocabulary`, with a one where the row holds the term. It is not cached."""
        first, *added = self._parts
        if not added:
            return first.counts()
        vocabulary, (_, *columns) = self._merged
        renumbered = [places[part.by_row.items] for part, places in zip(added, columns, strict=True)]
        indices = np.concatenate([first.by_row.items, *renumbered], dtype=np.int32)
        entries = (np.ones(len(indices), np.float32), indices, np.append(0, self.sizes).cumsum(dtype=np.int32))
        return Counts(vocabulary, csr_array(entries, shape=(self._rows.size, len(vocabulary))))

    @cached_property
    def _merged(self) -> tuple[np.ndarray, list[np.ndarray]]:
        """Return the vocabulary, and for each segment the places of its terms in it."""
        known, added = self._parts[0].vocabulary, dict[str, int]()
        columns = [np.arange(len(known))]
        for part in self._parts[1:]:
            terms = part.vocabulary.tolist()
            places = positions(known, terms)
            for new in np.flatnonzero(places < 0).tolist():
                places[new] = added.setdefault(terms[new], len(known) + len(added))
            columns.append(places)
        return np.append(known, list(added)) if added else known, columns


class TextField:
    """This field holds one normalised text for each row."""

    def __init__(self, parts: Sequence[Texts]) -> None:
        self._parts = parts
        self._rows = SegmentRows(len(part.edges) - 1 for part in parts)
        self._find = lru_cache(RECENT_SEARCHES)(partial(_find, parts, self._rows.starts))

    def __getitem__(self, row: int) -> str:
        number, within = self._rows.locate(row)
        return self._parts[number][within]

    def at(self, rows: np.ndarray) -> list[str]:
        """Return the texts of several rows. Those of the first segment, which are nearly all, are read together."""
        is_first = rows < len(self._parts[0].edges) - 1
        texts = self._parts[0].at(rows[is_first])
        for place in np.flatnonzero(~is_first).tolist():
            texts.insert(place, self[rows[place]])
        return texts

    def rows(self, part: str, *, start: bool = False, end: bool = False) -> np.ndarray:
        """Return the rows whose text holds `part`: anywhere, or at its start, at its end, or both."""
        return self._find(part, start, end)

    def holding(self, part: str, *, start: bool = False, end: bool = False) -> np.ndarray:
        """Return the result of `rows` as a mask."""
        mask = np.zeros(self._rows.size, bool)
        mask[self.rows(part, start=start, end=end)] = True
        return mask

    @cached_property
    def joined(self) -> Texts:
        """Return the texts of all rows in one array, for a caller that searches them in its own way."""
        return Texts.stack(self._parts) if len(self._parts) > 1 else self._parts[0]

    @cached_property
    def lengths(self) -> np.ndarray:
        return np.concatenate([texts.lengths for texts in self._parts])


def _find(segments: Sequence[Texts], firsts: Sequence[int], part: str, start: bool, end: bool) -> np.ndarray:
    pairs = zip(segments, firsts, strict=True)
    rows = np.concatenate([texts.find(part, start=start, end=end) + first for texts, first in pairs])
    rows.flags.writeable = False
    return rows
