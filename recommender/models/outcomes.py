"""These tables count what became of the home page's suggestions."""

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from recipes.models import Recipe

SECTION_TITLES = {
    "today": _("What shall I eat today?"),
    "for-you": _("For you"),
    "because": _("Because you cooked …"),
    "overdue": _("Not cooked in a while"),
    "new": _("Something new"),
    "quick": _("Quick to make"),
}


class Impression(models.Model):
    """A row counts the dishes that one section of the home page showed to members on one day."""

    day = models.DateField()
    section = models.CharField(max_length=20)
    dishes = models.PositiveBigIntegerField(default=0)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["day", "section"], name="one_impression_count_a_day")]

    def __str__(self) -> str:
        return f"{self.day} · {self.section}"


class Click(models.Model):
    """A member opened a suggestion, and may have gone on to save or cook it."""

    member = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    recipe = models.ForeignKey(Recipe, models.CASCADE, related_name="+")
    day = models.DateField(db_index=True)
    section = models.CharField(max_length=20)
    saved = models.BooleanField(default=False)
    cooked = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["member", "recipe", "day"], name="one_click_a_day")]

    def __str__(self) -> str:
        return f"{self.day} · {self.section}"
