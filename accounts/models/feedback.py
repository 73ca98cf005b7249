"""These tables hold what a member thinks of a recipe, and when they cooked it."""

from functools import reduce
from hashlib import sha256
from operator import or_
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from recipes.models import Recipe

MOST_WORDS = 10  # of a search among the notes


class Feedback(models.Model):
    member = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="feedback", db_index=False)
    recipe = models.ForeignKey(Recipe, models.CASCADE, related_name="feedback")
    rating = models.PositiveSmallIntegerField(_("rating"), null=True, blank=True)
    favourite = models.BooleanField(_("favourite"), default=False)
    refused = models.BooleanField(_("not for me"), default=False)
    picked = models.BooleanField(_("picked in the taste questions"), default=False)
    # These hold the marks that the latest refusal suspended.
    was_favourite = models.BooleanField(default=False)
    was_picked = models.BooleanField(default=False)
    updated = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["member", "recipe"], name="one_feedback_a_recipe"),
            models.CheckConstraint(condition=models.Q(rating__range=(1, 5)), name="rating_from_1_to_5"),
        ]

    def __str__(self) -> str:
        return f"{self.member} · {self.recipe}"

    @property
    def title(self) -> str:
        return self.recipe.title


class CookingQuerySet(models.QuerySet["Cooking"]):
    def of_recipe(self, recipe: Recipe) -> "CookingQuerySet":
        """Return the cookings of a recipe and of the one that it is a version of, with the latest first."""
        return self.filter(recipe__in=[recipe.pk, *filter(None, [recipe.original_id])]).order_by("-pk")

    def mentioning(self, typed: str, *, titles: bool = False) -> "CookingQuerySet":
        """Return the cookings whose note, or with `titles` whose dish, holds each of the typed words."""
        places = ["note", "recipe__title", "deleted_recipe_title"] if titles else ["note"]
        found = self
        for word in typed.split()[:MOST_WORDS]:
            found = found.filter(reduce(or_, (models.Q(**{f"{place}__icontains": word}) for place in places)))
        return found


class Cooking(models.Model):
    """A row is one time that a member cooked a dish. It outlives its recipe, and an imported one may have no date."""

    member = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="cookings")
    recipe = models.ForeignKey(Recipe, models.SET_NULL, null=True, related_name="cookings")
    deleted_recipe_title = models.CharField(max_length=300, blank=True)
    date = models.DateField(_("date"), null=True, blank=True)
    note = models.TextField(_("private note"), max_length=2000, blank=True)
    photo = models.CharField(max_length=100, blank=True, editable=False)

    objects = CookingQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.title} · {self.date}"

    @property
    def title(self) -> str:
        return self.recipe.title if self.recipe else self.deleted_recipe_title

    @property
    def photo_url(self) -> str:
        return reverse("cooking_photo", args=[self.pk, self.photo]) if self.photo else ""

    @property
    def has_content(self) -> bool:
        """Return whether the member added a note or a photo, which must not be deleted unasked."""
        return bool(self.note or self.photo)

    @property
    def note_digest(self) -> str:
        """Return a value that identifies the note and photo, so that a confirmation holds only for what it showed."""
        return sha256((self.note + self.photo).encode()).hexdigest()


@receiver(pre_delete, sender=Recipe)
def keep_recipe_title(instance: Recipe, **kwargs: Any) -> None:
    instance.cookings.update(deleted_recipe_title=instance.title)
