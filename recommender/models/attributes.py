"""Each part of the similarity of two dishes is a row, whose weight an admin can set."""

from typing import Any, NamedTuple

from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models, transaction
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from recipes import revisions


class Default(NamedTuple):
    label: StrOrPromise
    meaning: StrOrPromise
    weight: float
    word_classes: str = ""


_EVERY_WORD = "n v a b d f i j l m s t z"

# The weights were chosen with benchmarks/similarity.py.
DEFAULTS = {
    "title": Default(_("Title"), _("The words of the title."), 0.25, "n v a b i j l z"),
    "ingredients": Default(_("Ingredients"), _("The words of the ingredient lines."), 0.05, "n"),
    "steps": Default(_("Steps"), _("The words of the steps."), 0.08, "n v a"),
    "description": Default(_("Description"), _("The words of the description."), 0.02, "n a"),
    "flavour": Default(_("Flavour"), _("The flavour, given or inferred."), 0.03, _EVERY_WORD),
    "technique": Default(_("Technique"), _("The technique, given or inferred."), 0.1, _EVERY_WORD),
    "cuisine": Default(_("Cuisine"), _("The regional cuisine."), 0.02, _EVERY_WORD),
    "category": Default(_("Category"), _("The category, given or inferred."), 0.08, _EVERY_WORD),
    "tags": Default(_("Tags"), _("The words of the tags."), 0.02, _EVERY_WORD),
    "title-characters": Default(
        _("Characters of the title"), _("Extra. Characters and pairs of them, so that 炒面 is near 拌面."), 0.6
    ),
    "title-ending": Default(_("Ending of the title"), _("Extra. How the dish's name ends: 汤, 炒饭 or 蛋糕."), 0.45),
    "key-words": Default(
        _("Key words"),
        _("Extra. Characters of ingredients and steps, weighted by how often they also stand in titles."),
        0.8,
    ),
    "main-foods": Default(
        _("Main foods"), _("Extra. Main foods count more than seasonings, and 五花肉 is partly 猪肉."), 0.15
    ),
    "kind": Default(
        _("Kind of dish"), _("Extra. What ingredients and steps suggest a dish is called, learnt from titles."), 0.5
    ),
    "crowding": Default(_("Near everything"), _("Extra. A penalty for recipes that resemble very many others."), 0.3),
}


class Attribute(models.Model):
    name = models.CharField(_("attribute"), max_length=30, unique=True, editable=False)
    weight = models.FloatField(
        _("weight"),
        validators=[MinValueValidator(0), MaxValueValidator(100)],
        help_text=_("Only the ratios matter. At 0 the attribute does not count."),
    )
    word_classes = models.CharField(
        _("word classes"),
        max_length=200,
        blank=True,
        validators=[RegexValidator(r"^[a-z][a-z ,]*\Z", _("Give jieba's tags in small letters, such as: n v a"))],
        help_text=_("The beginnings of jieba's tags, between spaces: n for nouns, v for verbs, a for adjectives."),
    )

    class Meta:
        ordering = ["id"]
        verbose_name = _("similarity attribute")
        verbose_name_plural = _("similarity attributes")
        default_permissions = ("view", "change")

    def __str__(self) -> str:
        return str(DEFAULTS[self.name].label)

    @transaction.atomic
    def save(self, **options: Any) -> None:
        """Save the attribute. A weight applies at once, but other word classes mean reading all recipes again."""
        revisions.advance("weights")
        if not Attribute.objects.filter(pk=self.pk, word_classes=self.word_classes).exists():
            revisions.advance("dictionary")
        super().save(**options)

    @property
    def classes(self) -> tuple[str, ...]:
        return tuple(self.word_classes.replace(",", " ").split())


def install_attributes(**kwargs: Any) -> None:
    """Add the rows that are missing. An admin's weights stand."""
    rows = [Attribute(name=name, weight=d.weight, word_classes=d.word_classes) for name, d in DEFAULTS.items()]
    Attribute.objects.bulk_create(rows, ignore_conflicts=True)


def current_weights() -> dict[str, float]:
    return dict(Attribute.objects.values_list("name", "weight"))


def current_word_classes() -> dict[str, tuple[str, ...]]:
    return {attribute.name: attribute.classes for attribute in Attribute.objects.all()}
