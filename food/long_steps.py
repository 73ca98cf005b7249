"""Bound how much of a recipe's steps is read, so that no recipe can hold up a page or the index.

A longer recipe is stored and shown whole. Since its end could name any food, it meets nobody's restrictions.
"""

from collections.abc import Sequence
from itertools import accumulate

MOST_READ = 50_000  # characters of all steps together


def are_too_long(steps: Sequence[str]) -> bool:
    return sum(map(len, steps)) > MOST_READ


def steps_to_read(steps: Sequence[str]) -> list[str]:
    """Return the steps that begin within the limit. These are too long exactly when all the steps are."""
    starts = accumulate(map(len, steps), initial=0)
    return [step for step, start in zip(steps, starts, strict=False) if start <= MOST_READ]
