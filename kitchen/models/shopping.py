"""A shopping list stores only these rows. Its lines are worked out from them and from the menu."""

from django.db import models

from accounts.models import Cooking
from kitchen.cooking.batch import BatchSize
from kitchen.models.household import Household
from recipes.models import Recipe


class ShoppingRecipe(models.Model):
    """This recipe is shopped for although it is not on the menu. Once cooked, it only tells what was used up."""

    household = models.ForeignKey(Household, models.CASCADE, related_name="shopping_recipes")
    recipe = models.ForeignKey(Recipe, models.CASCADE, related_name="+")
    times = models.FloatField(default=1)
    cooking = models.ForeignKey(Cooking, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.recipe} × {self.times:g}"

    @property
    def batch(self) -> BatchSize:
        return BatchSize.multiple(self.times, self.recipe)


class OwnLine(models.Model):
    household = models.ForeignKey(Household, models.CASCADE, related_name="own_lines")
    text = models.CharField(max_length=200)
    ticked = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text


class Tick(models.Model):
    """A tick records what was bought of one line, as a `Purchase` of kitchen/shopping/lines.py."""

    household = models.ForeignKey(Household, models.CASCADE, related_name="ticks", db_index=False)
    key = models.CharField(max_length=255)
    day = models.DateField()
    until = models.DateField()
    amounts = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["household", "key"], name="one_tick_a_line")]

    def __str__(self) -> str:
        return self.key
