"""A segment holds what the index knows of a set of recipes, as arrays with one row for each recipe."""

from dataclasses import dataclass

import numpy as np

from recommender.engine.content import ContentModel, Vectors
from recommender.engine.inverted_index import InvertedIndex
from recommender.engine.texts import Texts
from recommender.engine.weighted_index import WeightedIndex
from recommender.index.lexicon_snapshot import LexiconSnapshot


@dataclass(frozen=True, eq=False)
class IndexSegment:
    """A segment holds recipes as arrays, in the order of their ids.

    reading.py says which columns, terms and texts there are.
    """

    columns: dict[str, np.ndarray]
    terms: dict[str, InvertedIndex]
    texts: dict[str, Texts]
    confidences: WeightedIndex  # of the facts, weak guesses included
    vectors: Vectors

    @property
    def size(self) -> int:
        return len(self.columns["id"])


@dataclass(frozen=True, eq=False)
class BaseIndex:
    """A rebuild makes this: a segment of all public recipes, the model fitted on it, and the lexicon that read them."""

    segment: IndexSegment
    model: ContentModel
    lexicon_snapshot: LexiconSnapshot
    learned_cues: np.ndarray  # See learned_cues.py.
