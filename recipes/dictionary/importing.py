"""Add a file to the site's dictionaries. The command and the admin's upload both come here."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TypeVar

from django.core.exceptions import ValidationError
from django.db import transaction
from django.forms import model_to_dict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from common.messages import BadInputError, gettext_noop
from recipes.dictionary import word_lists
from recipes.dictionary.current import current_lexicon
from recipes.dictionary.food_table import Cells, food_of, food_rows, is_food_header
from recipes.dictionary.shipped import shipped_lexicon
from recipes.dictionary.word_lists import Kind, Line
from recipes.formats.tables import HEADER_ROWS
from recipes.models import CustomWord, Food, StopWord, SynonymGroup
from recipes.models.dictionary import Entry, FoodNameValidator

CILIN_WEIGHT = 0.3  # its groups are those of general prose, and often loose in a kitchen
BATCH = 2000
MOST_EXAMPLES = 20
QUOTED = 80  # characters of a refused line

AnyEntry = TypeVar("AnyEntry", bound=Entry)

KINDS = {
    Kind.FOODS: _("a table of foods"),
    Kind.WORDS: _("custom words (a jieba or THUOCL list)"),
    Kind.STOP_WORDS: _("stop words"),
    Kind.SYNONYMS: _("synonym groups"),
    Kind.CILIN: _("Tongyici Cilin"),
}


class RefusedLine(NamedTuple):
    line: int
    text: str
    cause: str


@dataclass
class DictionaryReport:
    kind: Kind
    added: int = 0
    changed: int = 0
    known: int = 0
    passed_over: int = 0  # Cilin's groups of words that are only related
    examples: list[str] = field(default_factory=list)  # the first few entries that were added or changed
    refusals: list[RefusedLine] = field(default_factory=list)

    @property
    def used_nothing(self) -> bool:
        return not (self.added or self.changed or self.known)

    def summary(self) -> str:
        summary = gettext(
            "Read as %(kind)s: %(added)d added, %(changed)d changed, %(known)d already known, %(refused)d refused."
        ) % {**vars(self), "kind": KINDS[self.kind], "refused": len(self.refusals)}
        if self.passed_over:
            summary += " " + gettext("%(passed_over)d groups not marked = were passed over.") % vars(self)
        return summary

    def note_examples(self, entries: Iterable[Entry]) -> None:
        """Keep the first few entries as they were read, so that a preview shows whether a file was understood."""
        self.examples += map(str, islice(entries, MOST_EXAMPLES - len(self.examples)))

    @contextmanager
    def refusing(self, number: int, text: str) -> Iterator[None]:
        """Note what is wrong with a line, and go on to the next."""
        try:
            yield
        except BadInputError as problem:
            self.refusals.append(RefusedLine(number, text[:QUOTED], problem.translated(gettext)))
        except ValidationError as problem:
            self.refusals.append(RefusedLine(number, text[:QUOTED], " ".join(problem.messages)))


def import_dictionary(path: Path, kind: Kind | None = None, *, dry_run: bool = False) -> DictionaryReport:
    """Load a file, and report what became of its lines. A dry run reports the same and changes nothing.

    Without a `kind`, the file's lines tell it. A refused line does not stop the others.
    """
    header, lines = word_lists.read_lines(path)
    if not lines:
        raise BadInputError(gettext_noop("The file holds no words."))
    report = DictionaryReport(kind or _kind_of(lines, f"{path.name} {header}"))
    with transaction.atomic():
        if report.kind is Kind.FOODS:
            _add_foods(list(food_rows(path)), report)
        else:
            _ADDERS[report.kind](lines, report)
        transaction.set_rollback(dry_run)
    return report


def _kind_of(lines: list[Line], title: str) -> Kind:
    if any(is_food_header(line.cells) and (len(line.cells) > 1 or line is lines[0]) for line in lines[:HEADER_ROWS]):
        return Kind.FOODS
    return word_lists.kind_of(lines, title, shipped_lexicon().stop_words)


def _add_words(lines: list[Line], report: DictionaryReport) -> None:
    tags = dict(CustomWord.objects.values_list("word", "tag"))
    foods = {name for name, food in current_lexicon().names.items() if food.edible}
    entries: dict[str, CustomWord] = {}
    for line in lines:
        with report.refusing(*line):
            word, tag = word_lists.custom_word(line)
            if word in entries or word in foods or (word in tags and tag in ("", tags[word])):
                report.known += 1
            else:
                entries[word] = _checked(CustomWord(word=word, tag=tag or "n"))
    report.note_examples(entries.values())
    report.changed = len(entries.keys() & tags.keys())
    report.added = len(entries) - report.changed
    CustomWord.objects.bulk_create(
        entries.values(), BATCH, update_conflicts=True, update_fields=["tag"], unique_fields=["word"]
    )


def _add_stop_words(lines: list[Line], report: DictionaryReport) -> None:
    known, entries = set(StopWord.objects.values_list("word", flat=True)), []
    for line in lines:
        for word in line.cells:
            with report.refusing(*line):
                if word in known:
                    report.known += 1
                else:
                    entries.append(_checked(StopWord(word=word)))
                    known.add(word)
    report.note_examples(entries)
    report.added = len(StopWord.objects.bulk_create(entries, BATCH, ignore_conflicts=True))


def _add_synonyms(lines: list[Line], report: DictionaryReport) -> None:
    known = {
        frozenset(words): (pk, weight)
        for pk, words, weight in SynonymGroup.objects.values_list("pk", "words", "weight")
    }
    borrowed, entries = report.kind is Kind.CILIN, {}
    for line in lines:
        with report.refusing(*line):
            words, weight = (word_lists.cilin_group(line), CILIN_WEIGHT) if borrowed else word_lists.synonym_group(line)
            if not words:
                report.passed_over += 1
                continue
            group = _checked(SynonymGroup(words=words, weight=weight, borrowed=borrowed))
            pk, old_weight = known.get(frozenset(words), (0, weight))
            if old_weight != weight and not borrowed:
                report.changed += SynonymGroup.objects.filter(pk=pk).update(weight=weight, borrowed=False)
            elif pk or frozenset(words) in entries:
                report.known += 1
            else:
                entries[frozenset(words)] = group
    report.note_examples(entries.values())
    report.added = len(SynonymGroup.objects.bulk_create(entries.values(), BATCH))


_ADDERS: dict[Kind, Callable[[list[Line], DictionaryReport], None]] = {
    Kind.WORDS: _add_words,
    Kind.STOP_WORDS: _add_stop_words,
    Kind.SYNONYMS: _add_synonyms,
    Kind.CILIN: _add_synonyms,
}


def _add_foods(rows: list[tuple[int, Cells]], report: DictionaryReport) -> None:
    validator = FoodNameValidator()
    while rows:
        # A row waits for a parent that stands below it. When none can go on, the rest are refused.
        ready = [row for row in rows if "parent" not in row[1] or validator.find(row[1]["parent"])] or rows
        for number, cells in ready:
            with report.refusing(number, " ".join(cells.values())):
                _add_food(_checked(food_of(cells, validator)), validator, report)
        done = {id(row) for row in ready}
        rows = [row for row in rows if id(row) not in done]
    report.refusals.sort()


def _add_food(food: Food, validator: FoodNameValidator, report: DictionaryReport) -> None:
    before = validator.foods.get(food.key)
    if before and model_to_dict(before) == model_to_dict(food):
        report.known += 1
        return
    validator.admit(food)
    report.note_examples([food])
    if before:
        report.changed += Food.objects.filter(key=food.key).update(**model_to_dict(food, exclude=["id"]))
    else:
        report.added += len(Food.objects.bulk_create([food]))


def _checked(entry: AnyEntry) -> AnyEntry:
    entry.clean_fields(exclude=["parent"])
    return entry
