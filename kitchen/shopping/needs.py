"""Find the recipes that a household shops for over a range of days."""

from collections.abc import Iterable
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import prefetch_related_objects
from django.utils import timezone

from kitchen.models import Household, MenuItem, ShoppingRecipe
from kitchen.shopping.lines import RecipeNeed

USUAL_DAYS, MOST_DAYS = 7, 31

_DISHES = (
    MenuItem.objects.select_related("meal", "recipe")
    .only(
        *("course", "times", "packed", "cooking", "meal__date", "meal__people", "meal__occasion"),
        *("recipe__title", "recipe__ingredients", "recipe__servings", "recipe__household"),
    )
    .order_by("meal__date", "pk")
)


class DayRange(NamedTuple):
    first: date
    days: int = USUAL_DAYS

    @property
    def last(self) -> date:
        return self.first + timedelta(self.days - 1)


def extras_of(household: Household) -> list[ShoppingRecipe]:
    """Return the recipes that are on the list without being on the menu."""
    extras = list(ShoppingRecipe.objects.filter(household=household))
    prefetch_related_objects(extras, "recipe", "cooking")  # Most lists have none, and so are spared a wide join.
    return extras


def needs_of(household: Household, days: DayRange, extras: Iterable[ShoppingRecipe], since: date) -> list[RecipeNeed]:
    """Return the dishes of these days and the extra recipes. Dishes from `since` up to those days count as done.

    An extra recipe that is also to be cooked from the menu in these days is not bought twice.
    """
    needs, planned = [], set()
    for dish in _DISHES.filter(meal__household=household, meal__date__range=(min(since, days.first), days.last)):
        if recipe := dish.recipe:
            done = dish.meal.date < days.first or dish.cooking_id is not None
            needs.append(RecipeNeed(recipe.title, tuple(recipe.ingredients), dish.batch.times, dish.meal.date, done))
            planned.add(None if done else recipe.pk)
    for extra in extras:
        recipe, cooked = extra.recipe, extra.cooking and extra.cooking.date
        if cooked or recipe.pk not in planned:
            times, day = extra.batch.times, cooked or days.first
            needs.append(RecipeNeed(recipe.title, tuple(recipe.ingredients), times, day, done=bool(cooked)))
    return needs


def next_planned(household: Household, recipe_id: int) -> date | None:
    """Return the next day, within the longest range of a list, on which the menu has this recipe still to cook."""
    days = DayRange(timezone.localdate(), MOST_DAYS)
    dishes = MenuItem.objects.filter(meal__household=household, meal__date__range=(days.first, days.last))
    coming = dishes.filter(recipe=recipe_id, cooking=None).order_by("meal__date")
    return coming.values_list("meal__date", flat=True).first()
