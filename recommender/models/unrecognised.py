"""This model gives the queue of unrecognised ingredients its place in the admin."""

from django.utils.translation import gettext_lazy as _

from recipes.models import Food


class Unrecognised(Food):
    class Meta:
        proxy = True
        verbose_name = _("food")
        verbose_name_plural = _("unrecognised ingredients")
