"""A recipe is one row. Its ingredient lines stay as typed, and are read when shown or indexed."""

from collections.abc import Iterable
from typing import Any, Self
from uuid import uuid4

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models, transaction
from django.db.models import Case, Q, When
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from recipes import revisions
from recipes.models.revision import Removal
from recipes.viewers import Viewer, household_id_of


def new_key() -> str:
    return uuid4().hex[:12]


class RecipeQuerySet(models.QuerySet["Recipe"]):
    def public(self) -> Self:
        """Return the recipes that everyone may see."""
        return self.filter(household=None)

    def visible_to(self, viewer: Viewer) -> Self:
        """Return the recipes that the viewer may see. Every lookup on behalf of a person starts here."""
        household_id = household_id_of(viewer)
        return self.filter(Q(household=None) | Q(household_id=household_id)) if household_id else self.public()

    def owned_by(self, viewer: Viewer) -> Self:
        """Return the private recipes of the viewer's household."""
        household_id = household_id_of(viewer)
        return self.filter(household_id=household_id) if household_id else self.none()

    def update(self, **values: Any) -> int:
        """Update the recipes and tell the index, unless the caller does that by giving `revision`."""
        if "revision" in values:
            return super().update(**values)
        with transaction.atomic():
            if moves := [values[name] for name in ("household", "household_id") if name in values]:
                revision: int | Case = self.announce_move(to_public=moves[0] is None)
            else:
                revision = Case(
                    When(household=None, then=self._announce_public()), default=revisions.advance("private")
                )
            return super().update(**values, revision=revision)

    def bulk_create(self, objs: Iterable[Any], *args: Any, **options: Any) -> list[Any]:
        """Insert the recipes, and tell the index of those to which the caller gave no revision."""
        recipes = list(objs)
        with transaction.atomic(savepoint=False):
            unannounced = [recipe for recipe in recipes if not recipe.revision]
            counters = {_counter(recipe.is_public) for recipe in unannounced}
            numbers = {counter: revisions.advance(counter) for counter in counters}
            for recipe in unannounced:
                recipe.revision = numbers[_counter(recipe.is_public)]
            return super().bulk_create(recipes, *args, **options)

    def announce_move(self, *, to_public: bool) -> int:
        """Record that these recipes are about to be public, or private, and return the revision to store in them.

        Recipes that cross from one side to the other also raise the counter of the side that they leave.
        """
        revision = revisions.advance(_counter(to_public))  # This takes the lock, so no other writer moves them now.
        if leaving := list((self.exclude(household=None) if to_public else self.public()).values_list("pk", flat=True)):
            _announce_removal(leaving, were_public=not to_public)
        return revision

    def _announce_public(self) -> int:
        return revisions.advance("recipes") if self.public().exists() else 0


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

    # A recipe without a household is public.
    household = models.ForeignKey(
        "kitchen.Household", models.CASCADE, null=True, editable=False, related_name="recipes", db_index=False
    )
    # A private copy of a public recipe takes the place of its original in the household's lists.
    original = models.ForeignKey("self", models.SET_NULL, null=True, editable=False, related_name="copies")
    # This is a value of the counter "recipes" for a public recipe, and of "private" for a private one.
    revision = models.BigIntegerField(default=0, editable=False)

    objects = RecipeQuerySet.as_manager()

    class Meta:
        verbose_name = _("recipe")
        verbose_name_plural = _("recipes")
        indexes = [
            models.Index(fields=["title", "id"], name="recipe_titles"),  # A search scans this, not the wide rows.
            models.Index(fields=["source"], name="recipe_sources"),
            models.Index(fields=["household", "revision"], name="recipe_revisions"),
        ]

    def __str__(self) -> str:
        return self.title

    @transaction.atomic
    def save(self, **options: Any) -> None:
        stored = Recipe.objects.filter(pk=self.pk) if self.pk else Recipe.objects.none()
        self.revision = stored.announce_move(to_public=self.is_public)
        if fields := options.get("update_fields"):
            options["update_fields"] = [*fields, "revision"]
        super().save(**options)

    def get_absolute_url(self) -> str:
        return reverse("recipe", args=[self.pk])

    def refresh_from_db(self, using: str | None = None, fields: Iterable[str] | None = None, **options: Any) -> None:  # type: ignore[override]
        """Load all deferred fields when one of them is asked for, since code that reads a recipe needs most."""
        deferred, asked = self.get_deferred_fields(), None if fields is None else set(fields)
        super().refresh_from_db(using, asked | deferred if asked and asked & deferred else asked, **options)

    @property
    def is_public(self) -> bool:
        return self.household_id is None


@receiver(pre_delete, sender=Recipe)  # The counters are locked before the recipe, as in an import.
def record_removal(instance: Recipe, **kwargs: Any) -> None:
    _announce_removal([instance.pk], were_public=instance.is_public)


def _announce_removal(ids: Iterable[int], *, were_public: bool) -> None:
    revision = revisions.advance(_counter(were_public))
    if were_public:  # A household's recipes are listed anew after each change, so they need no record.
        Removal.objects.bulk_create(Removal(recipe_id=pk, revision=revision) for pk in ids)


def _counter(is_public: bool) -> revisions.Counter:
    return "recipes" if is_public else "private"
