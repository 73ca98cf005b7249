"""Show the words that an attribute keeps of a text."""

from argparse import ArgumentParser
from typing import Any

from common.commands import SiteCommand
from food.segment import Segmenter
from recipes.dictionary.current import current_lexicon
from recommender.engine.signals import TEXT_ATTRIBUTES
from recommender.models.attributes import current_word_classes


class Command(SiteCommand):
    help = "Print the words that an attribute keeps of a text, as word/tag."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--attribute", choices=TEXT_ATTRIBUTES, default="steps", help="default: %(default)s")
        parser.add_argument("text")

    def handle(self, attribute: str, text: str, **options: Any) -> None:
        words = Segmenter(current_lexicon()).explain(text, current_word_classes()[attribute])
        self.stdout.write(" ".join(f"{word.word}/{word.tag}" for word in words if word.kept))
