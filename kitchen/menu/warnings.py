"""Warn, on pages other than the menu, of planned dishes that someone at the table cannot eat."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from django.http import HttpRequest

from accounts.models import Member
from accounts.models.member import Diner
from kitchen.menu.objections import objections
from kitchen.menu.queries import meals_between
from kitchen.menu.sharing import is_for_some
from kitchen.models import Companion, Household, MenuItem
from recipes.models import Recipe
from recipes.restrictions import QUESTIONS
from recommender.index.catalogue import Catalogue
from recommender.index.current import catalogue_for

LONGEST_ID = 15  # digits

_MEMBERS = Member.objects.only("username", "regular", "disliked_foods", *QUESTIONS)
_ANSWERS = [model.objects.order_by().values_list(*QUESTIONS) for model in (Member, Companion)]


class UnsafeDish(NamedTuple):
    recipe: Recipe
    reasons: list[str]  # each names a person and what they cannot eat


def companions_objections(request: HttpRequest, recipe: Recipe) -> list[str]:
    """Return why a recipe does not suit the other diners at the meal that the address's `dish` belongs to."""
    dish_id = request.GET.get("dish", "")
    if not (isinstance(request.user, Member) and dish_id.isdecimal() and len(dish_id) <= LONGEST_ID):
        return []
    dishes = MenuItem.objects.filter(pk=dish_id, meal__household=request.user.household_id, recipe=recipe)
    dish = dishes.select_related("meal").first()
    others = [diner for diner in dish.meal.diners if diner != request.user] if dish else []
    return list(objections(recipe, others, request.user, catalogue_for(request.user)))


def unsafe_dishes(
    household: Household, first: date, last: date, extras: Iterable[Recipe], reader: Member | None, catalogue: Catalogue
) -> list[UnsafeDish]:
    """Return the uncooked dishes of these days, and those among `extras`, that one of their diners cannot eat."""
    if not _has_restrictions(household):
        return []
    everyone: list[Member | Companion] = [*_MEMBERS.filter(household=household), *household.companions.all()]
    regulars = [diner for diner in everyone if diner.regular]
    served: list[tuple[Recipe, Iterable[Diner]]] = [(recipe, regulars) for recipe in extras]
    for meal in meals_between(household, first, last, recipes=True, known=everyone):
        recipes = [dish.recipe for dish in meal.dishes.all() if dish.recipe and not dish.cooking_id]
        if household.dish_for_each:
            recipes = [recipe for recipe in recipes if not is_for_some(catalogue.row_of(recipe.pk), meal, catalogue)]
        served += [(recipe, meal.diners) for recipe in recipes]
    reasons: dict[Recipe, dict[str, None]] = {}
    for recipe, diners in served:
        for reason in objections(recipe, diners, reader, catalogue, dislikes=False):
            reasons.setdefault(recipe, {})[reason] = None
    return [UnsafeDish(recipe, list(found)) for recipe, found in reasons.items()]


def _has_restrictions(household: Household) -> bool:
    """Return whether any member or companion has said that they cannot eat something."""
    members, companions = (answers.filter(household=household) for answers in _ANSWERS)
    return any(map(any, members.union(companions, all=True)))
