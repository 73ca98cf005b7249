"""These values tell the planner which meals to fill, and for whom. Every array has an entry for each recipe."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from kitchen.planning.courses import Course


class Reason(NamedTuple):
    """A reason says why a dish was chosen, in a form that can be stored and worded in any language."""

    kind: str
    about: str = ""  # This is a fact, a food or a title, depending on the kind.
    member: int = 0  # This is the id of the member whose taste it follows.


class Gap(StrEnum):
    """A gap says why a slot stays empty."""

    NONE = "none"  # The catalogue has no dish of the course.
    RESTRICTED = "restricted"  # It has none that everyone at the meal eats.
    USED = "used"  # Those that it has are on the menu already, were just cooked, or clash with the meal.


@dataclass(frozen=True, eq=False)
class Slot:
    """A slot is the place of one dish in a meal."""

    course: Course
    among: np.ndarray | None = None  # Another dish of the course is taken only if none of these can be.
    allowed: np.ndarray | None = None  # This narrows what the meal allows.
    only_for: Collection[str] = ()  # With these kinds of need, it is filled only if the other dishes leave one unmet.
    by_custom: bool = False  # At a feast, a kept dish takes its place only by being one of `among`.

    @property
    def optional(self) -> bool:
        return bool(self.only_for)


@dataclass(frozen=True, eq=False)
class Need:
    """A need is something that one dish of a meal should provide, such as greens or a dish for a toddler."""

    reason: Reason
    met: np.ndarray  # This says how well each dish meets the need, from 0 to 1.
    weight: float


@dataclass(frozen=True, eq=False)
class MealRequest:
    """A request describes one meal. One without slots is only there for the others to take into account."""

    day: int
    kept: Sequence[int] = ()
    slots: Sequence[Slot] = ()
    allowed: np.ndarray | None = None
    fit: np.ndarray | None = None  # This is what each dish gains or loses at this meal, as by being in season.
    needs: Sequence[Need] = ()
    members: Sequence[int] = ()  # Those of these members who have a taste are heard. If none has, all are.
    minutes: float = math.inf  # This limits the total time of each dish.
    hands_on_minutes: float = math.inf  # This limits the work of the whole meal.
    is_deadline: bool = False  # The household set that limit itself, so it gives way to little else.
    is_feast: bool = False  # A feast is not thrifty, and its many dishes may share techniques and main foods.


@dataclass(frozen=True, eq=False)
class Preferences:
    """Preferences hold what a household would like at any meal."""

    appeal: np.ndarray  # This is the same for everyone at the table.
    welcome: np.ndarray
    favourite: np.ndarray
    at_home: np.ndarray  # This has an entry for each of `DishFeatures.foods`.
    tastes: Mapping[int, np.ndarray] = field(default_factory=dict)  # by member; 0 is indifference
