"""These are the admin pages of the catalogue and its dictionaries."""

from recipes.admin import dictionary as dictionary
from recipes.admin import dishes as dishes
from recipes.admin import food_facts as food_facts
from recipes.admin import foods as foods
from recipes.admin import imports as imports
from recipes.admin import needs as needs
from recipes.admin import recipes as recipes
