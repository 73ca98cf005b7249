"""Say which of the dishes that custom expects are on a feast's table, and why any is missing."""

from typing import NamedTuple

from django.utils.translation import gettext

from kitchen.feasts.customs import expected_kinds, kind_name, of_kind
from kitchen.menu.constraints import MealConstraints
from kitchen.models import Meal
from recommender.index.catalogue import Catalogue


class Expectation(NamedTuple):
    """An expectation names a kind of dish, and either the dish that meets it or the reason why none does."""

    name: str
    dish: str = ""
    why_not: str = ""


def expectations_of(meal: Meal, catalogue: Catalogue) -> list[Expectation]:
    constraints = MealConstraints(meal, catalogue, rules=())
    recipes = [dish.recipe for dish in meal.dishes.all() if dish.recipe]
    rows = catalogue.rows_of(recipe.pk for recipe in recipes).tolist()
    found = []
    for kind in expected_kinds(meal.occasion):
        dishes = of_kind(catalogue, kind)
        served = (recipe.title for recipe, row in zip(recipes, rows, strict=True) if row >= 0 and dishes[row])
        if title := next(served, ""):
            found.append(Expectation(kind_name(kind), title))
        elif not dishes.any():
            found.append(Expectation(kind_name(kind), why_not=gettext("The site has no recipe for it yet.")))
        elif not (dishes & constraints.for_everyone).any():
            found.append(Expectation(kind_name(kind), why_not=gettext("No recipe for it suits everyone at the table.")))
        elif not (dishes & constraints.allowed).any():
            found.append(Expectation(kind_name(kind), why_not=gettext("Your kitchen lacks the equipment for it.")))
        else:
            found.append(Expectation(kind_name(kind), why_not=gettext("It is not on the table. You can add it.")))
    return found
