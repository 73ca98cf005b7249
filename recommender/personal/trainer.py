"""Keep this machine's blend trained: when the history has changed, train in a process of its own."""

import time
from collections.abc import Callable

from common.processes import Process, ProcessWatcher, spawn_command
from recommender.index.status import is_building
from recommender.personal.training import is_stale

CHECK_EVERY = 15  # seconds; there is no hurry, as a member's own feedback counts without training
PAUSE_FACTOR = 5  # the pause after a training is this many times as long as the training took


class Trainer(ProcessWatcher):
    """The trainer starts a training when the models are stale and the index is not being rebuilt."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__(clock)
        self._next_check = clock()

    def is_due(self) -> bool:
        if self.clock() < self._next_check or is_building():
            return False
        self._next_check = self.clock() + CHECK_EVERY
        return is_stale(verify=True)

    def start(self) -> Process:
        return spawn_command("train", "--if-stale", "--verbosity=0")

    def on_exit(self, succeeded: bool, seconds: float) -> None:
        self._next_check = self.clock() + max(CHECK_EVERY, PAUSE_FACTOR * seconds)
