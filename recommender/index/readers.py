"""Parse a large catalogue's recipes in several processes, since parsing is most of a rebuild and is all in Python."""

import os
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import closing, contextmanager
from multiprocessing import get_context
from multiprocessing.queues import Queue

from common.garbage import rare_collections
from common.parent_watchdog import end_with_parent
from food.dishes.learning import LearnedCues
from food.lexicon import Lexicon
from recommender.index.reading import ParsedRecipes, Reader, RecipeFields

RECIPES_PER_PROCESS = 2000  # With fewer, a process costs more to start than it saves.
MOST_PROCESSES = 4  # Each holds about 150 MB.
CHUNKS_PER_CHILD = 2  # A child has one chunk to read and one waiting, so it does not idle while the parent reads.

WordClasses = Mapping[str, tuple[str, ...]]
ReaderArguments = tuple[Lexicon, WordClasses, LearnedCues]

_reader: Reader  # Each child sets this once.


def read_all(
    chunks: Iterable[list[RecipeFields]], total: int, lexicon: Lexicon, classes: WordClasses, learned: LearnedCues
) -> Iterator[ParsedRecipes]:
    """Yield the parsed recipes of each chunk, in order. This process reads those that no child has time for."""
    children = min(total // RECIPES_PER_PROCESS, os.cpu_count() or 1, MOST_PROCESSES) - 1
    reader = Reader(lexicon, classes, learned)
    if children < 1:
        yield from map(reader.read, chunks)
        return
    with _pool(children, (lexicon, classes, learned)) as pool:
        pending: deque[Future[ParsedRecipes]] = deque()
        for chunk in chunks:
            if sum(not future.done() for future in pending) < CHUNKS_PER_CHILD * children:
                pending.append(pool.submit(_read, chunk))
            else:
                pending.append(Future())
                pending[-1].set_result(reader.read(chunk))
            while pending and pending[0].done():
                yield pending.popleft().result()
        yield from (future.result() for future in pending)


@contextmanager
def _pool(children: int, arguments: ReaderArguments) -> Iterator[ProcessPoolExecutor]:
    """Give a pool whose children each have a reader.

    The dictionaries go through a queue. As arguments they would fill a pipe, and block this process until each child
    had started.
    """
    context = get_context("spawn")
    with closing(context.Queue()) as queue, ProcessPoolExecutor(children, context, _start, (queue,)) as pool:
        queue.cancel_join_thread()  # A child that never starts must not keep this process from ending.
        for _ in range(children):
            queue.put(arguments)
        yield pool


def _start(queue: "Queue[ReaderArguments]") -> None:
    global _reader
    end_with_parent()  # Otherwise it would wait for work for ever once the rebuild is killed.
    with rare_collections():
        _reader = Reader(*queue.get())


@rare_collections()
def _read(chunk: list[RecipeFields]) -> ParsedRecipes:
    return _reader.read(chunk)
