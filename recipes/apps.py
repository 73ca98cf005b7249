"""Configure the recipes app, and create the rows that a new database starts with."""

from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _

from common.commands import tables_ready


def seed_defaults(**kwargs: Any) -> None:
    from recipes.dictionary.install import install_shipped
    from recipes.models import Revision
    from recipes.revisions import new_epoch

    if not Revision.objects.exists():
        new_epoch()
    install_shipped()


class RecipesConfig(AppConfig):
    name = "recipes"
    verbose_name = _("Recipes and dictionaries")

    def ready(self) -> None:
        post_migrate.connect(seed_defaults, sender=self)
        tables_ready.connect(seed_defaults)
