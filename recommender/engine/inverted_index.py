"""An inverted index records which terms each row holds, and which rows hold each term."""

import math
from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, count
from typing import Self

import numpy as np
from scipy.sparse import csc_array, csr_array, vstack


def positions(vocabulary: np.ndarray, terms: Sequence[str]) -> np.ndarray:
    """Return where each term stands in a sorted vocabulary, or -1."""
    if not len(vocabulary) or not len(terms):
        return np.full(len(terms), -1)
    # Terms are cut to the vocabulary's width for the search, or numpy would copy the vocabulary to theirs.
    found = vocabulary.searchsorted(np.array(terms, vocabulary.dtype))
    return np.where(vocabulary.take(found, mode="clip") == np.array(terms, object), found, -1)


@dataclass(frozen=True)
class Ragged:
    """A ragged array holds lists of numbers, of unequal lengths, laid end to end."""

    starts: np.ndarray
    items: np.ndarray

    @classmethod
    def of_columns(cls, matrix: csc_array) -> Self:
        """Return the rows that each column has entries in. They take two bytes each where they fit."""
        fits = matrix.shape[0] <= np.iinfo(np.uint16).max
        return cls(matrix.indptr, matrix.indices.astype(np.uint16) if fits else matrix.indices)

    def __getitem__(self, number: int) -> np.ndarray:
        return self.items[self.starts[number] : self.starts[number + 1]].astype(np.intp)

    def __len__(self) -> int:
        return len(self.starts) - 1

    @property
    def lengths(self) -> np.ndarray:
        return np.diff(self.starts)


@dataclass(frozen=True)
class Counts:
    """This matrix says how often each row holds each term of a sorted vocabulary."""

    vocabulary: np.ndarray
    matrix: csr_array

    @classmethod
    def of(cls, rows: Iterable[Iterable[str]], longest: float = math.inf) -> Self:
        """Count the terms of each row, apart from those of more than `longest` characters."""
        numbers: dict[str, int] = defaultdict(count().__next__)
        columns, starts = array("i"), array("i", [0])
        for terms in rows:
            columns.extend(map(numbers.__getitem__, terms))
            starts.append(len(columns))
        vocabulary = sorted(term for term in numbers if len(term) <= longest)
        ranks = np.full(len(numbers), -1, np.int32)
        ranks[[numbers[term] for term in vocabulary]] = range(len(vocabulary))
        ones = np.ones(len(columns), np.float32)
        matrix = _known_entries(ones, ranks[np.asarray(columns)], np.asarray(starts), len(vocabulary))
        matrix.sum_duplicates()
        return cls(np.array(vocabulary, str), matrix.copy())  # The copy frees the memory that the repeats took.

    @classmethod
    def of_weights(cls, rows: Sequence[Mapping[str, float]]) -> Self:
        """Return the matrix that holds each row's given weight for each of its terms, in place of a count."""
        vocabulary = sorted(set().union(*rows))
        places = {term: place for place, term in enumerate(vocabulary)}
        columns = np.fromiter(map(places.__getitem__, chain.from_iterable(rows)), np.int32)
        weights = np.fromiter(chain.from_iterable(row.values() for row in rows), np.float32)
        starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
        return cls(np.array(vocabulary, str), csr_array((weights, columns, starts), shape=(len(rows), len(places))))

    @classmethod
    def stack(cls, parts: Sequence["Counts"]) -> Self:
        """Return the rows of all parts, over one vocabulary."""
        vocabulary = np.unique(np.concatenate([part.vocabulary for part in parts]))
        return cls(vocabulary, vstack([part.over(vocabulary) for part in parts], format="csr"))

    def take(self, rows: np.ndarray) -> Self:
        """Return the counts of some rows, over only the terms that they hold."""
        matrix = self.matrix[rows]
        used, columns = np.unique(matrix.indices, return_inverse=True)
        entries = (matrix.data, columns.astype(np.int32), matrix.indptr)
        return type(self)(self.vocabulary[used], csr_array(entries, shape=(len(rows), len(used))))

    def within(self, vocabulary: np.ndarray) -> csr_array:
        """Return the counts in the columns of a sorted vocabulary, without the terms that it lacks."""
        columns = positions(vocabulary, self.vocabulary.tolist()).astype(np.int32)[self.matrix.indices]
        return _known_entries(self.matrix.data, columns, self.matrix.indptr, len(vocabulary))

    def over(self, vocabulary: np.ndarray) -> csr_array:
        """Return the same counts in the columns of a sorted vocabulary that includes this one."""
        columns = vocabulary.searchsorted(self.vocabulary).astype(np.int32)[self.matrix.indices]
        shape = (self.matrix.shape[0], len(vocabulary))
        return csr_array((self.matrix.data, columns, self.matrix.indptr), shape=shape)


def _known_entries(values: np.ndarray, columns: np.ndarray, starts: np.ndarray, width: int) -> csr_array:
    """Return the CSR matrix of these arrays, without the entries whose column is -1."""
    known = columns >= 0
    starts = np.append(0, known).cumsum(dtype=np.int32)[starts]
    return csr_array((values[known], columns[known], starts), shape=(len(starts) - 1, width))


@dataclass(frozen=True)
class InvertedIndex:
    """This holds the terms of each row and the rows of each term, both in ascending order."""

    vocabulary: np.ndarray
    by_row: Ragged
    by_term: Ragged

    @classmethod
    def of(cls, counts: Counts) -> Self:
        matrix = counts.matrix
        return cls(counts.vocabulary, Ragged(matrix.indptr, matrix.indices), Ragged.of_columns(matrix.tocsc()))

    def terms_of(self, row: int) -> list[str]:
        return self.vocabulary[self.by_row[row]].tolist()

    def rows_of(self, terms: Sequence[str]) -> list[np.ndarray]:
        """Return for each term the rows that hold it."""
        nothing = np.empty(0, np.intp)
        return [self.by_term[found] if found >= 0 else nothing for found in positions(self.vocabulary, terms).tolist()]

    def counts(self) -> Counts:
        """Return the terms of each row as a matrix of ones."""
        entries = (np.ones(len(self.by_row.items), np.float32), self.by_row.items, self.by_row.starts)
        return Counts(self.vocabulary, csr_array(entries, shape=(len(self.by_row), len(self.vocabulary))))
