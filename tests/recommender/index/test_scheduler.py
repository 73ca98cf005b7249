from dataclasses import dataclass

import pytest

from recommender.index import scheduler as scheduling
from recommender.index.build import rebuild
from recommender.index.scheduler import LONGEST_WAIT, RebuildScheduler
from recommender.index.status import index_store


@dataclass
class Rebuild:
    returncode: int | None = None

    def poll(self):
        return self.returncode


class Watched:
    """Runs a scheduler under a clock that the test advances, with rebuilds that end when the test says."""

    def __init__(self):
        self.now, self.spawned = 0, []
        self.scheduler = RebuildScheduler(lambda: self.now)

    def spawn(self, *words):
        self.spawned.append(Rebuild())
        return self.spawned[-1]

    def after(self, seconds):
        self.now += seconds
        self.scheduler.tick()
        return len(self.spawned)


@pytest.fixture
def watch(db, monkeypatch):
    def watch():
        monkeypatch.setattr(scheduling, "spawn_command", (watched := Watched()).spawn)
        return watched

    return watch


def test_a_missing_index_is_built_at_once_and_once_only(watch):
    watched = watch()
    assert [watched.after(0), watched.after(1)] == [1, 1]
    rebuild()
    watched.spawned[0].returncode = 0
    assert [watched.after(1), watched.after(500)] == [1, 1]


def test_a_change_is_followed_after_a_pause(watch, make_recipe):
    rebuild()
    watched = watch()
    make_recipe("粥")
    assert [watched.after(1), watched.after(0.1), watched.after(11)] == [0, 0, 1]


def test_endless_changes_do_not_put_the_rebuild_off_for_ever(watch, make_recipe):
    rebuild()
    watched, spawned = watch(), []
    for _ in range(3):
        make_recipe("粥")
        spawned.append(watched.after(LONGEST_WAIT / 2.5))
    assert spawned == [0, 0, 1]


def test_failing_rebuilds_are_tried_again_ever_later(watch):
    watched, times = watch(), []
    while len(times) < 4:
        if watched.after(1) > len(times):
            times.append(watched.now)
            watched.spawned[-1].returncode = -9
    assert times == [1, 3, 7, 15]


def test_someone_elses_rebuild_is_left_to_finish(watch):
    watched = watch()
    with index_store().lock():
        assert watched.after(1) == 0


def test_damage_that_keeps_a_files_size_is_found_at_the_start(watch):
    rebuild()
    (path,) = index_store().folder.glob("*/arrays.npy")
    path.write_bytes(path.read_bytes()[:-4] + b"oops")
    assert watch().after(0) == 1
