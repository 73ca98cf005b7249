"""Lay one text for each row end to end in an array, so that a substring is found in all of them at once."""

import codecs
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from recommender.engine.spans import gather, spans_between

EDGE = "\0"  # This stands before and after every text.
_CODEC = codecs.lookup("utf-16-le")
_WINDOW = 1 << 20  # Comparing this many code units at a time keeps the result in the processor's cache.


@dataclass(frozen=True)
class Texts:
    codes: np.ndarray
    edges: np.ndarray

    @classmethod
    def of(cls, texts: Sequence[str]) -> Self:
        return cls._from_codes(_encode(EDGE.join(["", *(text.replace(EDGE, " ") for text in texts), ""])))

    @classmethod
    def stack(cls, parts: Sequence["Texts"]) -> Self:
        return cls._from_codes(np.concatenate([_encode(EDGE), *(part.codes[1:] for part in parts)]))

    @classmethod
    def _from_codes(cls, codes: np.ndarray) -> Self:
        return cls(codes, np.flatnonzero(codes == ord(EDGE)))

    def __getitem__(self, row: int) -> str:
        return _decode(self.codes[self.edges.item(row) + 1 : self.edges.item(row + 1)])

    def at(self, rows: np.ndarray) -> list[str]:
        """Return the texts of several rows. Decoding them together is quicker than one by one."""
        return _decode(gather(self.codes, spans_between(self.edges[rows], self.edges[rows + 1]))).split(EDGE)[1:]

    def take(self, rows: np.ndarray) -> Self:
        return self.of(self.at(rows))

    @property
    def lengths(self) -> np.ndarray:
        return np.diff(self.edges) - 1

    def find(self, part: str, *, start: bool = False, end: bool = False) -> np.ndarray:
        """Return the rows whose text holds `part`: anywhere, or at its start, at its end, or both."""
        if not part or EDGE in part:
            return np.empty(0, np.intp)
        wanted = _encode(EDGE * start + part + EDGE * end)
        searched = self.codes[: max(0, len(self.codes) - len(wanted) + 1)]
        windows = range(0, len(searched) or 1, _WINDOW)
        places = np.concatenate([np.flatnonzero(searched[at : at + _WINDOW] == wanted[0]) + at for at in windows])
        for offset in range(1, len(wanted)):
            places = places[self.codes[places + offset] == wanted[offset]]
        rows = self.edges.searchsorted(places, "right") - 1
        is_first = np.ones(len(rows), bool)
        is_first[1:] = rows[1:] != rows[:-1]
        return rows[is_first]


def _encode(text: str) -> np.ndarray:
    return np.frombuffer(_CODEC.encode(text, "surrogatepass")[0], "<u2")


def _decode(codes: np.ndarray) -> str:
    return _CODEC.decode(codes.tobytes(), "surrogatepass")[0]
