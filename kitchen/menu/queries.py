"""Load meals with their diners and dishes, in a few queries that read only what a menu needs."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date

from django.db.models import Prefetch, QuerySet

from accounts.models import Member
from kitchen.models import Companion, Household, Meal, MenuItem

# A menu shows no more than this of a recipe. The rest is loaded when a warning needs it.
RECIPE_FIELDS = ("key", "title", "photo", "category", "minutes", "servings", "household")

_DISHES_WITH_RECIPES = MenuItem.objects.select_related("recipe").only(
    *(field.name for field in MenuItem._meta.concrete_fields), *(f"recipe__{name}" for name in RECIPE_FIELDS)
)
_SEATS = Meal.objects.order_by().values_list("pk", "members", "companions")


def meals_between(
    household: Household, first: date, last: date, *, recipes: bool = False, known: Iterable[Member | Companion] = ()
) -> list[Meal]:
    """Return the meals of these days, with their diners and dishes loaded. The `known` diners are not read again."""
    dishes = Prefetch("dishes", _DISHES_WITH_RECIPES.all() if recipes else None)
    return with_diners(household.meals.filter(date__range=(first, last)).prefetch_related(dishes), known)


def with_diners(meals: QuerySet[Meal], known: Iterable[Member | Companion] = ()) -> list[Meal]:
    """Return the meals with `diners` filled in. `prefetch_related` would read each diner again for every meal."""
    found, known = list(meals.all()), list(known)
    seats = list(_SEATS.filter(pk__in=[meal.pk for meal in found]))
    seated = defaultdict[int, list[Member | Companion]](list)
    kinds: list[type[Member | Companion]] = [Member, Companion]
    for column, model in enumerate(kinds, start=1):
        pairs = sorted({(seat[0], seat[column]) for seat in seats if seat[column]})
        diners = {diner.pk: diner for diner in known if isinstance(diner, model)}
        diners |= model.objects.in_bulk({pk for _, pk in pairs} - diners.keys())
        for meal_id, pk in pairs:
            if pk in diners:  # Someone may have been deleted between the two queries.
                seated[meal_id].append(diners[pk])
    for meal in found:
        meal.diners = seated[meal.pk]
    return found
