"""Content similarity is a weighted sum of cosines, one for each signal, less a penalty for being near everything.

    score(a, b) = Σ weight(s) · cos(a[s], b[s]) + weight(kind) · cos(kind(a), kind(b)) - weight(crowding) · crowding(b)

The signals' unit vectors stand side by side in one sparse matrix, and the weights are applied to the query. So one
sparse product scores every recipe, and a change of weights needs no rebuild.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array, hstack, vstack

from recommender.engine import embedding
from recommender.engine.compact import Compact, in_steps
from recommender.engine.inverted_index import Counts, positions
from recommender.engine.signals import SIGNALS, Features, Signal
from recommender.engine.tfidf import Bounds, document_frequencies, idf, salience, weigh, without_faint

KIND, CROWDING = "kind", "crowding"
PARTS = (*(signal.name for signal in SIGNALS), KIND, CROWDING)  # These are the parts of a score, in order.
LONGEST_PROFILE = 250  # A query made of several recipes keeps this many features, which bounds its cost.
FOODS_IN_NAME = 0.25  # Main foods stand in where titles say nothing. benchmarks/similarity.py chose this.
BLOCK = 10_000  # This many rows are weighted at a time, which bounds the temporary arrays.
SEED = 0


class Vector(NamedTuple):
    """A vector holds one recipe's sparse features, its embedding (`kind`), and its nearness to all (`crowding`)."""

    columns: np.ndarray
    values: np.ndarray
    kind: np.ndarray
    crowding: float


@dataclass(frozen=True)
class Vectors:
    """This holds the vectors of many recipes, both by row and by feature."""

    by_row: Compact
    by_feature: Compact
    kinds: np.ndarray
    crowding: np.ndarray

    @classmethod
    def of(cls, blocks: dict[str, csr_array], kinds: np.ndarray, crowding: np.ndarray) -> Self:
        """Join the signals' blocks, which `in_steps` has quantised. This empties `blocks`, to free their memory."""
        matrix = hstack([blocks.pop(signal.name) for signal in SIGNALS], format="csr")
        return cls(Compact.of(matrix), Compact.of(matrix.T.tocsr()), kinds, crowding)

    def __getitem__(self, row: int) -> Vector:
        return Vector(*self.by_row[row], self.kinds[row], self.crowding[row])

    def scores(self, query: Vector) -> np.ndarray:
        """Return the product of a query from `ContentModel.query` with every row."""
        scores = self.by_feature.weighted_sum(query.columns, query.values, width=len(self.kinds))
        if query.kind.any():
            scores += np.maximum(self.kinds @ query.kind, 0)
        return scores + query.crowding * self.crowding


@dataclass(frozen=True)
class Weighting:
    """A weighting holds the features that one signal keeps, sorted, and the weight of each."""

    features: np.ndarray
    weights: np.ndarray

    @classmethod
    def fit(cls, signal: Signal, counts: Counts, features: Features, bounds: Bounds) -> Self:
        frequencies, size = document_frequencies(counts.matrix), counts.matrix.shape[0]
        weights = idf(frequencies, size) ** signal.idf_power
        if signal.salience_power:
            weights *= salience(counts.matrix, features.of(("title",), signal.spread).matrix) ** signal.salience_power
        kept = bounds.admit(frequencies, size)
        return cls(np.array(counts.vocabulary[kept].tolist(), str), weights[kept].astype(np.float32))

    def apply(self, signal: Signal, counts: Counts) -> csr_array:
        columns = positions(self.features, counts.vocabulary.tolist()).astype(np.int32)
        starts = range(0, counts.matrix.shape[0] or 1, BLOCK)
        return vstack([self._weigh(signal, counts.matrix[at : at + BLOCK], columns) for at in starts], format="csr")

    def _weigh(self, signal: Signal, counts: csr_array, columns: np.ndarray) -> csr_array:
        known = counts[:, np.flatnonzero(columns >= 0)]
        shape = (known.shape[0], len(self.features))
        own = csr_array((known.data, columns[columns >= 0][known.indices], known.indptr), shape=shape)
        rare = np.diff(counts.indptr) - np.diff(own.indptr) if signal.counts_rare else 0
        return without_faint(weigh(own, self.weights, rare * self.weights.max(initial=0) ** 2), signal.faintest)


@dataclass(frozen=True)
class ContentModel:
    """This model gives any recipe its vector, by term weights and an embedding that are learnt from a catalogue."""

    weightings: dict[str, Weighting]
    projection: np.ndarray
    landmarks: np.ndarray

    def vectors(self, features: Features) -> Vectors:
        """Return the vectors of recipes that the model was not fitted on."""
        blocks = {s.name: self.weightings[s.name].apply(s, features.of(s.sources, s.spread)) for s in SIGNALS}
        kinds = embedding.embed(blocks["key-words"], self.projection)
        steps = {name: in_steps(block) for name, block in blocks.items()}
        return Vectors.of(steps, kinds, embedding.crowding(kinds, self.landmarks))

    def query(self, recipes: Sequence[Vector], amounts: Sequence[float], weights: Mapping[str, float]) -> Vector:
        """Return the sum of some recipes' vectors, in the given amounts, with the parts' weights applied."""
        scale = _scale(weights)
        columns, merged = np.unique(np.concatenate([recipe.columns for recipe in recipes]), return_inverse=True)
        pairs = list(zip(recipes, amounts, strict=True))
        values = np.bincount(merged, np.concatenate([amount * recipe.values for recipe, amount in pairs]))
        values = (values * scale[self._signal_of[columns]]).astype(np.float32)
        kept = np.flatnonzero(values)
        if len(recipes) > 1:
            kept = kept[np.argsort(-np.abs(values[kept]))[:LONGEST_PROFILE]]
        kind = (scale[-2] * np.asarray(amounts, np.float32)) @ np.array([recipe.kind for recipe in recipes])
        return Vector(columns[kept], values[kept], kind, -float(scale[-1] * sum(amounts)))

    def shares(self, query: Vector, recipe: Vector) -> dict[str, float]:
        """Return what each part adds to a recipe's score."""
        columns, ours, theirs = np.intersect1d(query.columns, recipe.columns, assume_unique=True, return_indices=True)
        sparse = np.bincount(self._signal_of[columns], query.values[ours] * recipe.values[theirs], len(SIGNALS))
        shares = [*sparse, max(query.kind @ recipe.kind, 0), query.crowding * recipe.crowding]
        return dict(zip(PARTS, map(float, shares), strict=True))

    @cached_property
    def _signal_of(self) -> np.ndarray:
        """Return for each column the number of its signal."""
        widths = [len(self.weightings[signal.name].features) for signal in SIGNALS]
        return np.repeat(np.arange(len(SIGNALS), dtype=np.uint8), widths)


class ContentFitter:
    """A fitter makes the model of a catalogue. It takes the features in parts, as they become known.

    The first part must hold the titles, ingredients and steps. Fitting those is nearly all of the work.
    """

    def __init__(self, features: Features, bounds: Bounds) -> None:
        self._bounds, random = bounds, np.random.default_rng(SEED)
        self._weightings: dict[str, Weighting] = {}
        blocks = self._fit_signals(features)
        names = hstack([blocks["title-characters"], FOODS_IN_NAME * blocks["main-foods"]], format="csr")
        self._projection = embedding.learn_projection(blocks["key-words"], names, random)
        self._kinds = embedding.embed(blocks["key-words"], self._projection)
        self._landmarks = embedding.choose_landmarks(self._kinds, random)
        self._crowding = embedding.crowding(self._kinds, self._landmarks)
        self._blocks = {name: in_steps(block) for name, block in blocks.items()}

    def add(self, features: Features) -> None:
        """Fit the signals of further sources of the same recipes."""
        self._blocks |= {name: in_steps(block) for name, block in self._fit_signals(features).items()}

    def finish(self) -> tuple[ContentModel, Vectors]:
        """Return the model and the catalogue's vectors, once every signal has been fitted."""
        weightings = {signal.name: self._weightings[signal.name] for signal in SIGNALS}
        model = ContentModel(weightings, self._projection, self._landmarks)
        return model, Vectors.of(self._blocks, self._kinds, self._crowding)

    def _fit_signals(self, features: Features) -> dict[str, csr_array]:
        blocks = {}
        for signal in features.signals:
            counts = features.of(signal.sources, signal.spread)
            self._weightings[signal.name] = Weighting.fit(signal, counts, features, self._bounds)
            blocks[signal.name] = self._weightings[signal.name].apply(signal, counts)
        return blocks


def _scale(weights: Mapping[str, float]) -> np.ndarray:
    """Return the weights in the order of PARTS, scaled so that no score exceeds 1."""
    scale = np.array([weights.get(part, 0) for part in PARTS], np.float32)
    return scale / (scale[:-1].sum() or 1)
