"""This table holds the latest comparison of the models on the site's own history."""

from django.db import models
from django.utils.translation import gettext_lazy as _


class Evaluation(models.Model):
    started = models.DateTimeField(auto_now_add=True)
    finished = models.DateTimeField(null=True)
    report = models.JSONField(default=dict)  # This is keyed by scenario, and grows as the models are judged.

    class Meta:
        verbose_name = verbose_name_plural = _("model evaluation")
        default_permissions = ("add", "view")

    def __str__(self) -> str:
        return f"{self.started:%Y-%m-%d %H:%M}"
