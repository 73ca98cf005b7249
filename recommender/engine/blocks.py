"""Work on a block of rows at a time, so that memory never grows with members times recipes."""

from collections.abc import Callable, Iterator

import numpy as np

from recommender.engine.history import Floats, Rows

BLOCK_CELLS = 2**22


def blocks(count: int, width: int) -> Iterator[slice]:
    """Cut `count` rows of `width` cells each into blocks."""
    size = max(1, BLOCK_CELLS // max(width, 1))
    return (slice(start, start + size) for start in range(0, count, size))


def uneven_blocks(rows: Rows, cells: Floats) -> list[Rows]:
    """Cut rows into blocks, given the number of cells in each row."""
    return np.split(rows, np.flatnonzero(np.diff(cells.cumsum() // BLOCK_CELLS)) + 1)


def pick_pairs(table_of: Callable[[Rows], Floats], members: Rows, recipes: Rows, width: int) -> Floats:
    """Return the cell of each pair, from a function that gives whole rows of a members-by-recipes table."""
    distinct, places = np.unique(members, return_inverse=True)
    cells = np.empty(len(members))
    for block in blocks(len(distinct), width):
        inside = (places >= block.start) & (places < block.stop)
        cells[inside] = table_of(distinct[block])[places[inside] - block.start, recipes[inside]]
    return cells
