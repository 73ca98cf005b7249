"""This table names the models that an admin has added to the blend."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from recommender.engine.models import MODELS, model_class

BUILT_IN = ("popular", "kmeans", "als", "blend")


def extra_choices() -> list[tuple[str, str]]:
    """Return the models that offer `fold_in`, since only those can follow a member from one page to the next."""
    return [(name, name) for name in MODELS if name not in BUILT_IN and model_class(name).can_fold_in()]


class ExtraModel(models.Model):
    name = models.CharField(
        _("model"),
        max_length=30,
        unique=True,
        choices=extra_choices,
        help_text=_("It joins at the next training, with the weight that it earns on this site’s own history."),
    )

    class Meta:
        ordering = ["name"]
        verbose_name = _("extra model in the blend")
        verbose_name_plural = _("extra models in the blend")

    def __str__(self) -> str:
        return self.name
