"""A recipe, in one row. Its ingredient lines stay as typed, and are read when shown or indexed."""

from typing import Any, Self
from uuid import uuid4

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models, transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from recipes import revisions
from recipes.models.revision import Removal
from recipes.viewers import Viewer


def new_key() -> str:
    return uuid4().hex[:12]


class RecipeQuerySet(models.QuerySet["Recipe"]):
    def public(self) -> Self:
        """Return the recipes that everyone may see."""
        return self.all()

    def visible_to(self, viewer: Viewer) -> Self:
        """Return the recipes that the viewer may see. Every lookup on behalf of a person starts here."""
        return self.public()


class Recipe(models.Model):
    key = models.CharField(_("key"), max_length=255, unique=True, default=new_key)
    title = models.CharField(_("title"), max_length=300)
    description = models.TextField(_("description"), blank=True)
    photo = models.CharField(_("photo"), max_length=100, blank=True)
    ingredients = models.JSONField(_("ingredients"), default=list, blank=True)
    steps = models.JSONField(_("steps"), default=list, blank=True)
    step_photos = models.JSONField(_("step photos"), default=list, blank=True)
    notes = models.TextField(_("notes"), blank=True)

    flavour = models.CharField(_("flavour"), max_length=50, blank=True)
    technique = models.CharField(_("technique"), max_length=50, blank=True)
    cuisine = models.CharField(_("cuisine"), max_length=50, blank=True)
    category = models.CharField(_("category"), max_length=50, blank=True)
    inferred = models.JSONField(_("inferred"), default=list, blank=True, editable=False)
    tags = models.JSONField(_("tags"), default=list, blank=True)
    minutes = models.PositiveIntegerField(_("minutes"), null=True, blank=True)
    difficulty = models.PositiveSmallIntegerField(
        _("difficulty"), null=True, blank=True, validators=[MinValueValidator(1), MaxValueValidator(5)]
    )
    servings = models.PositiveSmallIntegerField(_("servings"), null=True, blank=True, validators=[MinValueValidator(1)])
    nutrition = models.CharField(_("published nutrition"), max_length=300, blank=True)

    source = models.CharField(_("source"), max_length=200, blank=True)
    url = models.URLField(_("link"), max_length=2000, blank=True)
    author = models.CharField(_("author"), max_length=200, blank=True)
    licence = models.CharField(_("licence"), max_length=200, blank=True)

    revision = models.BigIntegerField(default=0, db_index=True, editable=False)

    objects = RecipeQuerySet.as_manager()

    class Meta:
        verbose_name = _("recipe")
        verbose_name_plural = _("recipes")
        indexes = [
            models.Index(fields=["title", "id"], name="recipe_titles"),  # a search scans this, not the wide rows
            models.Index(fields=["source"], name="recipe_sources"),
        ]

    def __str__(self) -> str:
        return self.title

    @transaction.atomic
    def save(self, **options: Any) -> None:
        self.revision = revisions.advance("recipes")
        if fields := options.get("update_fields"):
            options["update_fields"] = [*fields, "revision"]
        super().save(**options)

    def get_absolute_url(self) -> str:
        return reverse("recipe", args=[self.pk])


@receiver(post_delete, sender=Recipe)
def leave_trace(instance: Recipe, **kwargs: Any) -> None:
    Removal.objects.create(recipe_id=instance.pk, revision=revisions.advance("recipes"))
