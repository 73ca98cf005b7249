"""Serialise objects that hold arrays, without pickle, as one run of bytes and a JSON outline.

A value may be a plain value, an array, a CSR matrix, a list, tuple or str-keyed dict of these, or an instance of one
of this app's classes whose attributes are such values in turn. The index and the trained models are stored this way.
"""

from functools import cache
from pkgutil import resolve_name
from typing import Any

import numpy as np
from scipy.sparse import csr_array

PACKAGE = "recommender."
ALIGNMENT = 64  # Every array starts at a multiple of this many bytes, because numpy is slow on unaligned data.

_class_named = cache(resolve_name)


class Packer:
    """A packer collects the bytes of the values that it outlines.

    `chunks`, laid end to end, are the buffer for `unpack`.
    """

    def __init__(self) -> None:
        self.chunks: list[np.ndarray] = []
        self.size = 0

    def outline(self, value: Any) -> Any:
        """Return a description of the value that JSON can hold, and keep the bytes of its arrays."""
        match value:
            case np.generic():
                return value.item()
            case None | str() | int() | float():
                return value
            case np.ndarray():
                return {"array": [value.shape, value.dtype.str, self._append(value)]}
            case csr_array():
                value.sum_duplicates()  # Otherwise scipy would try this in place, once the arrays are read-only.
                return {"csr": self.outline([(value.data, value.indices, value.indptr), value.shape])}
            case list():
                return [self.outline(part) for part in value]
            case tuple():
                return {"tuple": self.outline(list(value))}
            case dict():
                return {"dict": {name: self.outline(part) for name, part in value.items()}}
        kind = type(value)
        if not kind.__module__.startswith(PACKAGE):
            raise TypeError(f"a {kind.__name__} cannot be packed")
        return {"class": f"{kind.__module__.removeprefix(PACKAGE)}:{kind.__name__}", **self.outline(vars(value))}

    def _append(self, array: np.ndarray) -> int:
        if array.dtype.hasobject:
            raise TypeError("an array of objects cannot be packed")
        offset, padding = self.size, np.zeros(-array.nbytes % ALIGNMENT, np.uint8)
        self.chunks += [array.ravel().view(np.uint8), padding]
        self.size += array.nbytes + len(padding)
        return offset


def unpack(outline: Any, buffer: np.ndarray) -> Any:
    """Return the value that an outline describes. Its arrays are views of the buffer, which may be memory-mapped."""
    match outline:
        case {"array": [shape, dtype, offset]}:
            return np.ndarray(shape, dtype, buffer.data, offset)
        case {"class": name, "dict": parts}:
            instance = object.__new__(_class_named(PACKAGE + name))
            vars(instance).update(unpack({"dict": parts}, buffer))
            return instance
        case {"dict": parts}:
            return {name: unpack(part, buffer) for name, part in parts.items()}
        case {"csr": parts}:
            return csr_array(*unpack(parts, buffer))
        case {"tuple": parts}:
            return tuple(unpack(parts, buffer))
        case list():
            return [unpack(part, buffer) for part in outline]
    return outline
