"""Keep this machine's blend trained: when the history has changed, train in a process of its own."""

import subprocess
import time
from collections.abc import Callable

from common.commands import spawn_command
from recommender.index.status import is_building
from recommender.personal.training import is_stale

LOOK_EVERY = 15  # seconds; there is no hurry, as a member's own feedback counts without training
REST = 5  # times as long as the last training took


class Trainer:
    """Call `tick` about once a second. It never waits for a training."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self.training: subprocess.Popen | None = None
        self._started = self._next_look = clock()

    def tick(self) -> None:
        now = self._clock()
        if self.training and self.training.poll() is not None:
            self.training, self._next_look = None, now + max(LOOK_EVERY, REST * (now - self._started))
        if self.training or now < self._next_look or is_building():
            return
        self._next_look = now + LOOK_EVERY
        if is_stale(verify=True):
            self.training, self._started = spawn_command("train", "--if-stale", "--verbosity=0"), now

    def stop(self) -> None:
        if self.training:
            self.training.terminate()
            self.training.wait()
