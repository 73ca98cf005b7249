"""Who is at a meal, and what that rules out."""

from collections.abc import Iterable
from datetime import date
from statistics import mode

from django.db import transaction
from django.db.models import Prefetch, QuerySet
from django.utils import timezone

from accounts.models import Member
from accounts.models.member import Diner
from food.restrictions import Restrictions
from kitchen.models import Companion, Dish, Household, Meal
from kitchen.models.household import MOST_PEOPLE


def ruled_out(diners: Iterable[Diner]) -> Restrictions:
    """One dish is shared by all, so everyone's restrictions hold, and their dislikes too."""
    joined = Restrictions()
    for diner in diners:
        joined |= diner.restrictions | diner.dislikes
    return joined


def diners_at(meal: Meal) -> list[Diner]:
    return [meal.member, *meal.companions.all()]


def meals_between(member: Member, first: date, last: date, *, recipes: bool = False) -> list[Meal]:
    """With their companions and dishes, in three queries."""
    dishes = Dish.objects.select_related("recipe") if recipes else Dish.objects.all()
    meals = member.meals.filter(date__range=(first, last))
    return list(meals.prefetch_related("companions", Prefetch("dishes", dishes)))


def set_tables(household: Household, sittings: Iterable[tuple[date, str]]) -> None:
    """Make sure of a meal for each day and kind. A new one seats the regulars."""
    member, wanted = household.member, list(sittings)
    known = set(member.meals.filter(date__in={day for day, _ in wanted}).values_list("date", "kind"))
    meals = Meal.objects.bulk_create(
        Meal(member=member, date=day, kind=kind, people=household.people, soup=household.soup)
        for day, kind in wanted
        if (day, kind) not in known
    )
    if meals:
        seat, regulars = Meal.companions.through, member.companions.filter(regular=True)
        seat.objects.bulk_create(seat(meal=meal, companion=regular) for regular in regulars for meal in meals)


@transaction.atomic
def meal_at(member: Member, day: date, kind: str) -> Meal:
    set_tables(Household.locked(member), [(day, kind)])
    return member.meals.get(date=day, kind=kind)


def change_habits(household: Household, meals: QuerySet[Meal], **habits: int) -> None:
    """These meals follow, except one that stands out from the rest, as a dinner with guests does."""
    for name, value in habits.items():
        if (usual := mode(meals.values_list(name, flat=True))) != value:
            meals.filter(**{name: usual}).update(**{name: value})
        setattr(household, name, value)
    household.save()


@transaction.atomic
def save_companion(companion: Companion) -> None:
    """Someone who becomes a regular joins the meals already planned, so that what they cannot eat is flagged there."""
    member = companion.member
    household = Household.locked(member)
    was_regular = member.companions.filter(pk=companion.pk, regular=True).exists()
    companion.save()
    if companion.regular and not was_regular:
        coming = member.meals.filter(date__gte=timezone.localdate())
        companion.meals.add(*coming)
        regulars = min(1 + member.companions.filter(regular=True).count(), MOST_PEOPLE)
        coming.filter(people__lt=regulars).update(people=regulars)
        household.people = max(household.people, regulars)
        household.save()
