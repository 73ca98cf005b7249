"""Estimate how long a recipe takes, and how hard it is, from its steps.

The total is the time for preparing, plus the times that the steps name, plus the usual minutes of each action that
they leave untimed. Cues of the attribute "minutes" give those: the value names the action and the weight is its
minutes. An action of weight 0, such as storing, makes the time beside it no part of the cooking.
"""

import re
from bisect import bisect
from collections import defaultdict
from typing import NamedTuple

from food.dishes.cues import Words
from food.dishes.facts import Vote
from food.lines.durations import Duration, find_durations

# These minutes were set with benchmarks/dishes.py.
SETTING_UP = 4
FOR_AN_INGREDIENT = 0.5
FOR_A_CHARACTER = 0.035  # of the steps, whose length tells the work better than their number does
MOST_FOR_READING = 25  # past this a recipe is wordy rather than laborious
LONGEST_ATTENDED = 6  # of one timed action; for the rest of it the cook is free

LETTERS_A_CHARACTER = 4  # English needs about this many letters to say what one Chinese character does
LONGEST_MINUTES = 60 * 24 * 90
HANDS_ON_LIMITS = (12, 24, 42, 65)  # the minutes at which the difficulty goes up by one
MINUTES_A_SKILL = 6  # what one point of evidence for `trait:demanding` counts as

_CLAUSE_MARK = re.compile(r"[,。;!\n]|\. ")
_ROUNDING = ((10, 1), (60, 5), (180, 10), (LONGEST_MINUTES, 30))  # up to these minutes, round to a multiple of those


class Timing(NamedTuple):
    """The minutes that a recipe's steps add up to, and the untimed actions that were counted among them."""

    total: float
    hands_on: float
    named: float  # the part of the total that the steps state in so many words
    votes: list[Vote]


def time_steps(steps: str, ingredient_count: int, actions: Words) -> Timing:
    """Add up the time that normalised steps take."""
    marks = [mark.start() for mark in _CLAUSE_MARK.finditer(steps)]
    found = actions.find(steps)
    not_cooking = {bisect(marks, end - 1) for cues, end in found if not cues[0].weight}
    timed: defaultdict[int, float] = defaultdict(float)
    for duration in find_durations(steps):
        if (clause := bisect(marks, duration.start)) not in not_cooking:
            timed[clause] += _middle(duration)
    untimed, settled = {}, set()
    for cues, end in found:
        cue, clause = cues[0], bisect(marks, end - 1)
        if clause in timed or clause + 1 in timed:
            settled.add(cue.value)
        elif cue.value not in untimed or cue.weight > untimed[cue.value].weight:
            untimed[cue.value] = cue
    assumed = [cue for action, cue in untimed.items() if action not in settled]
    spans = [*timed.values(), *(cue.weight for cue in assumed)]
    length = len(steps) / LETTERS_A_CHARACTER if steps.isascii() else len(steps)
    preparing = SETTING_UP + FOR_AN_INGREDIENT * ingredient_count + min(FOR_A_CHARACTER * length, MOST_FOR_READING)
    hands_on = preparing + sum(min(span, LONGEST_ATTENDED) for span in spans if span < 60)
    return Timing(preparing + sum(spans), hands_on, sum(timed.values()), [Vote(assumed, 1)])


def promised_minutes(title: str) -> int:
    """Return the minutes that a title such as 十分钟早餐 promises, or 0. Hours in a title name a method instead."""
    minutes = [round(_middle(duration)) for duration in find_durations(title)]
    return minutes[0] if minutes and minutes[0] < 60 else 0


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
