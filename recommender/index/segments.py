"""What the index knows of a run of recipes, as arrays with one row a recipe."""

from dataclasses import dataclass

import numpy as np

from recommender.engine.content import ContentModel, Vectors
from recommender.engine.inverted_index import InvertedIndex
from recommender.engine.texts import Texts
from recommender.index.lexicon_snapshot import LexiconSnapshot


@dataclass(frozen=True)
class IndexSegment:
    """reading.py says which columns, terms and texts there are."""

    columns: dict[str, np.ndarray]
    terms: dict[str, InvertedIndex]
    texts: dict[str, Texts]
    vectors: Vectors

    @property
    def size(self) -> int:
        return len(self.columns["id"])


@dataclass(frozen=True)
class BaseIndex:
    """The contents of a generation: all recipes in the order of their ids, and what they were read with."""

    segment: IndexSegment
    model: ContentModel
    lexicon_snapshot: LexiconSnapshot


@dataclass(frozen=True)
class Overlay:
    """The changes since a generation."""

    segment: IndexSegment | None = None  # recipes added or changed, as they are now
    removed: tuple[int, ...] = ()
    unread: tuple[int, ...] = ()  # changed in bulk, and left to the next rebuild
