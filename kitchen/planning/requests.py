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
    among: np.ndarray | None = None  # This masks the preferred dishes. Others of the course are a last resort.
    allowed: np.ndarray | None = None  # This narrows what the meal allows.
    only_for: Collection[str] = ()  # If given, the slot is filled only while a need of one of these kinds is unmet.
    by_custom: bool = False  # Custom expects this slot at a feast, so a kept dish fills it only if it is in `among`.

    @property
    def optional(self) -> bool:
        return bool(self.only_for)


@dataclass(frozen=True, eq=False)
class MealNeed:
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
    needs: Sequence[MealNeed] = ()
    members: Sequence[int] = ()  # These members' tastes count. If none of them has one, all members' tastes do.
    minutes: float = math.inf  # This limits the total time of each dish.
    hands_on_minutes: float = math.inf  # This limits the work of the whole meal.
    is_deadline: bool = False  # The household set `hands_on_minutes` itself, so exceeding it costs far more.
    is_feast: bool = False  # A feast is not thrifty, and its many dishes may share techniques and main foods.


@dataclass(frozen=True, eq=False)
class Preferences:
    """Preferences hold what a household would like at any meal."""

    appeal: np.ndarray  # This is the same for everyone at the table.
    welcome: np.ndarray  # This masks the dishes that the planner may choose.
    favourite: np.ndarray
    at_home: np.ndarray  # This has an entry for each of `DishFeatures.foods`.
    # Each member's id maps to their liking, where 0 is indifference.
    tastes: Mapping[int, np.ndarray] = field(default_factory=dict)
