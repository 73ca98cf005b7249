"""These are the tables of households, their menus and their shopping lists."""

from kitchen.models.calendar import ExportedEvent
from kitchen.models.household import Companion, Household
from kitchen.models.invitation import Invitation
from kitchen.models.menu import Meal, MenuChange, MenuItem, MenuRule
from kitchen.models.shopping import OwnLine, ShoppingRecipe, Tick

__all__ = [
    "Companion",
    "ExportedEvent",
    "Household",
    "Invitation",
    "Meal",
    "MenuChange",
    "MenuItem",
    "MenuRule",
    "OwnLine",
    "ShoppingRecipe",
    "Tick",
]
