"""Share the reading of a large catalogue among processes, since it is most of a rebuild and is all in Python."""

import gc
import os
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Future, ProcessPoolExecutor
from multiprocessing import get_context

from common.parent_watchdog import end_with_parent
from food.dishes.learning import LearnedCues
from food.lexicon import Lexicon
from recommender.index.reading import ParsedRecipes, Reader, RecipeFields

RECIPES_PER_PROCESS = 4000  # With fewer, a process costs more to start than it saves.
MOST_PROCESSES = 4  # Each holds about 150 MB.

WordClasses = Mapping[str, tuple[str, ...]]

_reader: Reader  # Each spawned process sets this once.


def read_all(
    chunks: Iterable[list[RecipeFields]], total: int, lexicon: Lexicon, classes: WordClasses, learned: LearnedCues
) -> Iterator[ParsedRecipes]:
    """Yield the parsed recipes of each chunk, in order."""
    processes = min(total // RECIPES_PER_PROCESS, os.cpu_count() or 1, MOST_PROCESSES)
    if processes < 2:
        yield from map(Reader(lexicon, classes, learned).read, chunks)
        return
    with ProcessPoolExecutor(processes, get_context("spawn"), _start, (lexicon, classes, learned)) as pool:
        pending: deque[Future[ParsedRecipes]] = deque()
        for chunk in chunks:
            pending.append(pool.submit(_read, chunk))
            if len(pending) > 2 * processes:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)


def _start(lexicon: Lexicon, classes: WordClasses, learned: LearnedCues) -> None:
    global _reader
    end_with_parent()  # Otherwise it would wait for work for ever once the rebuild is killed.
    _reader = Reader(lexicon, classes, learned)
    gc.set_threshold(1_000_000)  # Reading makes many small tuples and no cycles, so collecting wastes time.


def _read(chunk: list[RecipeFields]) -> ParsedRecipes:
    return _reader.read(chunk)
