"""Keep this machine's index current: after a pause in the changes, rebuild it in a process of its own."""

import time
from collections.abc import Callable

from common.processes import Process, ProcessWatcher, spawn_command
from recipes.revisions import Revisions, revisions
from recommender.index.status import IndexMetadata, is_building, published_metadata

# These are in seconds.
SHORTEST_PAUSE = 0.5
LONGEST_PAUSE = 10
LONGEST_WAIT = 120  # while changes keep coming without a pause


class RebuildScheduler(ProcessWatcher):
    """The scheduler starts a rebuild when the index is missing, damaged or behind the database."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__(clock)
        self._last_seen: Revisions | None = None
        self._changed_at = self._current_at = clock()
        self._intact = published_metadata(verify=True) is not None  # later ticks look only at the files' sizes

    def is_due(self) -> bool:
        now, latest = self.clock(), revisions()._replace(weights=0, private=0)
        if latest != self._last_seen:
            self._last_seen, self._changed_at = latest, now
        metadata = published_metadata() if self._intact else None
        if metadata and metadata.is_current(latest):
            self._current_at = now
            return False
        return now >= self._rebuild_at(metadata, latest) and not is_building()

    def start(self) -> Process:
        return spawn_command("rebuild", "--stale-index", "--verbosity=0")

    def on_exit(self, succeeded: bool, seconds: float) -> None:
        self._current_at = self.clock()
        self._intact |= succeeded

    def _rebuild_at(self, metadata: IndexMetadata | None, latest: Revisions) -> float:
        """Return when to rebuild: at once if no index is usable, else after a pause that grows with its build time."""
        if metadata is None or not metadata.fits(latest):
            return self._changed_at
        pause = min(max(metadata.seconds / 4, SHORTEST_PAUSE), LONGEST_PAUSE)
        return min(self._changed_at + pause, self._current_at + LONGEST_WAIT)
