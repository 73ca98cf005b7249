"""The kitchen's tables."""

from kitchen.models.household import Companion, Household
from kitchen.models.menu import Meal, MenuItem
from kitchen.models.shopping import OwnLine, ShoppingRecipe, Tick

__all__ = ["Companion", "Household", "Meal", "MenuItem", "OwnLine", "ShoppingRecipe", "Tick"]
