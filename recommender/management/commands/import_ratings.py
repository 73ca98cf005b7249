"""Load a history of ratings and cooking, and train the models on it."""

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.utils import timezone
from django.utils.translation import gettext

from common.commands import SiteCommand
from recommender.personal.importing import import_ratings
from recommender.personal.training import train
from recommender.ratings_file import read_ratings

MOST_PROBLEMS = 200  # Only this many problems are printed.
LONGEST_SOURCE = 50


def source_name(text: str) -> str:
    if len(text) > LONGEST_SOURCE or not text.isprintable():
        raise ArgumentTypeError(f"give a name of at most {LONGEST_SOURCE} characters")
    return text


class Command(SiteCommand):
    help = "Load a table of user,recipe[,rating][,date] and train the models. A row without a rating means “cooked”."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("file", type=Path, metavar="FILE")
        add("--source", type=source_name, default="", metavar="NAME", help="keeps its users apart from other files'")

    def handle(self, file: Path, source: str, verbosity: int, **options: Any) -> None:
        report = import_ratings(
            read_ratings(file, timezone.get_default_timezone()), source, show_progress=verbosity > 0
        )
        for problem in report.problems[:MOST_PROBLEMS]:
            self.stderr.write(problem.translated(gettext), str)
        if (more := len(report.problems) - MOST_PROBLEMS) > 0:
            self.stderr.write(gettext("… and %(count)d more.") % {"count": more}, str)
        if not report.usable:
            raise CommandError(gettext("No row could be imported."))
        self.stdout.write(report.summary().translated(gettext))
        train(only_if_stale=True)
