"""This model holds the table of needs, by which search understands 带饭 or 不开火."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from recipes.models.dictionary import LONGEST_WORD, Entry, validate_name, validate_names


class Need(Entry):
    name = models.CharField(_("name"), max_length=LONGEST_WORD, unique=True, validators=[validate_name])
    english = models.CharField(_("English name"), max_length=LONGEST_WORD, blank=True)
    words = models.JSONField(_("words"), default=list, blank=True, validators=[validate_names])
    lone_words = models.JSONField(
        _("words that must stand alone"), default=list, blank=True, validators=[validate_names]
    )
    refusals = models.JSONField(
        _("words whose refusal asks for it"), default=list, blank=True, validators=[validate_names]
    )
    requires = models.JSONField(_("required signs"), default=list, blank=True)
    prefers = models.JSONField(_("preferred signs"), default=list, blank=True)
    collection = models.PositiveSmallIntegerField(_("place among the collections"), default=0)

    class Meta:
        verbose_name = _("need")
        verbose_name_plural = _("needs")

    def __str__(self) -> str:
        return self.name
