"""When a household's version of a recipe takes the original's place, or gives it back, its records follow."""

from typing import Any

from django.dispatch import receiver

from accounts.models import Cooking, Feedback
from kitchen.models import MenuItem, ShoppingRecipe
from recipes import signals
from recipes.models import Recipe


@receiver(signals.replaced)
def move_records(household_id: int, old: Recipe, new: Recipe, **kwargs: Any) -> None:
    """Point the members' marks and notes, the menu and the shopping list at the new recipe.

    Where a member, a meal or the list has both recipes already, the row of the old one stays as it is.
    """
    feedback = Feedback.objects.filter(member__household=household_id)
    feedback.filter(recipe=old).exclude(member__in=feedback.filter(recipe=new).values("member")).update(recipe=new)
    Cooking.objects.filter(member__household=household_id, recipe=old).update(recipe=new)
    dishes = MenuItem.objects.filter(meal__household=household_id)
    dishes.filter(recipe=old).exclude(meal__in=dishes.filter(recipe=new).values("meal")).update(recipe=new)
    listed = ShoppingRecipe.objects.filter(household=household_id)
    if not listed.filter(recipe=new).exists():
        listed.filter(recipe=old).update(recipe=new)
