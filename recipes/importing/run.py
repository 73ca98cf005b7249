"""Run an import, for the command, the uploads of editors and members, and the starter recipes alike."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from common.messages import BadInputError, Message, gettext_noop
from recipes import quota, revisions
from recipes.dictionary.shipped import shipped_lexicon
from recipes.formats import howtocook_download
from recipes.formats.fetching import Fetcher
from recipes.formats.files import Finding, Found, Refusal, Remark
from recipes.formats.reading import Reading
from recipes.formats.record import FIELD_CHARACTERS, tidy_text
from recipes.importing.batch import ImportBatch
from recipes.importing.identity import DuplicateMatcher, IncomingRecord, Match
from recipes.importing.photo_intake import PhotoIntake
from recipes.importing.report import ImportReport, Outcome

BATCH = 500  # records, whose transaction takes about a tenth of a second
PHOTO_WEIGHT = 20  # A record with a photo counts as this many, so that progress shows.

_REPEATED = gettext_noop("“%(title)s” repeats %(place)s, and is loaded only once.")
_NO_INGREDIENTS = gettext_noop("No ingredients were found for “%(title)s”. Recipes without any: %(count)s.")
_NO_ROOM = gettext_noop("The import stopped at “%(title)s”. %(cause)s")
_WERE_PRIVATE = gettext_noop(
    "Recipes that were private where they came from: %(count)s, such as “%(title)s”. This import shows them to every "
    "visitor. To keep them to one household, import the file on the page “Our recipes” instead."
)


@dataclass(frozen=True)
class Options:
    source: str = ""  # for records that name none
    columns: Mapping[str, str] = field(default_factory=dict)  # heading to field
    dry_run: bool = False
    overwrite: bool = False  # replace editors' changes, and bring back what they deleted
    fetch_photos: bool = True
    household_id: int | None = None  # whose private recipes they become; without one they are public
    fetcher: Fetcher = field(default_factory=Fetcher)  # by default, one that refuses private addresses


def import_recipes(
    sources: Iterable[str | Path],
    options: Options | None = None,
    progress: Callable[[ImportReport], None] = lambda _: None,
) -> ImportReport:
    """Import files, folders and archives. A source given as text may also be a link or the word `howtocook`."""
    run = ImportRun(options or Options())
    with TemporaryDirectory(prefix="zhiwei-import-") as scratch:
        # The shipped foods are used, not the site's, so that editing the dictionary does not change a reading.
        reading = Reading(Path(scratch), shipped_lexicon(), run.options.fetcher, run.options.columns)
        run.report.columns = reading.choices.previews
        for findings in _batches(finding for given in sources for finding in _read(reading, given)):
            run.take(findings)
            progress(run.report)
            if run.first_without_room:
                break
        run.finish()
        progress(run.report)
    return run.report


def _read(reading: Reading, given: str | Path) -> Iterable[Finding]:
    if given != howtocook_download.WORD:
        return reading.read(given)
    try:
        return reading.read(howtocook_download.download_howtocook(reading.scratch))
    except BadInputError as error:
        return [Refusal(howtocook_download.WORD, error)]


def _batches(findings: Iterator[Finding]) -> Iterator[list[Finding]]:
    batch, weight = [], 0
    for finding in findings:
        batch.append(finding)
        weight += PHOTO_WEIGHT if isinstance(finding, Found) and finding.record.photo else 1
        if weight >= BATCH:
            yield batch
            batch, weight = [], 0
    yield batch


class ImportRun:
    """This holds what one import must remember from batch to batch."""

    def __init__(self, options: Options) -> None:
        self.options, self.report = options, ImportReport()
        fetcher = options.fetcher if options.fetch_photos else None
        self.intake = PhotoIntake(fetcher, dry_run=options.dry_run, household_id=options.household_id)
        self.first_without_room: Found | None = None
        self._places: dict[str, dict[str, str]] = {}  # where each fingerprint came, by the id that it came under
        self._firsts: dict[tuple[str, str], tuple[str, Path]] = {}  # where each source's ids were first used
        self._claimed: set[int] = set()  # origins that a record of this import has turned out to be
        self._waiting: list[IncomingRecord] = []
        self._without_ingredients: list[Found] = []
        self._were_private: list[Found] = []

    def take(self, findings: list[Finding]) -> None:
        records = []
        for finding in findings:
            if not isinstance(finding, Found):
                self.report.note(finding)
            elif self._is_short_enough(finding) and self._is_first(incoming := self._incoming(finding)):
                records.append(incoming)
                if not finding.record.ingredients:
                    self._without_ingredients.append(finding)
                if finding.was_private and not self.options.household_id:
                    self._were_private.append(finding)
        self._load(records, is_last=False)

    def finish(self) -> None:
        """Load the records that may correct a recipe of the same title, now that exact matches have been claimed."""
        for start in range(0, len(self._waiting), BATCH):
            self._load(self._waiting[start : start + BATCH], is_last=True)
        for template, found in ((_WERE_PRIVATE, self._were_private), (_NO_INGREDIENTS, self._without_ingredients)):
            if found:
                self.report.note(
                    Remark(found[0].place, Message(template, count=len(found), title=found[0].record.title))
                )
        if first := self.first_without_room:
            message = Message(_NO_ROOM, title=first.record.title, cause=quota.too_many_recipes())
            self.report.problems.append(Refusal(first.place, message))  # Its records are counted already.

    def _is_short_enough(self, found: Found) -> bool:
        """Return whether the record keeps to the length of a private recipe, and report it if it does not."""
        try:
            if self.options.household_id:
                quota.check_length(found.record)
        except BadInputError as error:
            self.report.note(Refusal(found.place, error))
            return False
        return True

    def _room(self) -> float:
        """Return how many more recipes this import may add."""
        if not self.options.household_id:
            return math.inf
        previewed = self.report.counts[Outcome.ADDED] if self.options.dry_run else 0
        return quota.free_places(self.options.household_id) - previewed

    def _incoming(self, found: Found) -> IncomingRecord:
        named = found.record.source or self.options.source
        found.record.source = tidy_text(named or found.source)[: FIELD_CHARACTERS["source"]].strip()
        return IncomingRecord(
            found, found.record.fingerprint, is_source_named=bool(named) or not found.is_named_after_file
        )

    def _is_first(self, incoming: IncomingRecord) -> bool:
        """Return whether the record is new to this import. Report it if it is a repeat or reuses an id."""
        record, place = incoming.record, incoming.found.place
        places = self._places.setdefault(incoming.fingerprint, {})
        if earlier := (places.get(record.id) or places.get("") if record.id else next(iter(places.values()), "")):
            self.report.count(Outcome.UNCHANGED, record)
            self.report.note(Remark(place, Message(_REPEATED, title=record.title, place=earlier)))
            return False
        if record.id and (first := self._firsts.get((record.source, record.id))):
            if incoming.is_source_named or first[1] == incoming.found.file.path:
                template = gettext_noop("The id %(id)s was already used at %(place)s.")
                self.report.note(Refusal(place, Message(template, id=record.id, place=first[0])))
                return False
            record.id = ""  # Another file of the same name is another source, with ids of its own.
            return self._is_first(incoming)
        if record.id:
            self._firsts[record.source, record.id] = place, incoming.found.file.path
        places[record.id] = place
        return True

    def _load(self, records: list[IncomingRecord], *, is_last: bool) -> None:
        while True:
            seen = revisions.fresh_revisions()
            batch, waiting = self._decide(records, is_last=is_last)
            if self.options.dry_run or batch.write(seen):
                break
        self._claimed |= batch.claimed
        self._waiting += waiting
        for outcome, incoming in batch.outcomes:
            self.report.count(outcome, incoming.record)
            if outcome is Outcome.REFUSED:
                self.first_without_room = self.first_without_room or incoming.found
        for remark in [*batch.remarks, *self.intake.remarks.values()]:
            self.report.note(remark)
        self.intake.remarks.clear()

    def _decide(self, records: list[IncomingRecord], *, is_last: bool) -> tuple[ImportBatch, list[IncomingRecord]]:
        matcher = DuplicateMatcher(records, self.options.household_id)
        batch, waiting = ImportBatch(matcher, self.intake, self.options.overwrite, self._room()), []
        for incoming in records:
            match = matcher.match(incoming)
            versions = [] if match else matcher.earlier_versions(incoming)
            free = [origin for origin in versions if origin.pk not in self._claimed and origin.pk not in batch.claimed]
            if free and not is_last:
                waiting.append(incoming)
            else:
                batch.add(incoming, Match(free[0].recipe, free[0]) if free else match)
        return batch, waiting
