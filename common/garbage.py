"""Collect garbage less often during bulk work, which makes millions of objects and hardly any cycles."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

YOUNG_OBJECTS = 500_000  # between collections. At the default of 700, they take a fifth of an import.


@contextmanager
def rare_collections() -> Iterator[None]:
    """Run a block, or a decorated function, with the collector's threshold raised."""
    usual = gc.get_threshold()
    gc.set_threshold(YOUNG_OBJECTS)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
