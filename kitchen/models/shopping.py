"""These tables hold what a household adds to its shopping list or ticks off. The rest is computed from the menu."""

from django.db import models

from accounts.models import Cooking
from kitchen.cooking.batch import BatchSize
from kitchen.models.household import Household
from recipes.models import Recipe


class ShoppingRecipe(models.Model):
    """A shopping recipe is on the list without being on the menu, in `times` its written amounts.

    Once it has a `cooking`, nothing more is bought for it, but it still counts against what was bought.
    """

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
    """An own line is one that someone typed into the list, and that comes from no recipe."""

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
