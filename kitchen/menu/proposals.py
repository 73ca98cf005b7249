"""Have the planner fill a household's meals, swap one dish, or name dishes that would complete a meal."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date, timedelta

import numpy as np
from django.db import transaction

from accounts.models import Member
from food.restrictions import FLESH, Restrictions
from kitchen.menu.repertoire import repertoire_of
from kitchen.menu.seating import change_habits, create_meals, diners_at, habits_of, meals_between, ruled_out
from kitchen.menu.wishes import wishes_of
from kitchen.models import Household, Meal, MenuItem
from kitchen.planning.planner import WEEK, Gap, Sitting, plan
from kitchen.planning.table import Course, layout, still_wanted
from recipes.models import Recipe
from recommender.index.catalogue import Catalogue
from recommender.index.current import catalogue_for

MOST_DAYS = 31
WEEKDAY_MINUTES, WEEKEND_MINUTES = 45, 180  # for one dish
REMEMBERED_SWAPS = 30
TURNED_DOWN = 1.5  # the appeal that a dish loses when its meal is planned again
PASSED_OVER = 20.0  # and when it was swapped away: it returns only once the others have had their turn
FULL_TABLE = 5  # people, whose table holds a dish of each course
SUGGESTED = 4


def plan_days(
    household: Household,
    first: date,
    days: int,
    *,
    people: int,
    soup: bool,
    lunches: bool | None,
    seed: int | None = None,
) -> None:
    """Plan each day's dinner, and lunch if wanted. The choices become the household's habits; None leaves its own."""
    kinds = list(Meal.Kind) if lunches else [Meal.Kind.DINNER]
    last = first + timedelta(days - 1)
    sittings = [(first + timedelta(offset), kind.value) for offset in range(days) for kind in kinds]
    with transaction.atomic():
        household.lock()
        planned = household.meals.filter(date__range=(first, last))
        if lunches is False and habits_of(household, planned).lunches:
            _drop_lunches(household, first, last)
        if lunches is not None:
            household.lunches = lunches
        create_meals(household, sittings)
        change_habits(household, planned.filter(kind__in=kinds), people=people, soup=soup)
    plan_meals(household, sittings, seed)


def plan_meals(household: Household, sittings: Sequence[tuple[date, str]], seed: int | None = None) -> None:
    """Locked and cooked dishes stay, and the rest of each table is laid anew around them."""
    catalogue = catalogue_for(household)
    with transaction.atomic():
        household.lock()
        create_meals(household, sittings)
        meals = _meals_around(household, min(sittings)[0], max(sittings)[0])
        chosen = [meal for meal in meals if (meal.date, meal.kind) in sittings]
        wishes = wishes_of(_members_at(chosen), catalogue, seed)
        dropped = [dish for meal in chosen for dish in meal.dishes.all() if not dish.settled]
        wishes.appeal[_rows(catalogue, dropped)] -= TURNED_DOWN
        tables = [_to_lay(catalogue, meal) if meal in chosen else _as_laid(catalogue, meal) for meal in meals]
        dishes = [
            _filled(MenuItem(meal=meal, course=course), catalogue, choice)
            for meal, table, choices in zip(meals, tables, plan(repertoire_of(catalogue), tables, wishes), strict=True)
            for course, choice in zip(table.wanted, choices, strict=True)
        ]
        MenuItem.objects.filter(pk__in=[dish.pk for dish in dropped]).delete()
        MenuItem.objects.bulk_create(_still_there(dishes))


def swap(dish: MenuItem, seed: int | None = None) -> bool:
    """Put another dish of the course in this one's place. If there is none, one that suits the table stays."""
    household, catalogue = dish.meal.household, catalogue_for(dish.meal.household)
    wishes = wishes_of(_members_at([dish.meal]), catalogue, seed)
    with transaction.atomic():
        household.lock()
        restrictions = ruled_out(diners_at(dish.meal))
        course = _course_for(dish, restrictions)
        tables = _week_around(catalogue, dish.meal, [course], without=dish)
        current = _rows(catalogue, [dish])
        welcome = wishes.welcome & ~np.isin(catalogue.dishes, catalogue.dishes[current])
        wishes.appeal[np.isin(catalogue.ids, dish.passed_over)] -= PASSED_OVER
        [choice] = plan(repertoire_of(catalogue), tables, replace(wishes, welcome=welcome))[0]
        if isinstance(choice, Gap) and catalogue.allowed(restrictions)[current].any():
            return False
        passed_over = [*dish.passed_over, *filter(None, [dish.recipe_id])][-REMEMBERED_SWAPS:]
        [new] = _still_there([_filled(MenuItem(course=course), catalogue, choice)])
        MenuItem.objects.filter(pk=dish.pk).update(
            recipe=new.recipe_id,
            gap=new.gap,
            course=new.course,
            locked=False,
            cooking=None,
            times=None,
            passed_over=passed_over,
        )
        return new.recipe_id is not None


def additions(meal: Meal, catalogue: Catalogue) -> list[int]:
    """Rows that could all join a meal."""
    wishes = wishes_of(_members_at([meal]), catalogue, seed=meal.pk)
    tables = _week_around(catalogue, meal, _full_table(ruled_out(diners_at(meal))))
    return _found(plan(repertoire_of(catalogue), tables, wishes)[0])


def goes_well_with(row: int, catalogue: Catalogue, restrictions: Restrictions, member: Member | None) -> list[int]:
    """The rest of a table around one dish: other courses, other main foods, other techniques."""
    repertoire = repertoire_of(catalogue)
    wanted = still_wanted(_full_table(restrictions), [repertoire.courses_of(row)])[-SUGGESTED:]
    wanted.sort(key=lambda course: bool(repertoire.courses[course][row]))
    table = Sitting(0, [row], wanted, catalogue.allowed(restrictions))
    return _found(
        plan(repertoire, [table], wishes_of([member] if member else [], catalogue, seed=int(catalogue.ids[row])))[0]
    )


def course_of(recipe_id: int, catalogue: Catalogue) -> str:
    """Empty for what is no dinner dish."""
    row = catalogue.row_of(recipe_id)
    fits = repertoire_of(catalogue).courses_of(row) if row is not None else set()
    return next((course for course in Course if course in fits), "")


def _members_at(meals: list[Meal]) -> list[Member]:
    """Return the members whose taste counts: those seated at any of the meals, or else the whole household."""
    seated = {member.pk: member for meal in meals for member in meal.members.all()}
    return list(seated.values() or meals[0].household.members.all())


def _drop_lunches(household: Household, first: date, last: date) -> None:
    """Except those that hold a locked or cooked dish."""
    lunches = household.meals.filter(date__range=(first, last), kind=Meal.Kind.LUNCH)
    lunches.exclude(dishes__locked=True).exclude(dishes__cooking__isnull=False).delete()


def _minutes_for(meal: Meal) -> int:
    return WEEKEND_MINUTES if meal.leisurely else WEEKDAY_MINUTES


def _meatless(restrictions: Restrictions) -> bool:
    return restrictions.classes >= FLESH


def _full_table(restrictions: Restrictions) -> list[Course]:
    return layout(FULL_TABLE, soup=True, meatless=_meatless(restrictions), leisurely=True)


def _course_for(dish: MenuItem, restrictions: Restrictions) -> Course:
    """Who is at the table may have changed since the dish was planned."""
    course = Course(dish.course or Course.SIDE)
    return Course.PROTEIN if course in (Course.MEAT, Course.MAIN) and _meatless(restrictions) else course


def _meals_around(household: Household, first: date, last: date) -> list[Meal]:
    return meals_between(household, first - timedelta(2 * WEEK), last + timedelta(WEEK - 1))


def _week_around(
    catalogue: Catalogue, meal: Meal, wanted: list[Course], without: MenuItem | None = None
) -> list[Sitting]:
    """The meal, wanting these courses, and then the others of its week."""
    kept = _rows(catalogue, (dish for dish in MenuItem.objects.filter(meal=meal) if dish != without))
    allowed = catalogue.allowed(ruled_out(diners_at(meal)))
    others = [
        _as_laid(catalogue, other) for other in _meals_around(meal.household, meal.date, meal.date) if other != meal
    ]
    return [Sitting(meal.date.toordinal(), kept, wanted, allowed, _minutes_for(meal)), *others]


def _as_laid(catalogue: Catalogue, meal: Meal) -> Sitting:
    return Sitting(meal.date.toordinal(), _rows(catalogue, meal.dishes.all()))


def _to_lay(catalogue: Catalogue, meal: Meal) -> Sitting:
    restrictions = ruled_out(diners_at(meal))
    kept = _rows(catalogue, (dish for dish in meal.dishes.all() if dish.settled))
    courses = layout(meal.people, soup=meal.soup, meatless=_meatless(restrictions), leisurely=meal.leisurely)
    wanted = still_wanted(courses, map(repertoire_of(catalogue).courses_of, kept))
    return Sitting(meal.date.toordinal(), kept, wanted, catalogue.allowed(restrictions), _minutes_for(meal))


def _rows(catalogue: Catalogue, dishes: Iterable[MenuItem]) -> list[int]:
    return [row for row in catalogue.rows_of(dish.recipe_id or 0 for dish in dishes).tolist() if row >= 0]


def _found(choices: Iterable[int | Gap]) -> list[int]:
    return [choice for choice in choices if not isinstance(choice, Gap)]


def _filled(dish: MenuItem, catalogue: Catalogue, choice: int | Gap) -> MenuItem:
    if isinstance(choice, Gap):
        dish.gap = choice
    else:
        dish.recipe_id = int(catalogue.ids[choice])
        if dish.course not in repertoire_of(catalogue).courses_of(choice):  # it stands in
            dish.course = Course.SIDE
    return dish


def _still_there(dishes: list[MenuItem]) -> list[MenuItem]:
    """A recipe may have been deleted since the catalogue was read."""
    there = set(Recipe.objects.filter(pk__in=[dish.recipe_id or 0 for dish in dishes]).values_list("pk", flat=True))
    for dish in dishes:
        if dish.recipe_id not in there:
            dish.recipe_id = None
    return dishes
