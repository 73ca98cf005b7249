"""Lay out a feast as slots for the planner, and say how well each recipe suits the occasion."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from food.dishes.calendar import season_of
from food.dishes.facts import fact_name
from kitchen.feasts.customs import FOR_GUESTS, course_of_kind, customs, expected_kinds, of_kind, titled
from kitchen.menu.constraints import MealConstraints
from kitchen.menu.foods import conventions
from kitchen.planning.courses import Course
from kitchen.planning.requests import Slot
from recipes.labels import SEASONS

# These are on the scale of the planner's costs, on which chance moves a dish by up to 4.
FESTIVE = 3.0  # A dish gains up to this much for suiting guests, and as much again for suiting the occasion.
PLAIN = 15.0
FOREIGN = 8.0
OUT_OF_SEASON = 4.0  # Cold starters are exempt, since the dictionary gives most of them to summer.
DELICACY = 3.0  # This offsets a part of what crab or pigeon costs as everyday food.
SAME_KIND = 0.5  # A usual kind is left out where an expected kind has at least this share of its dishes in it.


class FeastTable:
    """This class holds what the occasion of a meal asks of its dishes."""

    def __init__(self, constraints: MealConstraints) -> None:
        self.constraints, self.catalogue = constraints, constraints.catalogue
        self.occasion = constraints.meal.occasion
        self.custom = customs()["occasions"][self.occasion]
        self.usual = customs()["usual"] | self.custom.get("usual", {})

    def slots(self) -> list[Slot]:
        """Return a slot for each dish. In each course, the expected dishes that can be served come first."""
        expected, slots = [slot for kind in expected_kinds(self.occasion) if (slot := self._slot_for(kind))], []
        for course, count in self._sizes().items():
            usual = (self._slot_for(kind) for kind in self.usual[course])
            others = [slot for slot in usual if slot and not any(_covers(slot, other) for other in expected)]
            wanted = [slot for slot in expected if slot.course is course] + others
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
            fit -= FOREIGN * catalogue.terms("cuisine").any_of(conventions()["cuisines"]["foreign"])
        seasonal = facts.sure(*(fact_name("season", season) for season in SEASONS))
        in_season = facts.sure(fact_name("season", season_of(self.constraints.meal.date)))
        fit -= OUT_OF_SEASON * (seasonal & ~in_season & ~self.constraints.features.courses[Course.COLD])
        return fit + DELICACY * facts.sure("trait:delicacy")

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
        slot, dishes = self._slot(course_of_kind(kind)), of_kind(self.catalogue, kind)
        if kind in expected_kinds(self.occasion):  # Custom outranks the rule that a main dish is hot.
            slot = replace(slot, allowed=slot.allowed | (dishes & self.constraints.for_everyone), by_custom=True)
        among = dishes & slot.allowed & self.constraints.allowed
        return replace(slot, among=among) if among.any() else None

    def _slot(self, course: Course) -> Slot:
        allowed, cold = self.constraints.slot(course).allowed, self.constraints.features.courses[Course.COLD]
        allowed = ~self._out_of_place if allowed is None else allowed & ~self._out_of_place
        return Slot(course, allowed=allowed if course in (Course.COLD, Course.SWEET) else allowed & ~cold)

    @cached_property
    def _out_of_place(self) -> np.ndarray:
        """Return a mask of the rows that custom avoids at this occasion, or keeps for another."""
        mask = titled(self.catalogue, self.custom.get("avoids", ""))
        for kind, rule in customs()["kinds"].items():
            if rule.get("only_by_custom") and kind not in self.custom["expects"]:
                mask |= of_kind(self.catalogue, kind)
        return mask


def _covers(usual: Slot, expected: Slot) -> bool:
    """Return whether an expected dish already fills a usual place, as duck does that of poultry."""
    assert usual.among is not None
    assert expected.among is not None
    return usual.course is expected.course and bool(usual.among[expected.among].mean() >= SAME_KIND)
