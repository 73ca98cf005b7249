"""The loop of `zhiwei worker` runs here. Its tasks only look for work, and start a process for each piece of it."""

import logging
import signal
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from typing import NoReturn, Protocol

from django.db import close_old_connections

from recommender.index.scheduler import RebuildScheduler
from recommender.personal.trainer import Trainer
from zhiwei.serving.jobs import JobRunner
from zhiwei.serving.outages import drop_broken_connection
from zhiwei.serving.sweeping import Sweeper

TICK = 0.5  # seconds
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)

logger = logging.getLogger(__name__)


class Task(Protocol):
    def tick(self) -> None: ...

    def stop(self) -> None: ...


def background_tasks() -> list[Task]:
    """Return the tasks that rebuild the index, train the models, run people's jobs and delete expired rows."""
    return [RebuildScheduler(), Trainer(), JobRunner(), Sweeper()]


def run_until_stopped(tasks: Sequence[Task]) -> None:
    """Tick the tasks until SIGINT or SIGTERM comes, and then end their processes."""
    for number in STOP_SIGNALS:
        signal.signal(number, _interrupt_once)
    with ExitStack() as running, suppress(KeyboardInterrupt):
        for task in tasks:
            running.callback(task.stop)
        tick_for_ever(tasks)


def tick_for_ever(tasks: Sequence[Task]) -> NoReturn:
    """Tick each task in turn. A task that fails, as when the database is away, is logged and ticked again."""
    while True:
        for task in tasks:
            try:
                close_old_connections()
                drop_broken_connection()
                task.tick()
            except Exception:
                logger.exception("%s failed", type(task).__name__)
        time.sleep(TICK)


def _interrupt_once(*signal_and_frame: object) -> None:
    """Interrupt the loop and ignore further signals, since a second Ctrl-C would leave processes behind."""
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt
