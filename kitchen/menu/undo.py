"""Changes to the menu are recorded here, so that they can be undone."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date

from django.core import serializers
from django.db import transaction

from accounts.models import Cooking
from kitchen.models import Household, MenuChange, MenuItem
from recipes.models import Recipe

REMEMBERED_CHANGES = 20


@contextmanager
def undoable(household: Household, days: Iterable[date]) -> Iterator[MenuChange]:
    """Record what the block does to the meals of these days. The change is saved only if it changed one."""
    days, change = list(days), MenuChange(household=household)
    with transaction.atomic():
        household.lock()
        before = _snapshot(household, days)
        yield change
        after = _snapshot(household, days)
        if changed := [key for key in before | after if before.get(key) != after.get(key)]:
            change.before, change.after = ({key: state.get(key) for key in changed} for state in (before, after))
            change.save()
            remembered = household.menu_changes.order_by("-pk")[:REMEMBERED_CHANGES]
            household.menu_changes.exclude(pk__in=remembered).delete()


@transaction.atomic
def undo(household: Household, change_id: int) -> date | None:
    """Put a change's meals back and return the first one's day, or return None if one has changed again since."""
    household.lock()
    if (change := household.menu_changes.filter(pk=change_id).first()) is None:
        return None
    times = [(date.fromisoformat(day), kind) for day, kind in map(str.split, change.after)]
    now = _snapshot(household, [day for day, _ in times])
    if any(now.get(key) != state for key, state in change.after.items()):
        return None
    for day, kind in times:
        household.meals.filter(date=day, kind=kind).delete()
    for state in filter(None, change.before.values()):
        for row in serializers.deserialize("json", state, ignorenonexistent=True):
            if isinstance(row.object, MenuItem):
                _drop_dead_references(row.object, household)
            row.save()
    change.delete()
    return min(times)[0]


def _snapshot(household: Household, days: list[date]) -> dict[str, str]:
    meals = household.meals.filter(date__in=days).prefetch_related("members", "companions", "dishes")
    return {f"{meal.date} {meal.kind}": serializers.serialize("json", [meal, *meal.dishes.all()]) for meal in meals}


def _drop_dead_references(dish: MenuItem, household: Household) -> None:
    """Empty the dish's recipe or cooking if it was deleted while the dish was off the menu."""
    if dish.recipe_id and not Recipe.objects.visible_to(household).filter(pk=dish.recipe_id).exists():
        dish.recipe = None
    if dish.cooking_id and not Cooking.objects.filter(pk=dish.cooking_id).exists():
        dish.cooking = None
