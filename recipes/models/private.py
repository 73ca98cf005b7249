"""These tables hold what only a private recipe has: photos that need a right to be seen, a link, and an offer."""

import secrets
from functools import partial
from typing import Any

from django.db import models, transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone

from recipes.models.recipe import Recipe
from recipes.photos import delete_photo


def new_token() -> str:
    return secrets.token_urlsafe(16)


class PrivatePhoto(models.Model):
    """A row lets a household see a stored photo, and counts the photo against the household's quota."""

    household = models.ForeignKey("kitchen.Household", models.CASCADE, related_name="photos")
    name = models.CharField(max_length=100)
    size = models.PositiveIntegerField()  # bytes
    stored = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["name", "household"], name="one_photo_of_a_name")]

    def __str__(self) -> str:
        return self.name


class ShareLink(models.Model):
    """Whoever holds the token may read the private recipe, until its household deletes this row."""

    recipe = models.OneToOneField(Recipe, models.CASCADE, related_name="share_link")
    token = models.CharField(max_length=32, unique=True, default=new_token)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Link to recipe {self.recipe_id}"

    def get_absolute_url(self) -> str:
        return reverse("shared_recipe", args=[self.token])


class Offer(models.Model):
    """The household asks the editors to publish its recipe, and lets them read it meanwhile."""

    recipe = models.OneToOneField(Recipe, models.CASCADE, related_name="offer")
    made = models.DateTimeField(default=timezone.now)
    declined = models.BooleanField(default=False)  # The row then stays only to tell the household.

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Offer of recipe {self.recipe_id}"


@receiver(post_delete, sender=PrivatePhoto)
def delete_file_after_commit(instance: PrivatePhoto, **kwargs: Any) -> None:
    transaction.on_commit(partial(_delete_unless_held, instance.name), robust=True)


def _delete_unless_held(name: str) -> None:
    if not PrivatePhoto.objects.filter(name=name).exists():
        delete_photo(name)
