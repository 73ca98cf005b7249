"""Gather many short stretches of an array into one."""

from collections.abc import Iterable

import numpy as np


def spans_between(starts: np.ndarray, ends: np.ndarray) -> list[slice]:
    return list(map(slice, starts.tolist(), ends.tolist()))


def gather(array: np.ndarray, spans: Iterable[slice]) -> np.ndarray:
    """Return the spans of a flat array end to end. `np.concatenate` would take longer to make their views."""
    return np.frombuffer(b"".join(map(array.data.__getitem__, spans)), array.dtype)
