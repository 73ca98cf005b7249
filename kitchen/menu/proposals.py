"""Have the planner fill a household's meals, swap one dish, or name dishes that would complete a meal."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from datetime import date, timedelta

import numpy as np
from django.db import transaction

from accounts.models import Member
from food.restrictions import Restrictions
from kitchen.feasts.table import FeastTable
from kitchen.menu.constraints import MealConstraints, packs_well
from kitchen.menu.features import features_of
from kitchen.menu.layout import Layouts
from kitchen.menu.preferences import Tastes
from kitchen.menu.queries import meals_between
from kitchen.menu.reasons import reason_for
from kitchen.menu.seating import MealTime, change_habits, create_meals, habits_of, make_room, meal_at
from kitchen.menu.sharing import is_meatless
from kitchen.models import Household, Meal, MenuItem
from kitchen.planning.courses import WHOLE_MEALS, Course, courses_with_rice, still_wanted
from kitchen.planning.pairs import WEEK
from kitchen.planning.planner import Choice, plan
from kitchen.planning.requests import Gap, MealRequest, Slot
from recipes.models import Recipe
from recommender.index.catalogue import Catalogue
from recommender.index.current import catalogue_for

MOST_DAYS = 31
REMEMBERED_SWAPS = 30
TURNED_DOWN, TURNED_DOWN_AT_FEAST = 70.0, 3.0  # A dish loses so much appeal when its meal is planned again.
PASSED_OVER = 440.0  # One that was swapped away loses so much, and returns only once the others have had their turn.
FEAST_CHANCE = 3.0  # Each dish at a feast gains up to this much more at random, since few compete for a place.
FEAST_NEEDS = 0.2  # Needs are multiplied by this at a feast, where they need not outweigh the costs of rotation.py.
FULL_MEAL = 4  # A meal of this many dishes has one of each course that goes with rice.
SUGGESTED = 4
# A dish that must go is replaced from these courses, if its own has nothing left.
STAND_INS = {
    **dict.fromkeys(WHOLE_MEALS, (Course.MEAT, Course.PROTEIN)),
    Course.MEAT: (Course.PROTEIN,),
    Course.VEGETABLE: (Course.SIDE,),
}


def plan_days(
    household: Household,
    first: date,
    days: int,
    *,
    people: int,
    soup: bool,
    lunches: bool | None,
    recipe_ids: Collection[int] = (),
    seed: int | None = None,
) -> None:
    """Plan each day's dinner, and its lunch if wanted. The choices become the household's habits.

    If `lunches` is None, only dinners are planned and that habit stays. The recipes of `recipe_ids` are used first.
    A feast stays as it is.
    """
    kinds = list(Meal.Kind) if lunches else [Meal.Kind.DINNER]
    last = first + timedelta(days - 1)
    times = [(first + timedelta(offset), kind.value) for offset in range(days) for kind in kinds]
    with transaction.atomic():
        household.lock()
        planned = household.meals.filter(date__range=(first, last), occasion="")
        if lunches is False and habits_of(household, planned).lunches:
            _drop_lunches(household, first, last)
        if lunches is not None:
            household.lunches = lunches
        create_meals(household, times)
        change_habits(household, planned.filter(kind__in=kinds), people=people, soup=soup)
        feasts = set(household.meals.filter(date__range=(first, last)).exclude(occasion="").values_list("date", "kind"))
    if ordinary := [time for time in times if time not in feasts]:
        plan_meals(household, ordinary, seed, recipe_ids)


def plan_meals(
    household: Household, times: Sequence[MealTime], seed: int | None = None, recipe_ids: Collection[int] = ()
) -> None:
    """Plan these meals anew around their locked and cooked dishes."""
    catalogue = catalogue_for(household)
    with transaction.atomic():
        household.lock()
        create_meals(household, times)
        meals, rules = _meals_around(household, min(times)[0], max(times)[0]), list(household.menu_rules.all())
        chosen = [MealConstraints(meal, catalogue, rules) for meal in meals if (meal.date, meal.kind) in times]
        others = [_as_planned(catalogue, meal) for meal in meals if (meal.date, meal.kind) not in times]
        tastes = Tastes(_members_at([each.meal for each in chosen]), catalogue, recipe_ids)
        preferences = tastes.preferences(random_generator(seed))
        dropped = [dish for each in chosen for dish in each.meal.dishes.all() if not dish.settled]
        preferences.appeal[[row for row in _rows(catalogue, dropped) if not tastes.collection[row]]] -= TURNED_DOWN
        layouts = Layouts(tastes, preferences, others)
        kept = [_rows(catalogue, (dish for dish in each.meal.dishes.all() if dish.settled)) for each in chosen]
        requests = [
            each.request(rows, layouts.slots(each, rows), tastes) for each, rows in zip(chosen, kept, strict=True)
        ]
        planned = zip(chosen, kept, plan(features_of(catalogue), requests + others, preferences), strict=False)
        _replace(dropped, [item for each, rows, choices in planned for item in _items(each, rows, choices, tastes)])


def plan_feast(household: Household, day: date, kind: str, occasion: str, people: int, seed: int | None = None) -> Meal:
    """Make a meal the feast of an occasion in fixtures/feasts.toml, plan it around its locked dishes, and return it."""
    catalogue = catalogue_for(household)
    with transaction.atomic():
        meals = household.meals.filter(pk=meal_at(household, day, kind).pk)
        meals.update(occasion=occasion, people=people)
        make_room(meals)
        meal = meals.get()
        dishes, constraints = list(meal.dishes.all()), MealConstraints(meal, catalogue, rules=())
        kept, table = _rows(catalogue, (dish for dish in dishes if dish.settled)), FeastTable(constraints)
        dropped = [dish for dish in dishes if not dish.settled]
        chance = random_generator(seed)
        preferences = Tastes(_members_at([meal]), catalogue).preferences(chance)
        preferences.appeal[:] += chance.uniform(0, FEAST_CHANCE, catalogue.size)
        preferences.appeal[_rows(catalogue, dropped)] -= TURNED_DOWN_AT_FEAST
        request = _as_feast(constraints.request(kept, _slots_left(table.slots(), kept, catalogue)), table)
        [choices] = plan(features_of(catalogue), [request], preferences)
        _replace(dropped, [_item(meal, choice, catalogue) for choice in choices])
    return meal


def swap(dish: MenuItem, seed: int | None = None) -> bool:
    """Put another dish of the course in this one's place, and return whether there was one.

    If there is none, a dish that suits the meal stays, and any other gives way to a dish of another course,
    or else leaves a gap.
    """
    household, catalogue = dish.meal.household, catalogue_for(dish.meal.household)
    tastes = Tastes(_members_at([dish.meal]), catalogue)
    preferences, current = tastes.preferences(random_generator(seed)), _rows(catalogue, [dish])
    preferences.welcome[np.isin(catalogue.dishes, catalogue.dishes[current])] = False
    preferences.appeal[np.isin(catalogue.ids, dish.passed_over)] -= PASSED_OVER
    is_feast = bool(dish.meal.occasion)
    with transaction.atomic():
        household.lock()
        constraints = MealConstraints(dish.meal, catalogue, () if is_feast else household.menu_rules.all())
        kept = _rows(catalogue, MenuItem.objects.filter(meal=dish.meal).exclude(pk=dish.pk))
        course, stays = _course_for(dish, constraints), constraints.allowed[current].any()
        if is_feast:
            table = FeastTable(constraints)
            requests = [_as_feast(constraints.request(kept, [table.slot_of(next(iter(current), None), course)]), table)]
        else:
            courses = [course] if stays else [course, *STAND_INS.get(course, ())]
            requests = [constraints.request(kept, [constraints.slot(each)], tastes) for each in courses]
        others = _other_meals(catalogue, dish.meal)
        attempts = (plan(features_of(catalogue), [request, *others], preferences)[0] for request in requests)
        first = next(attempts)
        choices = first if _found(first) else next(filter(_found, attempts), first)
        if isinstance(choices[0].row, Gap) and stays:
            return False
        [new] = _without_deleted_recipes(_items(constraints, kept, choices, tastes))
        MenuItem.objects.filter(pk=dish.pk).update(
            recipe=new.recipe_id,
            gap=new.gap,
            course=new.course,
            reason={} if is_feast else new.reason,
            packed=0 if is_feast else new.packed,
            locked=False,
            cooking=None,
            times=None,
            passed_over=[*dish.passed_over, *filter(None, [dish.recipe_id])][-REMEMBERED_SWAPS:],
        )
        return new.recipe_id is not None


def additions(meal: Meal, catalogue: Catalogue) -> list[int]:
    """Return the rows of some dishes that could all join a meal."""
    constraints = MealConstraints(meal, catalogue, meal.household.menu_rules.all())
    slots = [constraints.slot(course) for course in _full_meal(meatless=constraints.is_meatless)]
    tastes, kept = Tastes(_members_at([meal]), catalogue), _rows(catalogue, meal.dishes.all())
    request = replace(constraints.request(kept, slots, tastes), hands_on_minutes=math.inf)
    preferences = tastes.preferences(random_generator(meal.pk))
    return _found(plan(features_of(catalogue), [request, *_other_meals(catalogue, meal)], preferences)[0])


def goes_well_with(row: int, catalogue: Catalogue, restrictions: Restrictions, member: Member | None) -> list[int]:
    """Return the rows that complete a meal around one dish, with other courses, main foods and techniques."""
    features = features_of(catalogue)
    courses = still_wanted(_full_meal(meatless=is_meatless(restrictions)), [features.courses_of(row)])[-SUGGESTED:]
    courses.sort(key=lambda course: bool(features.courses[course][row]))
    request = MealRequest(0, [row], [Slot(course) for course in courses], catalogue.allowed(restrictions))
    preferences = Tastes([member] if member else [], catalogue).preferences(random_generator(int(catalogue.ids[row])))
    return _found(plan(features, [request], preferences)[0])


def course_of(recipe_id: int, catalogue: Catalogue) -> str:
    """Return the first course that a recipe fits, or "" for a drink, a sauce and the like."""
    row = catalogue.row_of(recipe_id)
    fits = features_of(catalogue).courses_of(row) if row is not None else set()
    return next((course for course in Course if course in fits), "")


def random_generator(seed: int | None) -> np.random.Generator:
    """Return the source of the chance that makes each plan a different one."""
    return np.random.default_rng(seed)


def _members_at(meals: list[Meal]) -> list[Member]:
    """Return the members whose taste counts: those seated at any of the meals, or else the whole household."""
    seated = {member.pk: member for meal in meals for member in meal.seated_members}
    return list(seated.values() or meals[0].household.members.all())


def _drop_lunches(household: Household, first: date, last: date) -> None:
    """Delete the lunches of these days, except feasts and those that hold a locked or cooked dish."""
    lunches = household.meals.filter(date__range=(first, last), kind=Meal.Kind.LUNCH, occasion="")
    lunches.exclude(dishes__locked=True).exclude(dishes__cooking__isnull=False).delete()


def _full_meal(*, meatless: bool) -> list[Course]:
    return [*courses_with_rice(FULL_MEAL, meatless=meatless, leisurely=True), Course.SOUP]


def _course_for(dish: MenuItem, meal: MealConstraints) -> Course:
    """Return the course in which a dish is replaced. Who is at the meal may have changed since it was planned."""
    course = Course(dish.course or Course.SIDE)
    if course in WHOLE_MEALS and not (meal.features.courses[course] & meal.allowed & meal.for_everyone).any():
        course = Course.MEAT
    return Course.PROTEIN if course is Course.MEAT and meal.is_meatless else course


def _as_feast(request: MealRequest, table: FeastTable) -> MealRequest:
    """Return the request without limits of time, and with what suits the occasion."""
    needs = [
        replace(need, weight=FEAST_NEEDS * need.weight) for need in request.needs if need.reason.kind != "packed-lunch"
    ]
    fit = request.fit + table.fit
    return replace(request, fit=fit, needs=needs, minutes=math.inf, hands_on_minutes=math.inf, is_feast=True)


def _slots_left(slots: Sequence[Slot], kept: Iterable[int], catalogue: Catalogue) -> list[Slot]:
    """Return the slots that remain when each kept row has taken one: a slot that requires it, or one of its course."""
    left, courses = list(slots), features_of(catalogue).courses
    for row in kept:
        requiring = [slot for slot in left if slot.among is not None and slot.among[row]]
        of_course = [slot for slot in reversed(left) if not slot.by_custom and courses[slot.course][row]]
        if fitting := requiring or of_course:
            left.remove(fitting[0])
    return left


def _meals_around(household: Household, first: date, last: date) -> list[Meal]:
    return meals_between(household, first - timedelta(2 * WEEK), last + timedelta(WEEK - 1))


def _other_meals(catalogue: Catalogue, meal: Meal) -> list[MealRequest]:
    around = _meals_around(meal.household, meal.date, meal.date)
    return [_as_planned(catalogue, other) for other in around if other != meal]


def _as_planned(catalogue: Catalogue, meal: Meal) -> MealRequest:
    return MealRequest(meal.date.toordinal(), _rows(catalogue, meal.dishes.all()))


def _rows(catalogue: Catalogue, dishes: Iterable[MenuItem]) -> list[int]:
    return [row for row in catalogue.rows_of(dish.recipe_id or 0 for dish in dishes).tolist() if row >= 0]


def _found(choices: Iterable[Choice]) -> list[int]:
    return [choice.row for choice in choices if not isinstance(choice.row, Gap)]


def _item(meal: Meal, choice: Choice, catalogue: Catalogue) -> MenuItem:
    course = choice.slot.course
    if isinstance(choice.row, Gap):
        return MenuItem(meal=meal, course=course, gap=choice.row)
    stands_in = course is Course.PROTEIN and not features_of(catalogue).courses[course][choice.row]
    return MenuItem(meal=meal, course=Course.SIDE if stands_in else course, recipe_id=int(catalogue.ids[choice.row]))


def _items(meal: MealConstraints, kept: list[int], choices: list[Choice], tastes: Tastes) -> list[MenuItem]:
    """Return an unsaved menu item for each choice, with its reason and the servings that are packed for tomorrow."""
    items, rows = [_item(meal.meal, choice, meal.catalogue) for choice in choices], _found(choices) + kept
    for item, (_slot, row) in zip(items, choices, strict=True):
        if not isinstance(row, Gap):
            item.reason = reason_for(row, item.course, rows, meal, tastes)._asdict()
            item.packed = meal.packed_lunches and meal.packed_lunches * bool(packs_well(meal.catalogue)[row])
    return items


def _replace(dropped: list[MenuItem], items: list[MenuItem]) -> None:
    MenuItem.objects.filter(pk__in=[dish.pk for dish in dropped]).delete()
    MenuItem.objects.bulk_create(_without_deleted_recipes(items))


def _without_deleted_recipes(dishes: list[MenuItem]) -> list[MenuItem]:
    """Return the dishes, after emptying those whose recipe was deleted since the catalogue was read."""
    there = set(Recipe.objects.filter(pk__in=[dish.recipe_id or 0 for dish in dishes]).values_list("pk", flat=True))
    for dish in dishes:
        if dish.recipe_id not in there:
            dish.recipe_id = None
    return dishes
