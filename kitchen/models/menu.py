"""Planned meals and their dishes."""

from fractions import Fraction

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import Cooking
from kitchen.cooking.batch import BatchSize
from kitchen.models.household import PEOPLE, Companion
from recipes.models import Recipe

SATURDAY = 5


class Meal(models.Model):
    """The member is at each of their meals. `people` counts everyone, listed as a companion or not."""

    class Kind(models.TextChoices):
        LUNCH = "lunch", _("Lunch")
        DINNER = "dinner", _("Dinner")

    member = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="meals", db_index=False)
    date = models.DateField(_("date"))
    kind = models.CharField(_("meal"), max_length=10, choices=Kind, default=Kind.DINNER)
    people = models.PositiveSmallIntegerField(_("people at the table"), validators=PEOPLE)
    soup = models.BooleanField(_("with a soup"), default=False)
    companions = models.ManyToManyField(Companion, related_name="meals", blank=True, verbose_name=_("who is eating"))

    class Meta:
        ordering = ["date", "-kind"]  # lunch first
        constraints = [models.UniqueConstraint(fields=["member", "date", "kind"], name="one_meal_a_sitting")]

    def __str__(self) -> str:
        return f"{self.date} {self.kind}"

    @property
    def leisurely(self) -> bool:
        return self.date.weekday() >= SATURDAY


class Dish(models.Model):
    """A place at a table. Without a recipe it is empty, and `gap` says why, unless the recipe was deleted."""

    meal = models.ForeignKey(Meal, models.CASCADE, related_name="dishes")
    recipe = models.ForeignKey(Recipe, models.SET_NULL, null=True, related_name="+")
    course = models.CharField(max_length=10, blank=True)  # blank for dumplings, a sweet and the like
    gap = models.CharField(max_length=10, blank=True)
    times = models.FloatField(null=True)  # of the recipe; null follows the number of people
    locked = models.BooleanField(default=False)
    cooking = models.ForeignKey(Cooking, models.SET_NULL, null=True, related_name="+")
    passed_over = models.JSONField(default=list)  # ids of the recipes swapped away, which a swap does not bring back

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.meal} · {self.recipe}"

    @property
    def batch(self) -> BatchSize:
        if self.recipe is None:
            return BatchSize(Fraction(1), self.meal.people)
        if self.times:
            return BatchSize.multiple(self.times, self.recipe)
        return BatchSize.serving(self.meal.people, self.recipe)

    @property
    def settled(self) -> bool:
        """Whether planning again leaves it alone."""
        return self.recipe_id is not None and (self.locked or self.cooking_id is not None)
