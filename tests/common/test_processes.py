"""A watcher runs one real process at a time, waits longer after each failure, and leaves none behind."""

import subprocess

from common.processes import ProcessWatcher


class Watcher(ProcessWatcher):
    def __init__(self, script):
        self.now, self.script, self.started = 0, script, {}
        super().__init__(lambda: self.now)

    def is_due(self):
        return True

    def start(self):
        self.started[self.now] = subprocess.Popen(["sh", "-c", self.script])
        return self.started[self.now]


def test_a_failing_process_is_started_again_ever_later():
    watcher = Watcher("exit 1")
    for watcher.now in range(15):
        watcher.tick()
        for process in watcher.started.values():
            process.wait()
    assert list(watcher.started) == [0, 2, 6, 14]


def test_only_one_process_runs_and_stopping_ends_it():
    watcher = Watcher("exec sleep 600")
    for watcher.now in range(3):
        watcher.tick()
    watcher.stop()
    assert [process.returncode for process in watcher.started.values()] == [-9]
