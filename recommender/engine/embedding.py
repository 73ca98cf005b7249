"""Learn a small dense vector for each recipe, which captures what its ingredients and steps suggest it is called.

Bodies and titles are mapped linearly into one space, and the maps are trained so that a body picks its own title out
of a batch, and a title its body (the symmetric InfoNCE loss, by Adagrad). Only the map of bodies is kept, so a
recipe's vector does not depend on its title.
"""

import numpy as np
from scipy.sparse import csr_array

# These were chosen with benchmarks/similarity.py.
DIMENSIONS = 96
EPOCHS = 5
BATCH = 512
LEARNING_RATE = 0.03
TEMPERATURE = 0.07
DROPOUT = 0.4  # This share of a body's terms is dropped, anew in every batch.
LANDMARKS = 2000  # Crowding is measured against this many recipes.
NEAREST = 5

MOST_EXAMPLES = 60_000  # This bounds the time that training takes.
FEWEST_EXAMPLES = 30  # With fewer, the map stays a random projection, which roughly preserves cosines.
_BLOCK = 256  # This many rows are compared with the landmarks at a time, which fits the processor's cache.


def learn_projection(bodies: csr_array, titles: csr_array, random: np.random.Generator) -> np.ndarray:
    """Return the map from body features to vectors, learnt from the rows that have both a body and a title."""
    body_map, title_map = _Tower(bodies.shape[1], random), _Tower(titles.shape[1], random)
    examples = np.flatnonzero((np.diff(bodies.indptr) > 0) & (np.diff(titles.indptr) > 0))
    for _ in range(EPOCHS if len(examples) >= FEWEST_EXAMPLES else 0):
        drawn = random.permutation(examples)[:MOST_EXAMPLES]
        for batch in np.array_split(drawn, -(-len(drawn) // BATCH)):
            body, title = body_map.forward(_thinned(bodies[batch], random)), title_map.forward(titles[batch])
            error = _loss_gradient(body @ title.T)
            body_map.backward(error @ title)
            title_map.backward(error.T @ body)
    return body_map.weights


def embed(bodies: csr_array, projection: np.ndarray) -> np.ndarray:
    vectors = bodies @ projection
    return vectors / _lengths(vectors)


def choose_landmarks(vectors: np.ndarray, random: np.random.Generator) -> np.ndarray:
    return vectors[random.permutation(len(vectors))[:LANDMARKS]]


def crowding(vectors: np.ndarray, landmarks: np.ndarray) -> np.ndarray:
    """Return each vector's mean cosine with its nearest landmarks, which is high for a recipe near everything."""
    found = np.zeros(len(vectors), np.float32)
    if len(landmarks) < FEWEST_EXAMPLES:
        return found
    for start in range(0, len(vectors), _BLOCK):
        cosines = vectors[start : start + _BLOCK] @ landmarks.T
        cosines[cosines > 0.999] = 0  # This is the recipe itself, or a copy.
        cosines.partition(-NEAREST, axis=1)
        found[start : start + _BLOCK] = cosines[:, -NEAREST:].mean(axis=1)
    return found


class _Tower:
    """A tower of the two-tower model maps sparse rows linearly to unit vectors.

    It learns from the gradient at those vectors.
    """

    def __init__(self, features: int, random: np.random.Generator) -> None:
        self.weights = 0.05 * random.standard_normal((features, DIMENSIONS), np.float32)
        self._squares = np.full(features, 1e-8, np.float32)

    def forward(self, rows: csr_array) -> np.ndarray:
        is_used = np.bincount(rows.indices, minlength=rows.shape[1]) > 0
        self._used, columns = np.flatnonzero(is_used), (is_used.cumsum() - 1)[rows.indices]
        self._rows = csr_array((rows.data, columns, rows.indptr), shape=(rows.shape[0], len(self._used)))
        vectors = rows @ self.weights
        self._lengths = _lengths(vectors)
        self._vectors = vectors / self._lengths
        return self._vectors

    def backward(self, gradient: np.ndarray) -> None:
        along = np.einsum("ij,ij->i", self._vectors, gradient)[:, None]
        change = self._rows.T @ ((gradient - self._vectors * along) / self._lengths)
        self._squares[self._used] += np.einsum("ij,ij->i", change, change) / DIMENSIONS
        change *= (LEARNING_RATE / np.sqrt(self._squares[self._used]))[:, None]
        self.weights[self._used] -= change


def _loss_gradient(cosines: np.ndarray) -> np.ndarray:
    """Return the loss's gradient at the cosines of each body with each title, which it overwrites."""
    cosines /= TEMPERATURE
    odds = np.exp(cosines, out=cosines)
    error = odds / odds.sum(axis=1, keepdims=True)
    odds /= odds.sum(axis=0)
    error += odds
    error[np.diag_indices_from(error)] -= 2
    return error


def _thinned(rows: csr_array, random: np.random.Generator) -> csr_array:
    rows.data *= random.random(rows.nnz) > DROPOUT
    rows.eliminate_zeros()
    return rows


def _lengths(vectors: np.ndarray) -> np.ndarray:
    return np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None] + np.float32(1e-9)
