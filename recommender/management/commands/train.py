"""Train the blend."""

from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext

from common.commands import SiteCommand
from recommender.personal.training import current_blend, train


class Command(SiteCommand):
    help = "Train the blend on the site's history and print its weights. `serve` does this by itself."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--if-stale", action="store_true", help="only if something has changed")

    def handle(self, if_stale: bool, verbosity: int, **options: Any) -> None:
        train(only_if_stale=if_stale)
        if not verbosity:
            return
        if trained := current_blend():
            self.stdout.write("\n".join(f"{name}\t{weight:.3f}" for name, weight in trained.blend.weights.items()))
        else:
            self.stdout.write(gettext("Too few members have given feedback for there to be anything to learn."))
