"""Say what every dish of a meal must respect, even where a household cooks separate dishes for some diners."""

from collections.abc import Iterable

from accounts.models.member import Diner
from food.restrictions import FLESH, Restrictions
from kitchen.menu.objections import suits
from kitchen.menu.seating import ruled_out
from kitchen.models import Household, Meal
from recipes.restrictions import answered_restrictions
from recommender.index.catalogue import Catalogue


def ruled_out_for_all(household: Household, diners: Iterable[Diner]) -> Restrictions:
    """Return what no dish on the table may hold.

    With a dish for each, diets and dislikes bind only their own diner. A food that someone cannot eat may be an
    allergy, so it stays off the table with the allergens.
    """
    if not household.dish_for_each:
        return ruled_out(diners)
    joined = Restrictions()
    if household.allergens_for_all:
        for diner in diners:
            joined |= answered_restrictions(diner.allergens, "", diner.avoided_foods)
    return joined


def is_for_some(row: int | None, meal: Meal, catalogue: Catalogue) -> bool:
    """Return whether a dish may be on the table although not everyone can eat it.

    That takes a household which allows it, someone who eats the dish, and another dish for each who does not.
    """
    diners = meal.diners
    if not meal.household.dish_for_each or not suits(row, ruled_out_for_all(meal.household, diners), catalogue):
        return False
    rows = catalogue.rows_of([dish.recipe_id or 0 for dish in meal.dishes.all()])
    left_out = [own for diner in diners if not suits(row, own := ruled_out([diner]), catalogue)]
    return len(left_out) < meal.people and all(catalogue.suitable(own)[rows[rows >= 0]].any() for own in left_out)


def is_meatless(restrictions: Restrictions) -> bool:
    return restrictions.classes >= FLESH
