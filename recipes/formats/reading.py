"""Find the recipes in a file, folder, archive or link, by giving each file to the reader of its format."""

import os
import tempfile
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path, PurePosixPath
from urllib.parse import urlsplit

from common.messages import BadInputError, Message, gettext_noop
from food.lexicon import Lexicon
from recipes.formats import howtocook
from recipes.formats.archives import Unpacker, is_archive
from recipes.formats.column_choices import ColumnChoices
from recipes.formats.columns import Columns
from recipes.formats.cooklang import read_cooklang
from recipes.formats.fetching import Fetcher
from recipes.formats.files import (
    JSON_SUFFIXES,
    PHOTO_SUFFIXES,
    File,
    Finding,
    Found,
    Refusal,
    Remark,
    check_size,
    unreadable,
)
from recipes.formats.json_files import read_json
from recipes.formats.limits import ARCHIVE_NESTING, NOTE_MEGABYTES, PAGE_MEGABYTES, REFUSALS_IN_A_ROW
from recipes.formats.links import host_of
from recipes.formats.mealie_backup import without_backup_data
from recipes.formats.notes.reader import read_markdown, read_note
from recipes.formats.record import is_link
from recipes.formats.spreadsheet import has_header, read_spreadsheet
from recipes.formats.tables import is_workbook
from recipes.formats.web_page import read_page

_TABLES = {".csv", ".tsv", ".xls", ".xlsx", ".xlsm", ".ods"}
_PAGES = {".html", ".htm"}
_MARKDOWN = {".md", ".markdown"}
_READ = _TABLES | JSON_SUFFIXES | _PAGES | _MARKDOWN | {".cook", ".txt", ".zip", ".tar", ".tgz", ".paprikarecipes"}
_NO_RECIPES = {"readme", "license", "licence", "changelog", "contributing"}
_SYSTEM_PREFIXES = (".", "__MACOSX", "~$", "node_modules", "Thumbs.db")  # the starts of names that no person saved


class Reading:
    """This reads the sources of one import. What it unpacks stays in `scratch`, where photos are taken from later."""

    def __init__(self, scratch: Path, lexicon: Lexicon, fetcher: Fetcher, columns: Mapping[str, str]) -> None:
        self.scratch, self.lexicon, self.fetcher = scratch, lexicon, fetcher
        self.choices = ColumnChoices(columns)
        self.unpacker = Unpacker(scratch)

    def read(self, given: str | Path) -> Iterator[Finding]:
        """Yield the records and problems of a path or link, or a refusal if it has none. A Path is never a link."""
        label = given if isinstance(given, str) and is_link(given) else Path(given).absolute().name
        is_empty = True
        for finding in _catching_errors(label, self._link(label) if is_link(label) else self._path(Path(given), label)):
            is_empty &= isinstance(finding, Remark)
            yield finding
        if is_empty:
            yield Refusal(label, Message(gettext_noop("No recipe was found in it.")))

    def _path(self, path: Path, label: str) -> Iterator[Finding]:
        path = path.resolve(strict=True)
        label = label.encode(errors="replace").decode()  # A name in another encoding holds surrogates.
        if path.is_dir():
            yield from self._folder(path, label, depth=0)
        elif path.is_file():
            yield from self._file(File(path, path.parent, label, label), depth=0)

    def _link(self, link: str) -> Iterator[Finding]:
        url, content, content_type = self.fetcher.fetch(link, PAGE_MEGABYTES)
        folder = Path(tempfile.mkdtemp(dir=self.scratch))
        suffix = PurePosixPath(urlsplit(url).path.lower().removesuffix(".gz")).suffix
        file = File(folder / f"download{suffix if suffix in _READ else ''}", folder, link, host_of(url))
        file.path.write_bytes(content)
        is_markup = content.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<")
        if is_markup or file.suffix in _PAGES:
            yield from read_page(file, url, content_type)
        else:
            yield from self._file(file, depth=0)

    def _folder(self, root: Path, label: str, depth: int) -> Iterator[Finding]:
        files = [_inside(root, path, label) for path in _walk(root)]
        if howtocook.is_collection(files):
            yield from howtocook.read_collection(files, self.lexicon)
            return
        for file in without_backup_data(files):
            if file.suffix in _READ and file.path.stem.lower() not in _NO_RECIPES:
                yield from _catching_errors(file.label, self._file(file, depth))
            elif file.suffix not in PHOTO_SUFFIXES:
                yield Remark(file.label, Message(gettext_noop("Passed over: not a file that holds recipes.")))

    def _archive(self, file: File, depth: int) -> Iterator[Finding]:
        if depth >= ARCHIVE_NESTING:
            raise BadInputError(
                gettext_noop("The nesting is deeper than the limit of %(limit)s."), limit=ARCHIVE_NESTING
            )
        folder, refusals = self.unpacker.unpack(file)
        yield from refusals
        yield from self._folder(folder, file.label, depth + 1)

    def _file(self, file: File, depth: int) -> Iterator[Finding]:
        if is_archive(file.path):
            yield from self._archive(file, depth)
        elif file.suffix in _TABLES or is_workbook(file.path):
            yield from _limit_refusals(read_spreadsheet(file, self.choices, self.lexicon))
        elif file.suffix in JSON_SUFFIXES:
            yield from _limit_refusals(read_json(file, file.text(), self.choices))
        elif file.suffix in _PAGES:
            yield from read_page(file)
        elif file.suffix in {*_MARKDOWN, ".cook"}:
            yield from self._marked_up(file, file.text(NOTE_MEGABYTES))
        else:
            yield from _limit_refusals(self._by_content(file, file.text().lstrip()))

    def _marked_up(self, file: File, text: str) -> Iterator[Finding]:
        columns = Columns(self.choices)
        if file.suffix == ".cook":
            yield file.find(partial(read_cooklang, file, text, columns))
        elif howtocook.is_dish(text):
            yield howtocook.read_dish(file, self.lexicon)
        else:
            yield from read_markdown(file, text, columns, self.lexicon)
        yield from columns.remarks(file.label)

    def _by_content(self, file: File, text: str) -> Iterator[Finding]:
        """Read a file whose name does not tell its format. That includes .txt, which Excel also saves."""
        if text.startswith(("{", "[{", "[\n", "[\r", "[ ")):
            yield from read_json(file, text, self.choices)
        elif has_header(file, self.choices):
            yield from read_spreadsheet(file, self.choices, self.lexicon)
        elif file.suffix == ".txt":
            check_size(len(text.encode()), NOTE_MEGABYTES)
            yield from read_note(file, text, Columns(), self.lexicon)
        elif text.startswith("<"):
            yield from read_page(file)
        else:
            formats = " ".join(sorted(_READ))
            raise BadInputError(gettext_noop("The format is not known. These are: %(formats)s"), formats=formats)


def _catching_errors(label: str, findings: Iterator[Finding]) -> Iterator[Finding]:
    """Yield a file's findings, and turn its failure into one refusal so that the other files still load."""
    try:
        yield from findings
    except BadInputError as error:
        yield Refusal(label, error)
    except OSError as error:
        yield Refusal(label, unreadable(error))


def _limit_refusals(findings: Iterator[Finding]) -> Iterator[Finding]:
    """Yield findings until so many in a row were refused that the file must be something else."""
    refused = 0
    for finding in findings:
        yield finding
        refused = 0 if isinstance(finding, Found) else refused + 1
        if refused >= REFUSALS_IN_A_ROW:
            template = gettext_noop("The rest was not read, after the limit of %(limit)s refusals in a row.")
            raise BadInputError(template, limit=REFUSALS_IN_A_ROW)


def _walk(root: Path) -> Iterator[Path]:
    """Yield the files under a folder in the order of their names, without following links."""
    for folder, folders, names in os.walk(root):
        folders[:] = sorted(name for name in folders if not name.startswith(_SYSTEM_PREFIXES))
        paths = (Path(folder, name) for name in sorted(names) if not name.startswith(_SYSTEM_PREFIXES))
        yield from (path for path in paths if path.is_file() and not path.is_symlink())


def _inside(root: Path, path: Path, label: str) -> File:
    """Return a file of a folder. A table or JSON Lines file is its own source, and others share the folder's."""
    name = path.relative_to(root).as_posix().encode(errors="replace").decode()
    file = File(path, root, f"{label}/{name}", name)
    return file if file.suffix in {*_TABLES, ".jsonl", ".ndjson"} else File(path, root, file.label, label.split("/")[0])
