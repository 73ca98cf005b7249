"""The `backup` command writes the whole site to one archive."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.utils.translation import gettext as _
from tqdm import tqdm

from common.commands import SiteCommand
from zhiwei.backups.saving import back_up


class Command(SiteCommand):
    help = "Write the database and the photos to one archive. The site may keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="a zip, whatever its name")

    def handle(self, file: Path, **options: Any) -> None:
        try:
            with tqdm(unit=" rows", delay=1, leave=False, disable=None) as bar:
                manifest = back_up(file, bar.update)
        except OSError as problem:
            message = _("No backup was written to %(file)s: %(cause)s")
            raise CommandError(message % {"file": file, "cause": problem}) from None
        message = _("Backed up %(recipes)d recipes, %(members)d members and %(photos)d photos to %(file)s.")
        self.stdout.write(message % {"file": file, **dict(manifest)})
