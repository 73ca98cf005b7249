"""Select the best rows from a catalogue's scores."""

import numpy as np


def best_rows(scores: np.ndarray, mask: np.ndarray, count: int) -> np.ndarray:
    """Return the `count` rows of the mask with the highest scores, best first. Equal scores go by row."""
    rows = np.flatnonzero(mask)
    if 0 < count < len(rows):
        candidates = scores[rows]
        rows = rows[candidates >= np.partition(candidates, -count)[-count]]
    return rows[np.argsort(-scores[rows], kind="stable")[:count]]
