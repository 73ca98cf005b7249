"""Import recipes: the path that the command, the admin's upload and the starter recipes all take."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from common.messages import BadInputError, Message, gettext_noop
from recipes import revisions
from recipes.dictionary.current import current_lexicon
from recipes.dictionary.shipped import shipped_lexicon
from recipes.formats import howtocook_download
from recipes.formats.fetching import Fetcher
from recipes.formats.files import Finding, Found, Refusal
from recipes.formats.reading import Reading
from recipes.formats.record import FIELD_CHARACTERS, tidy_text
from recipes.importing.batch import ImportBatch
from recipes.importing.identity import DuplicateMatcher, IncomingRecord, Known
from recipes.importing.photo_intake import PhotoIntake
from recipes.importing.report import ImportReport, Outcome

BATCH = 500  # records: their transaction takes about a tenth of a second
PHOTO_WEIGHT = 20  # a record with a photo fills this much of a batch, so that progress shows


@dataclass(frozen=True)
class Options:
    source: str = ""  # for records that name none
    columns: Mapping[str, str] = field(default_factory=dict)  # heading to field
    dry_run: bool = False
    overwrite: bool = False  # replace editors' changes, and bring back what they deleted
    fetch_photos: bool = True
    fetcher: Fetcher = field(default_factory=Fetcher)  # by default, one that refuses private addresses


def import_recipes(
    sources: Iterable[str | Path],
    options: Options | None = None,
    progress: Callable[[ImportReport], None] = lambda _: None,
) -> ImportReport:
    """Load files, folders and archives; a text may also be a link or the word `howtocook`. The index follows."""
    run = Import(options or Options())
    with TemporaryDirectory(prefix="zhiwei-import-") as scratch:
        # The shipped foods rather than the site's, so that a file reads the same after the dictionary is edited.
        reading = Reading(Path(scratch), shipped_lexicon(), run.options.fetcher, run.options.columns)
        for findings in _batches(finding for given in sources for finding in _read(reading, given)):
            run.take(findings)
            progress(run.report)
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


class Import:
    """One import's memory from batch to batch."""

    def __init__(self, options: Options) -> None:
        self.options, self.report = options, ImportReport()
        self.intake = PhotoIntake(options.fetcher if options.fetch_photos else None, dry_run=options.dry_run)
        self._contents: dict[str, set[str]] = {}  # the ids under which each fingerprint has come
        self._firsts: dict[tuple[str, str], tuple[str, Path]] = {}  # where each source's ids were first used
        self._claimed: set[int] = set()  # origins that a record of this import has turned out to be
        self._waiting: list[IncomingRecord] = []

    def take(self, findings: list[Finding]) -> None:
        arrivals = []
        for finding in findings:
            if not isinstance(finding, Found):
                self.report.note(finding)
            elif self._is_first(arrival := self._arrival(finding)):
                arrivals.append(arrival)
        self._load(arrivals, is_last=False)

    def finish(self) -> None:
        """A record without an id corrects a namesake only if no other record was that very recipe, known only now."""
        for start in range(0, len(self._waiting), BATCH):
            self._load(self._waiting[start : start + BATCH], is_last=True)

    def _arrival(self, found: Found) -> IncomingRecord:
        named = found.record.source or self.options.source
        found.record.source = tidy_text(named or found.source)[: FIELD_CHARACTERS["source"]].strip()
        return IncomingRecord(found, found.record.fingerprint, is_source_named=bool(named))

    def _is_first(self, arrival: IncomingRecord) -> bool:
        """Counts a repeat, and refuses another recipe under an id that was used."""
        record, place = arrival.record, arrival.found.place
        ids = self._contents.get(arrival.fingerprint, set())
        if ids and (not record.id or record.id in ids or "" in ids):
            self.report.count(Outcome.UNCHANGED, record)
            return False
        if record.id and (first := self._firsts.get((record.source, record.id))):
            if arrival.is_source_named or first[1] == arrival.found.file.path:
                template = gettext_noop("The id %(id)s was already used at %(place)s.")
                self.report.note(Refusal(place, Message(template, id=record.id, place=first[0])))
                return False
            record.id = ""  # another file of the same name is another source, and its numbers mean nothing here
            return self._is_first(arrival)
        if record.id:
            self._firsts[record.source, record.id] = place, arrival.found.file.path
        self._contents[arrival.fingerprint] = ids | {record.id}
        return True

    def _load(self, arrivals: list[IncomingRecord], *, is_last: bool) -> None:
        while True:
            seen = revisions.fresh_revisions().recipes
            batch, waiting = self._decide(arrivals, is_last=is_last)
            if self.options.dry_run or batch.write(current_lexicon(), seen):
                break
        self._claimed |= batch.claimed
        self._waiting += waiting
        for outcome, arrival in batch.outcomes:
            self.report.count(outcome, arrival.record)
        for remark in [*batch.remarks, *self.intake.remarks.values()]:
            self.report.note(remark)
        self.intake.remarks.clear()

    def _decide(self, arrivals: list[IncomingRecord], *, is_last: bool) -> tuple[ImportBatch, list[IncomingRecord]]:
        acquaintance = DuplicateMatcher(arrivals)
        batch, waiting = ImportBatch(acquaintance, self.intake, self.options.overwrite), []
        for arrival in arrivals:
            known = acquaintance.recognise(arrival)
            namesakes = [] if known else acquaintance.namesakes(arrival)
            free = [origin for origin in namesakes if origin.pk not in self._claimed and origin.pk not in batch.claimed]
            if free and not is_last:
                waiting.append(arrival)
            else:
                batch.add(arrival, Known(free[0].recipe, free[0]) if free else known)
        return batch, waiting
