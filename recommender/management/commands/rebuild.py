"""Build the index and train the models."""

from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError
from django.utils.translation import gettext

from common.commands import SiteCommand
from recommender.index.build import rebuild
from recommender.personal.training import train


class Command(SiteCommand):
    help = "Build the index and train the models, from nothing but the database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--stale-index", action="store_true", help="only the index, and only if it is out of date")

    def handle(self, stale_index: bool, verbosity: int, **options: Any) -> None:
        try:
            metadata = rebuild(only_if_stale=stale_index, show_progress=verbosity > 0)
        except OSError as problem:
            cause = gettext("The index could not be written, and the old one stays: %(cause)s")
            raise CommandError(cause % {"cause": problem}) from None
        if not stale_index:
            train()
        if verbosity:
            self.stdout.write(gettext("Indexed %(count)d recipes.") % {"count": metadata.size})
