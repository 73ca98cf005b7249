"""This configures the members' app, and creates the group of editors after each migration."""

from typing import Any

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _

EDITORS = "Editors"
CURATED_APPS = ["recipes", "recommender"]


def grant_editor_permissions(app_config: AppConfig, **kwargs: Any) -> None:
    """Give the editors the permissions of the catalogue and the recommender, and none over people.

    They get each permission when it is created, so a new model reaches them and what an admin took away stays away.
    That takes this receiver running before Django's own, as it does while `accounts` is installed before `auth`.
    """
    from django.contrib.auth.management import create_permissions
    from django.contrib.auth.models import Group, Permission

    if app_config.label in CURATED_APPS:
        editors, new = Group.objects.get_or_create(name=EDITORS)
        curated = Permission.objects.filter(content_type__app_label__in=CURATED_APPS)
        known = [] if new else list(curated.values_list("pk", flat=True))
        create_permissions(app_config, verbosity=0)
        editors.permissions.add(*curated.exclude(pk__in=known))


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = _("People")

    def ready(self) -> None:
        from accounts import cooking_photos  # noqa: F401  (Importing it connects its receiver.)
        from accounts.guests import adopt_guest_restrictions

        user_logged_in.connect(adopt_guest_restrictions)
        post_migrate.connect(grant_editor_permissions)
