"""These functions make the changes that a member asks for by hand."""

from datetime import date
from typing import Any

from django.db import transaction
from django.dispatch import receiver
from django.utils import timezone

from accounts.feedback import announce_cooking, recipe_cooked
from accounts.models import Cooking, Member
from common.messages import BadInputError, gettext_noop
from kitchen.cooking.batch import BatchSize
from kitchen.menu.proposals import course_of
from kitchen.menu.seating import meal_at
from kitchen.models import Household, Meal, MenuItem, ShoppingRecipe
from recommender.index.current import catalogue_for

MOST_DISHES_A_MEAL = 30


def add_dish(household: Household, day: date, kind: str, recipe_id: int) -> Meal:
    """Add a recipe to a meal as a locked dish, in an empty slot of its course if there is one."""
    course = course_of(recipe_id, catalogue_for(household))
    with transaction.atomic():
        meal = meal_at(household, day, kind)
        if not meal.dishes.filter(recipe_id=recipe_id).update(locked=True):
            _check_room(meal)
            dish = meal.dishes.filter(recipe=None, course=course).first() or MenuItem(meal=meal, course=course)
            dish.recipe_id, dish.gap, dish.locked, dish.cooking, dish.times = recipe_id, "", True, None, None
            dish.reason, dish.packed = {}, 0
            dish.save()
    return meal


@transaction.atomic
def move_dish(dish: MenuItem, day: date, kind: str) -> Meal:
    meal = meal_at(dish.meal.household, day, kind)
    if meal != dish.meal:
        _check_room(meal)
        meal.dishes.filter(recipe=dish.recipe).delete()
        MenuItem.objects.filter(pk=dish.pk).update(meal=meal, locked=True, reason={}, packed=0)
    return meal


def resize_dish(dish: MenuItem, batch: BatchSize) -> None:
    """Give a dish a size of its own or, at its usual size, let it follow the number of people again."""
    times = None if batch.servings == dish.usual_servings else float(batch.times)
    MenuItem.objects.filter(pk=dish.pk).update(times=times)


def lock_dish(dish: MenuItem, locked: bool) -> None:
    MenuItem.objects.filter(pk=dish.pk).update(locked=locked)


@transaction.atomic
def mark_cooked(dish: MenuItem, member: Member, day: date | None = None) -> None:
    """Record that the member cooked the dish on a day: by default its meal's, or today if that is still to come.

    Each dish has a cooking of its own, so lunch and dinner are ticked apart. A second tap records nothing more.
    """
    uncooked = MenuItem.objects.select_for_update().filter(pk=dish.pk, cooking=None)
    if dish.recipe_id and uncooked.exists():
        day = day or min(dish.meal.date, timezone.localdate())
        that_day = member.cookings.filter(recipe_id=dish.recipe_id, date=day)
        without_dish = that_day.exclude(pk__in=MenuItem.objects.filter(cooking__in=that_day).values("cooking"))
        cooking = without_dish.first() or member.cookings.create(recipe_id=dish.recipe_id, date=day)
        uncooked.update(cooking=cooking)
        announce_cooking(cooking)


@transaction.atomic
def unmark_cooked(dish: MenuItem) -> None:
    """Take "cooked" back. Its cooking stays if it has a note or a photo, or if another dish shares it."""
    MenuItem.objects.filter(pk=dish.pk).update(cooking=None)
    if dish.cooking_id and not MenuItem.objects.filter(cooking=dish.cooking_id).exists():
        Cooking.objects.filter(pk=dish.cooking_id, note="", photo="", member__household=dish.meal.household_id).delete()


@receiver(recipe_cooked)
def follow_cooking(member: Member, cooking: Cooking, **kwargs: Any) -> None:
    """Tick the day's first uncooked dish of the recipe, unless the cooking has a dish, and stop shopping for it."""
    assert cooking.date
    if not MenuItem.objects.filter(cooking=cooking).exists():
        planned = MenuItem.objects.filter(
            meal__household=member.household_id, meal__date=cooking.date, recipe=cooking.recipe_id
        )
        first = planned.filter(cooking=None).order_by("-meal__kind")[:1]  # lunch comes before dinner
        MenuItem.objects.filter(pk__in=first).update(cooking=cooking)
    if cooking.date == timezone.localdate():
        ShoppingRecipe.objects.filter(household=member.household_id, recipe=cooking.recipe_id, cooking=None).update(
            cooking=cooking
        )


def _check_room(meal: Meal) -> None:
    if meal.dishes.count() >= MOST_DISHES_A_MEAL:
        raise BadInputError(gettext_noop("A meal holds at most %(limit)d dishes."), limit=MOST_DISHES_A_MEAL)
