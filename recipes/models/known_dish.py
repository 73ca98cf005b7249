"""This table of well-known dishes lets a recipe's title tell its cuisine, course, season and more."""

from django.core.validators import MaxValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from recipes.models.dictionary import LONGEST_WORD, Entry, validate_name, validate_names

MOST_MINUTES = 60 * 24 * 90


class KnownDish(Entry):
    class Fame(models.IntegerChoices):
        ACQUIRED_TASTE = 1, _("An acquired taste, never offered unasked")
        REGIONAL = 2, _("Known in its region")
        KNOWN = 3, _("Known")
        WIDELY_KNOWN = 4, _("Widely known")
        EVERYONE = 5, _("Everyone knows it")

    class Heat(models.IntegerChoices):
        NONE = 0, _("Not hot")
        MILD = 1, _("Mildly hot")
        HOT = 2, _("Hot")
        VERY_HOT = 3, _("Very hot")

    name = models.CharField(_("name"), max_length=LONGEST_WORD, unique=True, validators=[validate_name])
    names = models.JSONField(_("other names"), default=list, blank=True, validators=[validate_names])
    english = models.JSONField(_("English names"), default=list, blank=True, validators=[validate_names])
    cuisines = models.JSONField(_("cuisines"), default=list, blank=True, validators=[validate_names])
    course = models.CharField(_("category"), max_length=50, blank=True)
    fame = models.PositiveSmallIntegerField(_("fame"), choices=Fame, default=Fame.KNOWN)
    flavour = models.CharField(_("flavour"), max_length=50, blank=True)
    heat = models.PositiveSmallIntegerField(_("heat"), choices=Heat, default=Heat.NONE)
    technique = models.CharField(_("technique"), max_length=50, blank=True)
    minutes = models.PositiveIntegerField(_("usual minutes"), default=0, validators=[MaxValueValidator(MOST_MINUTES)])
    seasons = models.JSONField(_("seasons"), default=list, blank=True)
    occasions = models.JSONField(_("occasions"), default=list, blank=True)
    suits = models.JSONField(_("suits"), default=list, blank=True)

    class Meta:
        verbose_name = _("well-known dish")
        verbose_name_plural = _("well-known dishes")

    def __str__(self) -> str:
        return self.name
