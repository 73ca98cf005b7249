"""Cache what other code derives from a catalogue, so that a change to one recipe does not redo the work for all.

Every save makes a new catalogue, and every household with private recipes has its own. They all share the base
segment, which holds nearly every row. These decorators keep a result with the segment that it was computed from.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import fields, is_dataclass, replace
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

import numpy as np
from scipy.sparse import csr_array, vstack

from recommender.index.catalogue import Catalogue

P = ParamSpec("P")
T = TypeVar("T")
Derivation = Callable[Concatenate[Catalogue, P], T]


def per_generation(compute: Derivation[P, T]) -> Derivation[P, T]:
    """Compute a statistic from the base segment alone, once. Further arguments must be hashable and positional."""

    @wraps(compute)
    def cached(catalogue: Catalogue, *arguments: Hashable) -> T:
        return catalogue.base_part.derive(compute, *arguments)

    return cast(Derivation[P, T], cached)


def per_segment(compute: Derivation[P, T]) -> Derivation[P, T]:
    """Compute a value with one entry for each row, once for each segment, and return the results stacked.

    `compute` gets a catalogue of one segment. It may return whatever `stack_rows` takes.
    """

    def stacked(catalogue: Catalogue, *arguments: Hashable) -> T:
        return stack_rows([part.derive(compute, *arguments) for part in catalogue.parts])

    @wraps(compute)
    def cached(catalogue: Catalogue, *arguments: Hashable) -> T:
        return catalogue.derive(stacked, *arguments)

    return cast(Derivation[P, T], cached)


def per_catalogue(compute: Derivation[P, T]) -> Derivation[P, T]:
    """Compute a value once for each catalogue or part. Every save makes a new catalogue, so keep that work small."""

    @wraps(compute)
    def cached(catalogue: Catalogue, *arguments: Hashable) -> T:
        return catalogue.derive(compute, *arguments)

    return cast(Derivation[P, T], cached)


def stack_rows(values: Sequence[Any]) -> Any:
    """Join arrays or CSR matrices by their rows, also inside dicts and dataclasses.

    Any other value is taken to be the same for all segments, and the first is returned.
    """
    first = values[0]
    if len(values) == 1:
        return first
    if isinstance(first, np.ndarray):
        return np.concatenate(values)
    if isinstance(first, csr_array):
        return vstack(values, format="csr")
    if isinstance(first, Mapping):
        return {key: stack_rows([value[key] for value in values]) for key in first}
    if is_dataclass(first) and not isinstance(first, type):
        return replace(first, **{f.name: stack_rows([getattr(v, f.name) for v in values]) for f in fields(first)})
    return first
