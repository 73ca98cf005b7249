"""Keep this machine's index current: after a pause in the changes, rebuild it in a process of its own."""

import subprocess
import time
from collections.abc import Callable

from common.commands import spawn_command
from recipes.revisions import Revisions, revisions
from recommender.index.status import IndexMetadata, is_building, published_metadata

# In seconds.
SHORTEST_PAUSE = 0.5
LONGEST_PAUSE = 10
LONGEST_WAIT = 120  # for a pause, while changes keep coming
LONGEST_RETRY = 120


class RebuildScheduler:
    """Call `tick` about once a second. It never waits for a rebuild."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self.rebuilding: subprocess.Popen | None = None
        self._seen: Revisions | None = None
        self._changed_at = self._current_at = self._retry_at = clock()
        self._failures = 0
        self._sound = published_metadata(verify=True) is not None  # later ticks look only at the files' sizes

    def tick(self) -> None:
        if self.rebuilding and not self._reap(self.rebuilding):
            return
        time_now, now = self._clock(), revisions()._replace(weights=0)
        if now != self._seen:
            self._seen, self._changed_at = now, time_now
        metadata = published_metadata() if self._sound else None
        if metadata and metadata.is_current(now):
            self._current_at = time_now
        elif time_now >= max(self._retry_at, self._due(metadata, now)) and not is_building():
            self.rebuilding = spawn_command("rebuild", "--stale-index", "--verbosity=0")

    def stop(self) -> None:
        if self.rebuilding:
            self.rebuilding.terminate()
            self.rebuilding.wait()

    def _due(self, metadata: IndexMetadata | None, now: Revisions) -> float:
        """The dearer a rebuild, the longer the pause. With no usable index there is none."""
        if metadata is None or not metadata.fits(now):
            return self._changed_at
        pause = min(max(metadata.seconds / 4, SHORTEST_PAUSE), LONGEST_PAUSE)
        return min(self._changed_at + pause, self._current_at + LONGEST_WAIT)

    def _reap(self, process: subprocess.Popen) -> bool:
        if process.poll() is None:
            return False
        self.rebuilding, self._current_at = None, self._clock()
        self._failures = self._failures + 1 if process.returncode else 0
        self._sound |= not self._failures
        self._retry_at = self._clock() + min(2**self._failures - 1, LONGEST_RETRY)
        return True
