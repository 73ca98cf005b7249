"""Write every public recipe to a file whose extension picks the format."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _
from tqdm import tqdm

from common.commands import SiteCommand
from common.garbage import rare_collections
from recipes.importing.exporting import EXTENSIONS, PHOTO_FOLDER, export_recipes, records_of
from recipes.models import Recipe


class Command(SiteCommand):
    help = f"Export all recipes. A zip holds their photos; otherwise those go into {PHOTO_FOLDER}/ beside the file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help=f"ends in one of {' '.join(EXTENSIONS)}")

    @rare_collections()
    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        count = Recipe.objects.public().count()
        export_recipes(
            tqdm(records_of(Recipe.objects.public()), total=count, unit=" recipes", delay=1, leave=False), file
        )
        self.stdout.write(_("%(count)d recipes written to %(file)s") % {"count": count, "file": file})
