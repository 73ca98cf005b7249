"""Run work in child processes, and start them again when they are needed."""

import os
import subprocess
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

LONGEST_RETRY = 120  # seconds


def spawn_command(*words: str) -> subprocess.Popen:
    """Run one of the site's commands in a fresh interpreter, which gives all its memory back when it ends.

    It is not forked, because a process forked after k-means or ALS hangs in OpenMP. Ctrl-C does not reach it, so the
    caller must end it.
    """
    packages = [str(Path(__file__).parents[1]), *filter(None, [os.environ.get("PYTHONPATH")])]
    command = [sys.executable, "-P", "-m", "django", *words]
    return subprocess.Popen(command, env=os.environ | {"PYTHONPATH": os.pathsep.join(packages)}, process_group=0)


class Process(Protocol):
    """A watcher needs this much of `subprocess.Popen`."""

    def poll(self) -> int | None: ...

    def terminate(self) -> None: ...

    def kill(self) -> None: ...

    def wait(self) -> object: ...


class ProcessWatcher(ABC):
    """A watcher starts a process whenever a subclass says that one is due, and never two at once.

    After a process has failed, the next one waits 1, 3, 7, … seconds, up to LONGEST_RETRY.
    """

    stops_gracefully = False  # whether `stop` sends SIGTERM in place of SIGKILL

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.clock = clock
        self._process: Process | None = None
        self._started = self._retry_at = clock()
        self._failures = 0

    @abstractmethod
    def is_due(self) -> bool:
        """Return whether there is work for a new process."""

    @abstractmethod
    def start(self) -> Process:
        """Start the process that does the work."""

    def on_exit(self, succeeded: bool, seconds: float) -> None:  # noqa: B027
        """Take note that the process has ended after running for this long."""

    def tick(self) -> None:
        """Notice an ended process and start a due one. Call this about once a second; it never waits."""
        if self._process:
            if (exit_code := self._process.poll()) is None:
                return
            self._record_exit(succeeded=exit_code == 0)
        if self.clock() >= self._retry_at and self.is_due():
            self._process, self._started = self.start(), self.clock()

    def stop(self) -> None:
        """End the running process, if there is one, and wait until it is gone."""
        if self._process:
            end = self._process.terminate if self.stops_gracefully else self._process.kill
            end()
            self._process.wait()

    def _record_exit(self, succeeded: bool) -> None:
        self._process = None
        self._failures = 0 if succeeded else self._failures + 1
        self._retry_at = self.clock() + min(2**self._failures - 1, LONGEST_RETRY)
        self.on_exit(succeeded, self.clock() - self._started)
