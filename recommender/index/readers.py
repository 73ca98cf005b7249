"""Share the reading of a large catalogue's facts among processes, since it is most of a rebuild and all in Python."""

import atexit
import gc
import os
import pickle
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from functools import cached_property, lru_cache
from multiprocessing import get_context

from common.garbage import YOUNG_OBJECTS
from common.parent_watchdog import end_with_parent
from recommender.index.reading import BLOCK, FactReader, ParsedRecipes, RecipeFields

RECIPES_PER_PROCESS = 2000  # With fewer, a process costs more to start than it saves.
MOST_PROCESSES = 4  # Each child holds about 130 MB.


def children_for(total: int) -> int:
    """Return how many child processes are worth starting for this many recipes."""
    return max(min(total // RECIPES_PER_PROCESS, os.cpu_count() or 1, MOST_PROCESSES) - 1, 0)


@contextmanager
def reader_pool(children: int) -> Iterator[Executor | None]:
    """Give a pool of this many children, or None. They start at once, and are not waited for at the end."""
    if not children:
        yield None
        return
    pool = ProcessPoolExecutor(children, get_context("spawn"), _start)
    try:
        for _ in range(children):
            pool.submit(int)  # A pool starts a child only when it has a task for it.
        yield pool
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


class FactQueue:
    """Chunks of recipes wait here for their facts to be read, while the caller does other work.

    Children take chunks from the front. In `finish`, this process takes them from the back until the two meet.
    `on_read` is called in this process with the number of recipes in each chunk that has been read.
    """

    def __init__(self, reader: FactReader, pool: Executor | None, on_read: Callable[[int], None]) -> None:
        self._reader, self._pool, self._on_read = reader, pool, on_read
        self._waiting: deque[tuple[Future[ParsedRecipes], bytes]] = deque()
        self._front: list[ParsedRecipes] = []
        self._back: list[ParsedRecipes] = []

    def put(self, chunk: list[RecipeFields]) -> None:
        """Give a chunk to the children, or read it at once if there are none."""
        if not self._pool:
            self._keep(self._reader.read(chunk), self._front)
            return
        for start in range(0, len(chunk) or 1, BLOCK):  # With small tasks, all processes finish at about the same time.
            pickled = pickle.dumps(chunk[start : start + BLOCK])  # Most of the catalogue waits at once, so size counts.
            self._waiting.append((self._pool.submit(_read, self._pickled_reader, pickled), pickled))
        self._collect()

    def finish(self) -> ParsedRecipes:
        """Read the chunks that still wait, and return the facts of all in their order."""
        tasks = [future for future, _ in self._waiting]
        while self._waiting:
            _, pickled = self._waiting.pop()  # A child may hold the last few already, but waiting would take longer.
            self._keep(self._reader.read(pickle.loads(pickled)), self._back)
            self._collect()
        for task in tasks:  # Not sooner: on Python 3.11, a pool whose child dies fails on a cancelled task.
            task.cancel()
        return ParsedRecipes.stack([*self._front, *reversed(self._back)])

    @cached_property
    def _pickled_reader(self) -> bytes:
        """Return the reader as it goes with each chunk. Giving it to a starting child would block this process."""
        return pickle.dumps(self._reader)

    def _collect(self) -> None:
        while self._waiting and self._waiting[0][0].done():
            self._keep(self._waiting.popleft()[0].result(), self._front)

    def _keep(self, parsed: ParsedRecipes, batches: list[ParsedRecipes]) -> None:
        batches.append(parsed)
        self._on_read(parsed.size)


_load_reader: Callable[[bytes], FactReader] = lru_cache(maxsize=1)(pickle.loads)


def _start() -> None:
    end_with_parent()  # Otherwise it would wait for work for ever once the rebuild is killed.
    gc.set_threshold(YOUNG_OBJECTS)
    atexit.register(gc.freeze)  # Python would otherwise search the caches for cycles as it ends.


def _read(reader: bytes, chunk: bytes) -> ParsedRecipes:
    return _load_reader(reader).read(pickle.loads(chunk))
