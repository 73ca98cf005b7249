"""The pantry holds what a household need not buy."""

from browse.fridge.available import AvailableFoods
from kitchen.models import Household
from recommender.index.catalogue import Catalogue


def foods_at_home(household: Household, catalogue: Catalogue) -> set[str]:
    """Return the keys of the foods that the pantry and the assumed basics will do for, as on the fridge page."""
    return set(AvailableFoods(catalogue, (), tuple(household.pantry), tuple(household.lacking)).at_home)
