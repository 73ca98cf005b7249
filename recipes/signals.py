"""These signals tell the apps above that a recipe has changed its role. Each is sent inside the transaction."""

from django.dispatch import Signal

# A private `recipe` has become public, under the same id.
published = Signal()

# For the household `household_id`, the recipe `new` takes the place of `old`. One is a version of the other.
replaced = Signal()
