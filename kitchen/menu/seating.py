"""These functions say who is at a meal and what that rules out, and keep the seats in step with the household."""

from collections.abc import Iterable
from datetime import date, timedelta
from statistics import mode
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Member
from accounts.models.member import Diner
from food.restrictions import Restrictions
from kitchen.menu.queries import with_diners
from kitchen.models import Companion, Household, Meal, MenuChange
from kitchen.models.household import MOST_PEOPLE
from kitchen.planning.pairs import WEEK

MealTime = tuple[date, str]  # a day and a kind of meal


class Habits(NamedTuple):
    """These are the choices with which a week is planned."""

    people: int
    soup: bool
    lunches: bool


def ruled_out(diners: Iterable[Diner]) -> Restrictions:
    """Return what a dish that all these diners share must not hold: their restrictions and their dislikes."""
    joined = Restrictions()
    for diner in diners:
        joined |= diner.restrictions | diner.dislikes
    return joined


def regulars_of(household: Household) -> list[Member | Companion]:
    """Return the members and companions who are seated at every new meal."""
    return [*household.members.filter(regular=True), *household.companions.filter(regular=True)]


def week_start(day: date) -> date:
    """Return the first day of the week that holds this day. Weeks are counted from today."""
    return day - timedelta((day - timezone.localdate()).days % WEEK)


def habits_of(household: Household, meals: Iterable[Meal]) -> Habits:
    """Return what is usual among a week's meals, or the household's defaults for a week that is not yet planned."""
    meals = [meal for meal in meals if not meal.occasion]
    if len(meals) < 2:  # A lone meal, such as a dinner with guests, says nothing of the week.
        return Habits(household.people, household.soup, household.lunches)
    lunches = sum(meal.kind == Meal.Kind.LUNCH for meal in meals)
    return Habits(mode(meal.people for meal in meals), mode(meal.soup for meal in meals), 3 * lunches > len(meals))


def create_meals(household: Household, times: Iterable[MealTime]) -> None:
    """Create a meal for each day and kind that has none. It seats the regulars and is as large as its week's others."""
    wanted = sorted(times)
    first, last = week_start(wanted[0][0]), week_start(wanted[-1][0]) + timedelta(WEEK - 1)
    planned = list(household.meals.filter(date__range=(first, last)))
    known = {(meal.date, meal.kind) for meal in planned}
    if missing := [time for time in wanted if time not in known]:
        habits, regulars = habits_of(household, planned), regulars_of(household)
        people = _enough(habits.people, len(regulars))
        meals = Meal.objects.bulk_create(
            Meal(household=household, date=day, kind=kind, people=people, soup=habits.soup) for day, kind in missing
        )
        for diner in regulars:
            diner.meals.add(*meals)


@transaction.atomic
def meal_at(household: Household, day: date, kind: str) -> Meal:
    """Return the household's meal of this day and kind, which is created if need be."""
    household.lock()
    create_meals(household, [(day, kind)])
    return household.meals.get(date=day, kind=kind)


def change_habits(household: Household, meals: QuerySet[Meal], **habits: int) -> None:
    """Apply the habits to these meals, except to one that stands out from the rest, as a dinner with guests does."""
    for name, value in habits.items():
        if meals and (usual := mode(meals.values_list(name, flat=True))) != value:
            meals.filter(**{name: usual}).update(**{name: value})
        setattr(household, name, value)
    household.save()
    make_room(meals)


def make_room(meals: QuerySet[Meal]) -> None:
    """Enlarge each meal that is for fewer people than are seated at it."""
    for meal in with_diners(meals):
        if (people := _enough(meal.people, len(meal.diners))) != meal.people:
            Meal.objects.filter(pk=meal.pk).update(people=people)


def seat(diner: Member | Companion, meals: QuerySet[Meal]) -> None:
    diner.meals.add(*meals)
    make_room(meals)


def seat_as_regular(diner: Member | Companion) -> None:
    """Seat a diner at the coming meals, where what they cannot eat is then flagged."""
    household = diner.household
    seat(diner, household.meals.filter(date__gte=timezone.localdate()))
    household.people = _enough(household.people, len(regulars_of(household)))
    household.save(update_fields=["people"])
    household.menu_changes.all().delete()  # Undoing one would bring back a meal without this diner.


def unseat(diner: Member | Companion) -> None:
    """Take a diner off the coming meals. A meal that was for just those seated becomes one smaller."""
    coming = diner.meals.filter(household=diner.household_id, date__gte=timezone.localdate())
    meals = with_diners(coming)
    for meal in meals:
        if 1 < meal.people == len(meal.diners):
            Meal.objects.filter(pk=meal.pk).update(people=meal.people - 1)
    diner.meals.remove(*meals)
    MenuChange.objects.filter(household=diner.household_id).delete()  # Undoing one would seat the diner again.


@transaction.atomic
def save_diner(diner: Member | Companion, update_fields: list[str] | None = None) -> None:
    """Save a diner. One who becomes a regular joins the coming meals, and one who ceases to be leaves them."""
    household = diner.household
    household.lock()
    was_regular = type(diner).objects.filter(pk=diner.pk, regular=True).exists()
    diner.save(update_fields=update_fields)
    if diner.regular and not was_regular:
        seat_as_regular(diner)
    elif was_regular and not diner.regular:
        unseat(diner)
        if 1 < household.people == len(regulars_of(household)) + 1:
            household.people -= 1
            household.save(update_fields=["people"])


def _enough(people: int, seated: int) -> int:
    return min(max(people, seated), MOST_PEOPLE)
