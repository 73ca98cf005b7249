"""Load recipes from files, folders, archives, links or HowToCook."""

import sys
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from django.core.management import CommandError
from django.utils.translation import gettext as _
from tqdm import tqdm

from common.commands import SiteCommand
from common.garbage import rare_collections
from recipes.formats import howtocook_download
from recipes.formats.fetching import Fetcher
from recipes.formats.headings import IGNORE, TARGETS
from recipes.formats.record import is_link
from recipes.importing.report import ImportReport, Outcome, describe
from recipes.importing.run import Options, import_recipes
from recommender.index.build import rebuild


def column(text: str) -> tuple[str, str]:
    """Parse the value of --column into a heading and a field."""
    heading, _sign, field = text.rpartition("=")
    if not heading or field not in (*TARGETS, IGNORE):
        raise ArgumentTypeError(f"write HEADING=FIELD, where FIELD is one of: {', '.join(TARGETS)}, {IGNORE}")
    return heading, field


class Command(SiteCommand):
    help = "Import recipes from files, folders, archives, links, or the word howtocook."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("files", nargs="+", metavar="FILE")
        add("--source", default="", metavar="NAME", help="the source of records that name none (default: the file)")
        add("--dry-run", action="store_true", help="report what would happen, and change nothing")
        add("--column", action="append", default=[], type=column, metavar="HEADING=FIELD", help="what a column holds")
        add("--overwrite", action="store_true", help="replace editors' changes and bring back what they deleted")
        add("--no-fetch", action="store_true", help="do not fetch the photos that records link to")

    @rare_collections()
    def handle(self, *args: Any, files: list[str], **given: Any) -> None:
        options = Options(
            source=given["source"],
            columns=dict(given["column"]),
            dry_run=given["dry_run"],
            overwrite=given["overwrite"],
            fetch_photos=not given["no_fetch"],
            fetcher=Fetcher(trusted=filter(is_link, files)),
        )
        if howtocook_download.WORD in files:
            self.stderr.write(_("Getting HowToCook with npm (about 100 MB)…"), str)
        with tqdm(unit=" recipes", delay=1, file=sys.stderr, leave=False) as bar:
            report = import_recipes(files, options, lambda report: self.show_progress(report, bar))
        if options.dry_run:
            self.show_preview(report)
        self.stdout.write(report.summary())
        if not report.succeeded:
            raise CommandError(_("No recipe was imported."))
        if not options.dry_run:
            rebuild(only_if_stale=True, show_progress=True)

    def show_progress(self, report: ImportReport, bar: tqdm) -> None:
        if report.problems:
            bar.clear()
        for problem in report.problems:
            self.stderr.write(describe(problem), str)
        report.problems.clear()
        bar.update(report.counts.total() - bar.n)

    def show_preview(self, report: ImportReport) -> None:
        self.stdout.write(_("A dry run: nothing was changed."))
        for outcome, record in report.examples:
            sizes = {"title": record.title, "ingredients": len(record.ingredients), "steps": len(record.steps)}
            line = _("%(title)s (%(ingredients)d ingredients, %(steps)d steps)") % sizes
            self.stdout.write(f"{'+' if outcome is Outcome.ADDED else '~'} {line}")
