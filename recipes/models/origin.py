"""An import remembers where each recipe came from, so that the next one knows it again."""

from typing import Any

from django.db import models
from django.db.models.signals import pre_delete
from django.dispatch import receiver

from recipes.models.recipe import Recipe


class Origin(models.Model):
    """A public recipe's origin outlives it, because an import must not bring back what an editor deleted."""

    recipe = models.OneToOneField(Recipe, models.SET_NULL, null=True, related_name="origin")
    source = models.CharField(max_length=200)
    source_id = models.CharField(max_length=200, blank=True)
    title = models.CharField(max_length=300)
    fingerprint = models.CharField(max_length=32)
    revision = models.BigIntegerField()  # This is the recipe's as imported, so another one means an edit.

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=[name], name=f"origin_{name}") for name in ("source_id", "title", "fingerprint")]

    def __str__(self) -> str:
        return f"{self.source} {self.source_id or self.title}"


@receiver(pre_delete, sender=Recipe)
def forget_private_origin(instance: Recipe, **kwargs: Any) -> None:
    """Delete a private recipe's origin with it, since an origin without a recipe counts as a public one's."""
    if not instance.is_public:
        Origin.objects.filter(recipe=instance).delete()
