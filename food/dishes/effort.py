"""Estimate how long a recipe takes, and how hard it is, from its steps.

The total is the time for preparing, plus the times that the steps name, plus the usual minutes of each action that
they leave untimed. Cues of the attribute "minutes" give those: the value names the action and the weight is its
minutes. An action of weight 0, such as storing, makes the time beside it no part of the cooking.
"""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Set
from math import ceil
from typing import NamedTuple

from food.dishes.cues import Words
from food.dishes.facts import Vote
from food.lexicon import Cue
from food.lines.durations import Duration, durations_in, find_durations

# These minutes were set with benchmarks/dishes.py.
SETTING_UP = 4
FOR_AN_INGREDIENT = 0.5
FOR_A_CHARACTER = 0.035  # of the steps, whose length tells the work better than their number does
MOST_FOR_READING = 25  # past this a recipe is wordy rather than laborious
LONGEST_ATTENDED = 6  # of one timed action; for the rest of it the cook is free
LONGEST_WATCHED = 30  # a longer action takes none of the cook's time
LONG_WAIT = 240  # soaks and rests this long run side by side or are alternatives, so only the longest counts

# These were chosen by comparing the times of the starter recipes and HowToCook with their steps.
MARGIN = 1.3  # A cook may need this many times the estimate.
SLACK = 2  # The estimate may exceed a stated time by the margin and these minutes.
OVERSTATED = 2  # A stated time of more than this many times the estimate is not borne out either.
BOUND_STEP = 15  # An upper bound is a multiple of these minutes.

LETTERS_A_CHARACTER = 4  # English needs about this many letters to say what one Chinese character does
LONGEST_MINUTES = 60 * 24 * 90
HANDS_ON_LIMITS = (15, 32, 52, 80)  # the minutes at which the difficulty goes up by one
MINUTES_A_SKILL = 6  # what one point of evidence for `trait:demanding` counts as

_CLAUSE_MARK = re.compile(r"[,。;!\n]|\. ")
_MINUTE = re.compile("分|min", re.IGNORECASE)
_ROUNDING = ((10, 1), (60, 5), (180, 10), (LONGEST_MINUTES, 30))  # up to these minutes, round to a multiple of those


class Timing(NamedTuple):
    """A timing holds the minutes that a recipe's steps add up to, and the untimed actions counted among them."""

    total: float
    hands_on: float
    known: float  # the part of the total that is no guess: the times that the steps name, and a long wait
    votes: list[Vote]


def time_steps(steps: str, ingredient_count: int, actions: Words) -> Timing:
    """Add up the time that normalised steps take."""
    marks = [mark.start() for mark in _CLAUSE_MARK.finditer(steps)]
    found = [(cues[0], bisect(marks, end - 1)) for cues, end in actions.find(steps)]
    skipped = {clause for cue, clause in found if not cue.weight}
    timed = _timed_clauses(steps, marks, skipped)
    assumed = _untimed_actions([(cue, clause) for cue, clause in found if clause not in skipped], timed.keys())
    spans = [*timed.values(), *(cue.weight for cue in assumed)]
    length = len(steps) / LETTERS_A_CHARACTER if steps.isascii() else len(steps)
    preparing = SETTING_UP + FOR_AN_INGREDIENT * ingredient_count + min(FOR_A_CHARACTER * length, MOST_FOR_READING)
    hands_on = preparing + sum(min(span, LONGEST_ATTENDED) for span in spans if span < LONGEST_WATCHED)
    long_wait = max((span for span in spans if span >= LONG_WAIT), default=0)
    total = preparing + sum(span for span in spans if span < LONG_WAIT) + long_wait
    known = sum(span for span in timed.values() if span < LONG_WAIT) + long_wait
    return Timing(total, hands_on, known, [(assumed, 1)])


def _untimed_actions(found: list[tuple[Cue, int]], timed: Set[int]) -> list[Cue]:
    """Return the longest cue of each action that is timed nowhere. Each is given with the number of its clause."""
    # A clause with a time but no action belongs to the one before it: 放入烤箱，180度20分钟.
    continuing = timed - {clause for _, clause in found}
    settled = {cue.value for cue, clause in found if clause in timed or clause + 1 in continuing}
    by_length = sorted((cue for cue, _ in found if cue.value not in settled), key=lambda cue: cue.weight)
    return list({cue.value: cue for cue in by_length}.values())


def _timed_clauses(steps: str, marks: list[int], skipped: set[int]) -> dict[int, float]:
    """Return the minutes that each clause names. A time that is said again within a step counts once."""
    timed: defaultdict[int, float] = defaultdict(float)
    last_minutes, last_end = 0.0, 0
    for duration in durations_in(steps):
        minutes, clause = _middle(duration), bisect(marks, duration.start)
        is_repeat = minutes == last_minutes > LONGEST_ATTENDED and steps.find("\n", last_end, duration.start) < 0
        if clause not in skipped:
            timed[clause] += 0 if is_repeat else minutes
        last_minutes, last_end = minutes, duration.end
    return timed


def promised_minutes(title: str) -> int:
    """Return the minutes that a title such as 十分钟早餐 promises, or 0. Hours in a title name a method instead."""
    minutes = [round(_middle(duration)) for duration in find_durations(title)] if _MINUTE.search(title) else []
    return minutes[0] if minutes and minutes[0] < 60 else 0


def ample_minutes(minutes: int, timing: Timing, *, is_stated: bool) -> int:
    """Return a stated time if the steps bear it out, or else a longer, round time within which the dish is ready."""
    is_near = minutes / OVERSTATED <= timing.total <= MARGIN * minutes + SLACK
    if is_stated and is_near and timing.known < minutes:
        return minutes
    return BOUND_STEP * ceil(MARGIN * max(minutes, timing.total) / BOUND_STEP)


def round_minutes(minutes: float) -> int:
    """Round an estimate as a cook would say it: 8, 25, 90 or 270 minutes."""
    minutes = min(minutes, LONGEST_MINUTES)
    step = next(step for limit, step in _ROUNDING if minutes <= limit)
    return max(round(minutes / step) * step, 1)


def difficulty_of(hands_on_minutes: float, skill: float) -> int:
    """Return a difficulty from 1 to 5, given the hands-on time and the evidence that the dish takes skill."""
    return 1 + bisect(HANDS_ON_LIMITS, hands_on_minutes + MINUTES_A_SKILL * skill)


def _middle(duration: Duration) -> float:
    return (duration.seconds + (duration.seconds_max or duration.seconds)) / 2 / 60
