"""A member sorts their favourites into named collections."""

from typing import Any

from django.conf import settings
from django.db import models
from django.dispatch import receiver
from django.urls import reverse
from django.utils.translation import pgettext_lazy

from recipes.models import Recipe
from recipes.signals import replaced


class Collection(models.Model):
    """A recipe that is no longer a favourite keeps its place here unseen, so that a stray tap loses no sorting."""

    member = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="collections", db_index=False)
    name = models.CharField(pgettext_lazy("of a collection", "name"), max_length=40)
    recipes = models.ManyToManyField(Recipe, related_name="+")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["member", "name"], name="one_collection_a_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("collection", args=[self.pk])

    def favourites(self) -> models.QuerySet:
        """Return the member's feedback on each favourite in this collection."""
        return self.member.feedback.filter(favourite=True, recipe__in=self.recipes.all())


@receiver(replaced)
def collect_replacement(household_id: int, old: Recipe, new: Recipe, **kwargs: Any) -> None:
    """Put a recipe's replacement into the household's collections that hold the recipe."""
    for collection in Collection.objects.filter(member__household=household_id, recipes=old):
        collection.recipes.add(new)
