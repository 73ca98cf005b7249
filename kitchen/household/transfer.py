"""Copy what a household owns into another one, when a member joins or leaves."""

from collections.abc import Iterable
from copy import copy
from typing import Any, TypeVar

from django.db.models import Model
from django.forms import model_to_dict

from accounts.models import Member
from kitchen.menu.seating import make_room
from kitchen.models import Companion, Household, Meal
from recipes.models.recipe import new_key
from recommender.models.outcomes import Click

Row = TypeVar("Row", bound=Model)


def bring_along(member: Member, source: Household, target: Household, *, keep_source: bool) -> None:
    """Add all that the source household owns to the target, as the member moves from one to the other.

    Where both have a meal at the same time, it gets the diners and the dishes of both.
    """
    recipes = _copy_recipes(member, source, target) if keep_source else {}
    if not keep_source:
        source.recipes.update(household=target)
    for photo in source.photos.exclude(name__in=target.photos.values("name")):
        _copy(photo, household=target)
    companions = {companion.pk: _same_companion(companion, target) for companion in source.companions.all()}
    for meal in source.meals.prefetch_related("members", "companions", "dishes"):
        meal.people = max(meal.people - sum(other != member for other in meal.members.all()), 1)
        merged = _merge_meal(meal, target, recipes)
        merged.companions.add(*(companions[companion.pk] for companion in meal.companions.all()))
        if member in meal.members.all():
            merged.members.add(member)
    make_room(target.meals.all())
    _merge_shopping(source, target, recipes)
    target.equipment = target.equipment or source.equipment
    target.weekday_minutes = target.weekday_minutes or source.weekday_minutes
    target.cooks_for = list(dict.fromkeys(target.cooks_for + source.cooks_for))
    target.packed_lunches = max(target.packed_lunches, source.packed_lunches)
    target.allergens_for_all |= source.allergens_for_all
    for rule in source.menu_rules.all():
        if not target.menu_rules.filter(days=rule.days, kind=rule.kind).exists():
            _copy(rule, household=target)
    target.aisle_order = target.aisle_order or source.aisle_order
    target.pantry = list(dict.fromkeys(target.pantry + source.pantry))
    target.lacking = [name for name in target.lacking if name in source.lacking]
    target.save()


def empty_copy(household: Household) -> Household:
    """Return a new household with the same settings and pantry, but without the link to the shopping list."""
    return _copy(household, shopping_token=None)


def _copy_recipes(member: Member, source: Household, target: Household) -> dict[int, int]:
    """Return the id of each private recipe's copy. The member's ratings and notes move to the copies."""
    copies = {}
    for recipe in source.recipes.select_related("origin"):
        copies[recipe.pk] = _copy(recipe, household=target, key=new_key()).pk
        if origin := getattr(recipe, "origin", None):
            _copy(origin, recipe_id=copies[recipe.pk])
        for rows in (member.feedback, member.cookings, Click.objects.filter(member=member)):
            rows.filter(recipe=recipe).update(recipe=copies[recipe.pk])
        for collection in member.collections.filter(recipes=recipe):
            collection.recipes.remove(recipe)
            collection.recipes.add(copies[recipe.pk])
    return copies


def _same_companion(companion: Companion, target: Household) -> Companion:
    """Return the target's companion with the very same name and answers, or else a copy made there."""
    answers = _answers(companion)
    same = (other for other in target.companions.filter(name=companion.name) if _answers(other) == answers)
    return next(same, None) or _copy(companion, household=target)


def _answers(companion: Companion) -> dict[str, Any]:
    return model_to_dict(companion, exclude=["id", "household"])


def _merge_meal(meal: Meal, target: Household, recipes: dict[int, int]) -> Meal:
    merged = target.meals.filter(date=meal.date, kind=meal.kind).first() or _copy(meal, household=target)
    present = set(merged.dishes.values_list("recipe", flat=True))
    for dish, recipe_id in _with_recipes(meal.dishes.all(), recipes):
        if not present or (recipe_id and recipe_id not in present):
            _copy(dish, meal=merged, recipe_id=recipe_id)
    if meal.people > merged.people:
        Meal.objects.filter(pk=merged.pk).update(people=meal.people)
    return merged


def _merge_shopping(source: Household, target: Household, recipes: dict[int, int]) -> None:
    listed = set(target.shopping_recipes.values_list("recipe", "cooking"))
    for entry, recipe_id in _with_recipes(source.shopping_recipes.all(), recipes):
        if (recipe_id, entry.cooking_id) not in listed:
            _copy(entry, household=target, recipe_id=recipe_id)
    target.own_lines.filter(text__in=source.own_lines.filter(ticked=False).values("text")).update(ticked=False)
    for line in source.own_lines.exclude(text__in=target.own_lines.values("text")):
        _copy(line, household=target)
    for tick in source.ticks.exclude(key__in=target.ticks.values("key")):
        _copy(tick, household=target)


def _with_recipes(rows: Iterable[Any], recipes: dict[int, int]) -> list[tuple[Any, int | None]]:
    """Return each row with the id that its recipe has in the target household."""
    return [(row, recipes.get(row.recipe_id, row.recipe_id)) for row in rows]


def _copy(row: Row, **changes: Any) -> Row:
    """Save a copy of the row with these fields changed, and return it."""
    names = [field.attname for field in row._meta.concrete_fields if not field.primary_key]
    duplicate = type(row)(**{name: copy(getattr(row, name)) for name in names})
    for name, value in changes.items():
        setattr(duplicate, name, value)
    duplicate.save()
    return duplicate
