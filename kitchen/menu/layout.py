"""Decide the courses of a meal: dishes that go with rice, or a night of noodles, dumplings or hot pot."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from food.dishes.calendar import season_of
from kitchen.menu.constraints import MealConstraints, packs_well
from kitchen.menu.features import flaws, unusualness
from kitchen.menu.foods import conventions
from kitchen.menu.preferences import Tastes
from kitchen.models import Meal, MenuRule
from kitchen.planning.courses import (
    WHOLE_MEALS,
    Course,
    courses_around,
    courses_with_rice,
    dish_count,
    still_wanted,
)
from kitchen.planning.planner import QUICKEST_MINUTES
from kitchen.planning.requests import MealRequest, Preferences, Slot

WORST_CENTRE = -4.0  # A night of noodles or the like needs a dish whose taste and fit, less its flaws, exceed this.
# A dish of these courses joins a meal of noodles or the like, if that leaves one of these needs unmet.
EXTRA_FOR = {
    Course.VEGETABLE: ("greens", "age-group"),
    Course.MEAT: ("protein", "packed-lunch", "rule"),
    Course.PROTEIN: ("protein", "packed-lunch"),
}


class Layouts:
    """This class lays out the meals of one plan. It counts the nights of each kind, lest their dishes run out."""

    def __init__(self, tastes: Tastes, preferences: Preferences, other_meals: Iterable[MealRequest]) -> None:
        self.tastes, self.catalogue = tastes, tastes.catalogue
        dishes, recent_rows = self.catalogue.dishes, [row for meal in other_meals for row in meal.kept]
        self.fresh = preferences.welcome & ~np.isin(dishes, dishes[recent_rows])
        self.welcome = preferences.welcome
        self.claimed: Counter[Course] = Counter()

    def slots(self, meal: MealConstraints, kept: Sequence[int]) -> list[Slot]:
        """Return the slots that are to be filled beside the kept rows."""
        kept_courses = [meal.features.courses_of(row) for row in kept]
        soup = meal.meal.soup or MenuRule.Kind.SOUP in meal.rules
        count = dish_count(meal.meal.people)
        if meal.stated_minutes:  # A short evening has fewer dishes, rather than a late dinner.
            room = max(meal.stated_minutes // QUICKEST_MINUTES, 1)
            soup = soup and (room > min(count, 2) or MenuRule.Kind.SOUP in meal.rules)
            count = max(min(count, room - soup), 1)
        if centre := self._centre(meal, kept_courses, count):
            courses = courses_around(centre, count, meatless=meal.is_meatless)
            extras = [Course.VEGETABLE, Course.PROTEIN if meal.is_meatless else Course.MEAT] if count > 1 else []
            extras = [] if centre is Course.HOT_POT else extras
            optional = still_wanted(extras, [*kept_courses, *({course} for course in courses)])
            soup = MenuRule.Kind.SOUP in meal.rules
        else:
            courses = courses_with_rice(count, meatless=meal.is_meatless, leisurely=meal.meal.leisurely)
            optional = []
            if meal.meatless_diners and not meal.is_meatless:
                replaced = {Course.VEGETABLE if meal.stated_minutes and Course.SIDE not in courses else Course.SIDE}
                courses = [*still_wanted(courses, [replaced]), Course.PROTEIN]
        wanted = still_wanted(courses + [Course.SOUP] * soup, kept_courses)
        spared = {"packed-lunch"} if meal.meal.people == 1 else set()  # One person packs the one-pot meal itself.
        return [*map(meal.slot, wanted), *(meal.slot(course, {*EXTRA_FOR[course]} - spared) for course in optional)]

    def _centre(self, meal: MealConstraints, kept: list[set[Course]], count: int) -> Course | None:
        """Return the course that the meal is built around, or None for dishes that go with rice."""
        if kept_centre := next((course for course in WHOLE_MEALS for fits in kept if course in fits), None):
            return kept_centre
        for kind in meal.rules:
            if kind == MenuRule.Kind.RICE:
                return None
            if kind in WHOLE_MEALS and self._candidates(meal, Course(kind), self.welcome).any():
                return Course(kind)
        if MenuRule.Kind.FISH in meal.rules or any(Course.MEAT in fits for fits in kept):
            return None
        for course in self._customary(meal.meal, count):
            if self._good_dishes(meal, course) > self.claimed[course]:
                self.claimed[course] += 1
                return course
        return None

    def _customary(self, meal: Meal, count: int) -> Iterator[Course]:
        """Yield the courses that this household would build this meal around without being asked."""
        if count == 1:
            yield Course.MAIN
        habits = {
            "northern": self.tastes.is_northern,
            "winter": self.tastes.is_northern and meal.people > 1 and season_of(meal.date) == "winter",
            "alone": meal.people == 1,
        }
        for habit, nights in conventions()["nights"].items():
            if habits[habit] and (meal.kind == Meal.Kind.DINNER or habit == "alone"):
                yield from (Course(course) for course, days in nights.items() if meal.date.weekday() in days)

    def _good_dishes(self, meal: MealConstraints, course: Course) -> int:
        """Return how many dishes of a course suit the meal, are liked well enough and were not eaten lately."""
        catalogue, tastes = self.catalogue, self.tastes
        rows = self._candidates(meal, course, self.fresh) & (meal.features.minutes <= meal.dish_minutes)
        if meal.packed_lunches and meal.meal.people == 1:
            rows &= packs_well(catalogue)
        if tastes.collection.any():
            rows &= tastes.collection
        taste = np.mean([*tastes.by_member.values()], axis=0) if tastes.by_member else 0
        worth = meal.fit - flaws(catalogue) - unusualness(catalogue) + taste
        return len(np.unique(catalogue.dishes[rows & (worth > WORST_CENTRE)]))

    def _candidates(self, meal: MealConstraints, course: Course, among: np.ndarray) -> np.ndarray:
        return meal.features.courses[course] & meal.allowed & meal.for_everyone & among
