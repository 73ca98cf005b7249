"""The `restore` command brings the whole site back from a backup."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError, call_command
from django.utils.timezone import localtime
from django.utils.translation import gettext as _
from tqdm import tqdm

from common.commands import SiteCommand
from zhiwei.backups.restoring import restore


class Command(SiteCommand):
    help = "Bring back a site from its backup, into SQLite or PostgreSQL, and rebuild its index and models."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--force", action="store_true", help="replace a site that holds recipes or members")

    def handle(self, file: Path, force: bool, **options: Any) -> None:
        try:
            with tqdm(unit=" rows", delay=1, leave=False, disable=None) as bar:
                manifest = restore(file, bar.update, force=force)
        except OSError as problem:
            raise CommandError(_("Nothing was restored: %(cause)s") % {"cause": problem}) from None
        message = _("Restored %(recipes)d recipes, %(members)d members and %(photos)d photos, as of %(time)s.")
        self.stdout.write(message % {"time": f"{localtime(manifest.created):%Y-%m-%d %H:%M}", **dict(manifest)})
        call_command("rebuild", stdout=self.stdout)
