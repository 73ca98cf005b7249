"""Work out what one meal asks of its dishes, from who is at it, the date, the kitchen and the household's rules."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import timedelta
from functools import cached_property

import numpy as np

from food.restrictions import FLESH, Restrictions
from kitchen.menu.cravings import cravings
from kitchen.menu.features import features_of, for_company, for_days_off
from kitchen.menu.foods import conventions, described_as, led_by, title_ends
from kitchen.menu.goals import goal_costs
from kitchen.menu.mismatches import names_heat
from kitchen.menu.preferences import Tastes
from kitchen.menu.rotation import turn_costs
from kitchen.menu.rules import rules_for
from kitchen.menu.seasons import season_fit
from kitchen.menu.seating import ruled_out
from kitchen.menu.sharing import is_meatless, ruled_out_for_all
from kitchen.models import Meal, MenuRule
from kitchen.models.menu import SATURDAY
from kitchen.planning.courses import MAIN_COURSES, WHOLE_MEALS, Course
from kitchen.planning.requests import MealNeed, MealRequest, Reason, Slot
from recommender.index.catalogue import Catalogue
from recommender.index.derived import per_segment

# Unless the household says how long it has, these limit each dish's total time and the whole meal's work.
WEEKDAY_MINUTES, WEEKEND_MINUTES = 60, 180
WEEKDAY_WORK, WEEKEND_WORK, WORK_A_DISH = 25, 55, 13

# These are on the scale of the planner's costs, and were set by reading the menus of benchmarks/menus.py.
RULE, OWN_DISH = 1200.0, 400.0  # These and the next four are what a dish gains by meeting each kind of `MealNeed`.
AGE_GROUP, PACKED_LUNCH, GREENS, NOURISHMENT = 210.0, 100.0, 94.0, 170.0
TOO_FINE = 8.0  # A dish for days off loses this much on a working day, and one for company with one diner.
# A dish loses so much for each degree of heat if a child or an old person is there, or the second among lovers of heat.
HOT_BESIDE_FRAIL, HOT_IF_USED_TO_IT = np.array([0, 5, 9, 14]), np.array([0, 0, 1.5, 14])
OUT_OF_PLACE = 12.0  # Whole nuts lose this much beside a toddler, and a starchy side dish beside noodles.
MEATLESS_CENTRE = 30.0  # Hot pot or dumplings without meat lose this much where everyone eats meat.
SPARE_FOR_CHILD = 70.0  # A side dish that children like costs this, which keeps it for a meal that has no other.
NOT_FOR_ONE = 1.5  # A dish loses this much for each diner who cannot eat it.
SURELY_GREEN = 0.7  # From this confidence in `trait:green`, a dish wholly meets the need for greens.


class MealConstraints:
    """This class holds all that the planner must know of one meal, apart from its courses and its diners' tastes."""

    def __init__(self, meal: Meal, catalogue: Catalogue, rules: Iterable[MenuRule]) -> None:
        self.meal, self.household, self.catalogue = meal, meal.household, catalogue
        self.features, self.diners, self.rules = features_of(catalogue), meal.diners, rules_for(meal, rules)
        self.age_groups = sorted({*self.household.cooks_for, *(diner.age_group for diner in self.diners)} - {""})
        self.goals = sorted({diner.goal for diner in self.diners} - {""})

    def request(self, kept: Sequence[int], slots: Sequence[Slot], tastes: Tastes | None = None) -> MealRequest:
        """Return the request to fill these slots beside the kept rows. With `tastes`, dishes take turns."""
        usual_work = (WEEKEND_WORK if self.meal.leisurely else WEEKDAY_WORK) + WORK_A_DISH * (len(kept) + len(slots))
        fit, needs = self.fit, self.needs
        if {slot.course for slot in slots}.union(*map(self.features.courses_of, kept)) & {*WHOLE_MEALS}:
            fit = fit - OUT_OF_PLACE * (described_as(self.catalogue, "starchy") & self.features.courses[Course.SIDE])
        members = [member.pk for member in self.meal.seated_members]
        if tastes:
            # Whoever loves lamb eats it in summer too.
            fit = fit - season_fit(self.catalogue, self.meal.date).clip(max=0) * tastes.of_loved_meats
            fit -= turn_costs(tastes, fit, self.household.pk, self.meal.date)
            if "child" in self.age_groups:
                fit -= SPARE_FOR_CHILD * _suits_age(self.catalogue, "child") * self.features.courses[Course.SIDE]
            with_young = not {"toddler", "child"}.isdisjoint(self.age_groups)
            needs = [*needs, *cravings(tastes, members, self.meal.date, with_young=with_young)]
        return MealRequest(
            day=self.meal.date.toordinal(),
            kept=kept,
            slots=slots,
            allowed=self.allowed,
            fit=fit,
            needs=needs,
            members=members,
            minutes=self.dish_minutes,
            hands_on_minutes=self.stated_minutes or usual_work,
            is_deadline=bool(self.stated_minutes),
        )

    def slot(self, course: Course, only_for: Collection[str] = ()) -> Slot:
        """Return a slot for a course. Only a meat dish may be one that some diner cannot eat."""
        return Slot(course, allowed=None if course is Course.MEAT else self.for_everyone, only_for=only_for)

    @cached_property
    def stated_minutes(self) -> int | None:
        """Return the minutes in which the household wants this meal on the table, if it has said."""
        if rule := self.rules.get(MenuRule.Kind.MINUTES):
            return rule.minutes
        return None if self.meal.leisurely else self.household.weekday_minutes

    @property
    def dish_minutes(self) -> int:
        return self.stated_minutes or (WEEKEND_MINUTES if self.meal.leisurely else WEEKDAY_MINUTES)

    @cached_property
    def meatless_diners(self) -> int:
        return sum(is_meatless(diner.restrictions) for diner in self.diners)

    @property
    def is_meatless(self) -> bool:
        """Return whether the meal can have no dish of meat or fish."""
        return is_meatless(self._ruled_out) or 0 < self.meatless_diners == len(self.diners) >= self.meal.people

    @cached_property
    def for_everyone(self) -> np.ndarray:
        return self.catalogue.allowed(ruled_out(self.diners))

    @cached_property
    def allowed(self) -> np.ndarray:
        """Return a mask of the rows that may be on the table and that the kitchen can make."""
        facts, allowed = self.catalogue.facts, self.catalogue.allowed(self._ruled_out)
        if self.household.dish_for_each and self.meal.people <= len(self.diners):
            allowed = allowed & np.any(self._for_each_diner, axis=0)
        if self.household.equipment:
            allowed = allowed & facts.cookable_with(self.household.equipment)
            allowed &= ~described_as(self.catalogue, "rare_equipment")
        if MenuRule.Kind.MILD in self.rules:
            allowed = allowed & (facts.heat == 0)
        return allowed

    @cached_property
    def fit(self) -> np.ndarray:
        """Return what each row gains or loses by the date, and by the diners' number, goals, ages and diets."""
        facts = self.catalogue.facts
        fit = season_fit(self.catalogue, self.meal.date).copy()
        if not (self.meal.leisurely or self.meal.occasion):
            fit -= TOO_FINE * for_days_off(self.catalogue)
        if self.meal.people == 1:
            fit -= TOO_FINE * for_company(self.catalogue)
        for goal in self.goals:
            fit -= goal_costs(self.catalogue, goal)
        if self.age_groups:
            used_to_it = any(names_heat([*member.flavours, *member.cuisines]) for member in self.meal.seated_members)
            fit -= (HOT_IF_USED_TO_IT if used_to_it else HOT_BESIDE_FRAIL)[facts.heat]
        if "toddler" in self.age_groups:
            fit -= OUT_OF_PLACE * described_as(self.catalogue, "choking")
        if not (self.meatless_diners or self.is_meatless):
            fit -= MEATLESS_CENTRE * _meatless_centres(self.catalogue)
        if self.household.dish_for_each:
            fit -= NOT_FOR_ONE * np.sum(np.logical_not(self._for_each_diner), axis=0)
        return fit

    @cached_property
    def needs(self) -> list[MealNeed]:
        return list(self._needs())

    @property
    def packed_lunches(self) -> int:
        """Return how many lunches are packed from this meal, which must be the dinner before a working day."""
        is_before_work = self.meal.kind == Meal.Kind.DINNER and (self.meal.date + timedelta(1)).weekday() < SATURDAY
        return self.household.packed_lunches * is_before_work

    def _needs(self) -> Iterator[MealNeed]:
        """Yield the meal's needs, in the order in which they make good reasons."""
        catalogue, features = self.catalogue, self.features
        mains = features.of_any_course(*MAIN_COURSES)
        if (rule := self.rules.get(MenuRule.Kind.FISH)) and not self.is_meatless:
            fish = led_by(catalogue, *conventions()["foods"]["fish"]) & catalogue.facts.sure("category:水产")
            yield MealNeed(rule_reason(rule), fish & features.courses[Course.MEAT], RULE)
        for diner, edible in zip(self.diners, self._for_each_diner, strict=True):
            if self.household.dish_for_each and (self.allowed & ~edible).any():
                yield MealNeed(Reason("own-dish", str(diner)), edible & mains, OWN_DISH)
        for group in self.age_groups:
            yield MealNeed(Reason("age-group", group), _suits_age(catalogue, group), AGE_GROUP)
        if self.packed_lunches:
            yield MealNeed(Reason("packed-lunch"), packs_well(catalogue) & mains, PACKED_LUNCH)
        greens = (catalogue.facts.confidence("trait:green") / SURELY_GREEN).clip(max=1) ** 2
        yield MealNeed(Reason("greens"), greens, GREENS)
        yield MealNeed(Reason("protein"), features.of_any_course(*{*MAIN_COURSES} - {Course.NOODLES}), NOURISHMENT)

    @cached_property
    def _ruled_out(self) -> Restrictions:
        by_rule = Restrictions(FLESH) if MenuRule.Kind.MEATLESS in self.rules else Restrictions()
        return ruled_out_for_all(self.household, self.diners) | by_rule

    @cached_property
    def _for_each_diner(self) -> list[np.ndarray]:
        return [self.catalogue.allowed(ruled_out([diner])) for diner in self.diners]


def rule_reason(rule: MenuRule) -> Reason:
    return Reason("rule", f"{rule.days} {rule.kind} {rule.minutes or ''}".strip())


def packs_well(catalogue: Catalogue) -> np.ndarray:
    return catalogue.facts.sure("occasion:packed-lunch")


@per_segment
def _meatless_centres(catalogue: Catalogue) -> np.ndarray:
    """Return a mask of the hot pots and the dumplings that have no meat or seafood."""
    centres = features_of(catalogue).of_any_course(Course.HOT_POT, Course.DUMPLINGS)
    centres |= title_ends(catalogue, conventions()["endings"]["dumplings"])
    return centres & ~led_by(catalogue, *conventions()["foods"]["flesh"])


@per_segment
def _suits_age(catalogue: Catalogue, group: str) -> np.ndarray:
    """Return how well each row does as the dish of a toddler, a child or an old person. A soup alone is too little."""
    facts, features = catalogue.facts, features_of(catalogue)
    mild = (facts.heat == 0) & ~features.courses[Course.SOUP]
    if group == "child":
        return (mild & facts.sure("suits:children")).astype(np.float32)
    gentle = mild & ~facts.sure("trait:deep-fried", "trait:cold", "trait:delicacy")
    soft = gentle & facts.sure("suits:elderly", "trait:soft")
    if group == "elderly":
        return soft.astype(np.float32)
    return np.maximum(soft * np.float32(0.7), soft & facts.sure("suits:children", "suits:infants"))
