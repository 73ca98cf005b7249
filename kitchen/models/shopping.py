"""What a shopping list stores. Its lines are worked out from these and from the menu."""

from django.conf import settings
from django.db import models

from accounts.models import Cooking
from kitchen.cooking.batch import BatchSize
from recipes.models import Recipe


class Extra(models.Model):
    """A recipe to shop for that is not on the menu. Once cooked, it only tells what was used up."""

    member = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="extras")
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
    member = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="own_lines")
    text = models.CharField(max_length=200)
    ticked = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text


class Tick(models.Model):
    """What was bought of one line: a `Purchase` of kitchen/shopping/lines.py."""

    member = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="ticks", db_index=False)
    key = models.CharField(max_length=255)
    day = models.DateField()
    until = models.DateField()
    amounts = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "key"], name="one_tick_a_line")]

    def __str__(self) -> str:
        return self.key
