"""Lay out a feast as slots for the planner, and say how well each recipe suits the occasion."""

from functools import cached_property

import numpy as np

from food.dishes.calendar import season_of
from food.dishes.facts import fact_name
from kitchen.feasts.customs import FOR_GUESTS, course_of_kind, customs, expected_kinds, of_kind, titled
from kitchen.menu.constraints import MealConstraints
from kitchen.menu.features import showpieces
from kitchen.menu.foods import conventions
from kitchen.planning.courses import Course
from kitchen.planning.requests import Slot
from recipes.labels import SEASONS

# These are on the scale of the planner's costs, on which chance moves a dish by up to 4.
FESTIVE = 3.0  # A dish gains up to this much for suiting guests, and as much again for suiting the occasion.
PLAIN = 15.0  # A dish that is too plain for a feast loses this much.
FOREIGN = 20.0  # A foreign dish loses this much, unless the occasion welcomes those.
OUT_OF_SEASON = 4.0  # Cold starters are exempt, since the dictionary gives most of them to summer.
DELICACY = 3.0  # A delicacy such as crab gains this much, which offsets a part of its penalty for being unusual.
SHOWPIECE = 8.0  # A dish such as 松鼠鳜鱼 gains this much, which offsets nearly all of that penalty.


class FeastTable:
    """This class holds what the occasion of a meal asks of its dishes."""

    def __init__(self, constraints: MealConstraints) -> None:
        self.constraints, self.catalogue = constraints, constraints.catalogue
        self.occasion = constraints.meal.occasion
        self.custom = customs()["occasions"][self.occasion]
        self.usual = customs()["usual"] | self.custom.get("usual", {})

    def slots(self) -> list[Slot]:
        """Return a slot for each dish. In each course, the expected dishes that can be served come first."""
        expected = {kind: slot for kind in expected_kinds(self.occasion) if (slot := self._slot_for(kind))}
        taken = {*expected, *(customs()["kinds"][kind].get("instead_of") for kind in expected)}
        slots: list[Slot] = []
        for course, count in self._sizes().items():
            usual = (self._slot_for(kind) for kind in self.usual[course] if kind not in taken)
            wanted = [slot for slot in (*expected.values(), *usual) if slot and slot.course is course]
            slots += (wanted + [self._slot(course)] * count)[:count]
        return slots

    def slot_of(self, row: int | None, course: Course) -> Slot:
        """Return the slot in which to look for a dish to replace a row: that of its kind, if it has one."""
        kinds = [*expected_kinds(self.occasion), *self.usual.get(course, ())]
        slots = (self._slot_for(kind) for kind in kinds if row is not None and of_kind(self.catalogue, kind)[row])
        return next((slot for slot in slots if slot and slot.course is course), self._slot(course))

    @cached_property
    def fit(self) -> np.ndarray:
        """Return what each row gains or loses at this feast."""
        catalogue, facts, plain = self.catalogue, self.catalogue.facts, customs()["plain"]
        fit = FESTIVE * (facts.confidence(FOR_GUESTS) + facts.confidence(fact_name("occasion", self.occasion)))
        fit -= PLAIN * (facts.sure(*plain["facts"]) | titled(catalogue, plain["titles"]))
        if not self.custom.get("foreign"):
            foreign = catalogue.terms("cuisine").any_of(conventions()["cuisines"]["foreign"])
            fit -= FOREIGN * (foreign | titled(catalogue, customs()["borrowed"]["titles"]))
        seasonal = facts.sure(*(fact_name("season", season) for season in SEASONS))
        in_season = facts.sure(fact_name("season", season_of(self.constraints.meal.date)))
        fit -= OUT_OF_SEASON * (seasonal & ~in_season & ~self._cold)
        return fit + DELICACY * facts.sure("trait:delicacy") + SHOWPIECE * showpieces(catalogue)

    def _sizes(self) -> dict[Course, int]:
        """Return the number of dishes of each course. Without meat, tofu and vegetables share the main dishes."""
        size = [size for size in customs()["sizes"] if size["people"] <= self.constraints.meal.people][-1]
        mains, vegetables = {Course.MEAT: size["mains"]}, size["vegetables"]
        if self.constraints.is_meatless:
            mains = {Course.PROTEIN: min((size["mains"] + 1) // 2, len(self.usual[Course.PROTEIN]))}
            vegetables += size["mains"] - mains[Course.PROTEIN]
        last = dict.fromkeys((Course.SOUP, Course.STAPLE, Course.SWEET), 1)
        return {Course.COLD: size["cold"], **mains, Course.VEGETABLE: vegetables, **last}

    def _slot_for(self, kind: str) -> Slot | None:
        """Return a slot for a kind of dish, or None if no dish of that kind can be served."""
        course = course_of_kind(kind)
        allowed = self._allowed(course, may_be_cold=customs()["kinds"][kind].get("any_course", False))
        among = of_kind(self.catalogue, kind) & allowed & self.constraints.allowed
        return Slot(course, among, allowed, by_custom=kind in self.custom["expects"]) if among.any() else None

    def _slot(self, course: Course) -> Slot:
        return Slot(course, allowed=self._allowed(course))

    def _allowed(self, course: Course, *, may_be_cold: bool = False) -> np.ndarray:
        allowed = ~self._out_of_place
        if (for_diners := self.constraints.slot(course).allowed) is not None:
            allowed &= for_diners
        return allowed if may_be_cold or course in (Course.COLD, Course.SWEET) else allowed & ~self._cold

    @cached_property
    def _cold(self) -> np.ndarray:
        """Return a mask of the cold starters, and of the other versions of those dishes."""
        dishes = self.catalogue.dishes
        return np.isin(dishes, dishes[self.constraints.features.courses[Course.COLD]])

    @cached_property
    def _out_of_place(self) -> np.ndarray:
        """Return a mask of the rows that custom avoids at this occasion, or keeps for another."""
        mask = titled(self.catalogue, self.custom.get("avoids", ""))
        for kind, rule in customs()["kinds"].items():
            if rule.get("only_by_custom") and kind not in self.custom["expects"]:
                mask |= of_kind(self.catalogue, kind)
        return mask
