"""Fit the stages of several dishes before the hour of eating, for one cook with a few burners and one oven.

This is backward list scheduling. Each dish is cut into runs, whose stages follow one another without a pause. The last
run of every dish is placed first, as late as the cook and the burners allow, and the dish that can least wait chooses
first. Then the runs before those are placed, and so on. All times are minutes from the hour of eating, so none is
above 0.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from kitchen.timeline.stages import BEFORE_ALL, HEATED, ON_STOVE, WAITS, WORK, Activity, Stage

TICK = 5  # Every stage starts and ends at a multiple of these minutes.
DAY = 24 * 60
BEDTIME, MORNING = 21 * 60 + 30, 7 * 60  # These are minutes after midnight.
EARLIEST_START = 2 * 60  # The cook is up at least so many minutes before an early meal.
FROM_THE_EVE = 6 * 60  # A wait of so many minutes begins on an earlier evening.


class Placed(NamedTuple):
    """A placed stage has a start and an end. `dish` is the position of its dish among those that were given."""

    dish: int
    stage: Stage
    start: int
    end: int


def schedule(dishes: Sequence[Sequence[Stage]], eating_at: int, burners: int) -> list[Placed]:
    """Return all stages by their start. The dish that can least wait comes first, and `eating_at` is from midnight."""
    kitchen, placed = _Kitchen(eating_at, burners), []
    runs, deadlines = [_runs(stages) for stages in dishes], [0] * len(dishes)
    while any(runs):
        for dish, remaining in enumerate(runs):
            if remaining:
                run = remaining.pop()
                start = kitchen.reserve(run, deadlines[dish])
                placed += [Placed(dish, stage, begin, end) for stage, begin, end in _spans(run, start)]
                if not (remaining and run[0].activity in BEFORE_ALL):  # Several ingredients can soak side by side.
                    deadlines[dish] = start
    return sorted(placed, key=lambda each: (each.start, each.stage.activity in WORK, each.dish))


class _Kitchen:
    """This class records at which ticks the cook, the burners and the oven are taken."""

    def __init__(self, eating_at: int, burners: int) -> None:
        midnight = -(eating_at // TICK * TICK)
        self.bedtime, morning = midnight + BEDTIME - DAY, min(midnight + MORNING, -EARLIEST_START)
        self.night = range(self.bedtime + TICK, morning)
        self.capacity = {"cook": 1, "burner": burners, "oven": 1}
        self.taken = Counter(("cook", tick) for tick in range(self.bedtime, morning, TICK))

    def reserve(self, run: Sequence[Stage], deadline: int) -> int:
        """Take what a run needs at the latest time that lets it end by the deadline, and return its start."""
        start = deadline - sum(map(_length, run))
        if run[-1].activity in WAITS and (wait := _length(run[-1])) >= FROM_THE_EVE:
            begins = deadline - wait
            start -= (begins - self.bedtime) % DAY if begins < self.bedtime else begins - self.bedtime
        while start in self.night or any(self.taken[need] >= self.capacity[need[0]] for need in _needs(run, start)):
            start -= TICK
        self.taken.update(_needs(run, start))
        return start


def _runs(stages: Sequence[Stage]) -> list[list[Stage]]:
    """Cut stages into runs. A dish can be left after a wait, and between its preparation and the heat."""
    runs: list[list[Stage]] = []
    for stage in stages:
        before = runs[-1][-1].activity if runs else None
        if before is None or before in WAITS or (before is Activity.PREPARE and stage.activity in HEATED):
            runs.append([])
        runs[-1].append(stage)
    return runs


def _length(stage: Stage) -> int:
    ticks = round(stage.minutes / TICK) if stage.activity in WORK else ceil(stage.minutes / TICK)
    return TICK * max(ticks, 1)


def _spans(run: Sequence[Stage], start: int) -> Iterator[tuple[Stage, int, int]]:
    for stage in run:
        yield stage, start, (start := start + _length(stage))


def _needs(run: Sequence[Stage], start: int) -> Iterator[tuple[str, int]]:
    """Yield each resource that a run needs, once for each tick."""
    for stage, begin, end in _spans(run, start):
        for resource, activities in (("cook", WORK), ("burner", ON_STOVE), ("oven", {Activity.BAKE})):
            if stage.activity in activities:
                yield from ((resource, tick) for tick in range(begin, end, TICK))
