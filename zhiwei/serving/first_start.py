"""A new site gets its first recipes and its first admin from here."""

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.tokens import first_admin_path
from common.processes import spawn_command
from recipes.revisions import revisions


def load_starter_recipes() -> None:
    """Import the starter recipes if the site has never had a recipe."""
    if not revisions().recipes:
        with spawn_command("import_recipes", str(settings.FIXTURES_DIR / "starter")) as importing:
            try:
                importing.wait()
            finally:
                importing.terminate()


def first_admin_notice(url: str = settings.SITE_URL.geturl()) -> str:
    """Return a line with the link that creates the first admin, or an empty text once there is an admin."""
    path = first_admin_path()
    return _("Create the first admin with this one-time link: %(url)s") % {"url": url + path} if path else ""
