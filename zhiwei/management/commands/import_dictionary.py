"""The `import_dictionary` command adds words, stop words, synonyms or foods to the site's dictionaries."""

from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from django.utils.translation import gettext

from common.commands import SiteCommand
from recipes.dictionary.importing import import_dictionary
from recipes.dictionary.word_lists import Kind


class Command(SiteCommand):
    help = "Add a jieba or THUOCL word list, stop words, synonym groups, Tongyici Cilin or a table of foods."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--kind", type=Kind, choices=list(Kind), help="by default, told from the file's lines")

    def handle(self, file: Path, kind: Kind | None, **options: Any) -> None:
        report = import_dictionary(file, kind and Kind(kind))
        for line, text, cause in report.refusals:
            self.stderr.write(f"{file.name}:{line}: {text!r}: {cause}")
        self.stdout.write(report.summary())
        if report.used_nothing:
            raise CommandError(gettext("Nothing in the file could be used."))
