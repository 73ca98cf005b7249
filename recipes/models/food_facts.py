"""These tables say what foods are made of, what they weigh, and what can stand in for them."""

import re
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from recipes.models.dictionary import LONGEST_WORD, Entry

MOST_GRAMS = 20_000


def _figure(label: StrOrPromise, most: float, least: float = 0) -> Any:
    limits = [MinValueValidator(least), MaxValueValidator(most)]
    return models.FloatField(label, null=True, blank=True, validators=limits)


def validate_unit_weights(entries: list[str]) -> None:
    if wrong := next((entry for entry in entries if not re.fullmatch(r"[^=]{1,20}=[0-9]{1,5}(\.[0-9]+)?", entry)), ""):
        raise ValidationError(_("Write “%(entry)s” as a unit, = and its grams: 瓣=5."), params={"entry": wrong})


class Composition(Entry):
    """This is the stored form of `food.composition.Composition`."""

    food = models.CharField(_("food"), max_length=LONGEST_WORD, unique=True)
    kcal = _figure(_("energy (kcal)"), 900)
    protein = _figure(_("protein (g)"), 100)
    fat = _figure(_("fat (g)"), 100)
    carbohydrate = _figure(_("carbohydrate (g)"), 100)
    sodium_mg = _figure(_("sodium (mg)"), 50_000)
    purine_mg = _figure(_("purine (mg)"), 5000)
    edible_percent = _figure(_("edible share (%)"), 100)
    piece = _figure(_("one piece"), MOST_GRAMS)
    spoon = _figure(_("one spoon of 15 ml"), 50)
    cup = _figure(_("one cup of 240 ml"), 800)
    to_taste = _figure(_("“to taste”, for one serving"), 500)
    swells = _figure(_("times heavier when soaked or boiled"), 50, least=1)
    units = models.JSONField(_("other units"), default=list, blank=True, validators=[validate_unit_weights])
    is_variant = models.BooleanField(_("only under this very name"), default=False)

    class Meta:
        verbose_name = _("nutrition figures")
        verbose_name_plural = _("nutrition figures")

    def __str__(self) -> str:
        return self.food


class Substitute(Entry):
    """This is the stored form of `food.substitutes.Substitute`."""

    food = models.CharField(_("food"), max_length=LONGEST_WORD)
    use = models.CharField(_("use instead"), max_length=200)
    how = models.CharField(_("how, in Chinese"), max_length=300, blank=True)
    how_in_english = models.CharField(_("how, in English"), max_length=300, blank=True)

    class Meta:
        verbose_name = _("substitute")
        verbose_name_plural = _("substitutes")
        constraints = [models.UniqueConstraint(fields=["food", "use"], name="one_substitute_of_a_kind")]

    def __str__(self) -> str:
        return f"{self.food} → {self.use}"
