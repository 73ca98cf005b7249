"""Read the rows of CSV, TSV and Excel files, which may have any separator, empty rows and a title above the header."""

import csv
import datetime
import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from common.fixtures import any_of, word_lists
from common.messages import BadInputError, gettext_noop
from recipes.formats.decoding import decode
from recipes.formats.files import check_size, damaged, read_bytes
from recipes.formats.limits import FILE_MEGABYTES, LIST_ITEMS, MEGABYTE, TABLE_CELLS

SEPARATORS = ",\t;|，"
HEADER_ROWS = 30  # how far down a header is looked for
BLANK = re.compile(any_of(word_lists("formats")["blank_cells"]), re.IGNORECASE)
# No heading is a number, a list, a sentence, a link or a food with its amount.
_VALUE = re.compile(r"^[\d.]+$|[、；;，。]|://|.{40}|\d ?(?:[\u4e00-\u9fff]|g\b|ml\b|cups?\b)|适量")
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

csv.field_size_limit(FILE_MEGABYTES * MEGABYTE)  # The readers' own limits then refuse one record, not the file.


@dataclass(frozen=True, slots=True)
class Row:
    line: int  # where it starts, as an editor or a spreadsheet numbers it
    cells: list[str]  # stripped
    merged: Collection[int] = ()  # the positions of the cells that a workbook has merged with those above

    def cell(self, position: int) -> str:
        return self.cells[position] if position < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    name: str  # This is empty unless the workbook has several sheets.
    header: Row | None  # This is None if no row holds a known heading.
    early: list[Row]  # the first few rows below the header, for a look at what the columns hold
    rows: Iterator[Row]  # all rows below the header that are not empty. Broken quoting raises BadInputError.


def read_tables(path: Path, is_heading: Callable[[str], bool]) -> list[Sheet]:
    """Return the sheets of a workbook, or the one table of a text file, gzipped or not.

    The header is the early row with most cells that `is_heading` knows, and the separator is the one that finds it.
    """
    data = read_bytes(path)
    if data.startswith(_WORKBOOK_STARTS):
        sheets = [(name, rows) for name, rows in _sheets(data) if rows]
        return [_table(name if len(sheets) > 1 else "", rows.__iter__, is_heading) for name, rows in sheets]
    text = decode(data)
    if re.match(r"\s*<(?:html|table|!doctype|\?xml)", text, re.IGNORECASE):
        raise BadInputError(
            gettext_noop("This is a web page under a spreadsheet's name. Open it in Excel and save it as .xlsx.")
        )
    separator = max(SEPARATORS, key=lambda each: _fit(text, each, is_heading))
    return [_table("", lambda: _text_rows(text, separator), is_heading)]


def is_workbook(path: Path) -> bool:
    with path.open("rb") as stream:
        return stream.read(4) in _WORKBOOK_STARTS


def looks_like_data(row: Row) -> bool:
    """Return whether a row holds a value that no heading would be, outside a bracketed note."""
    return any(_VALUE.search(re.sub("[(（].*", "", cell[:100])) for cell in row.cells)


def column_letter(place: int) -> str:
    """Return the name that a spreadsheet gives a column: A for 0 and AA for 26."""
    before, last = divmod(place, len(ascii_uppercase))
    return (column_letter(before - 1) if before else "") + ascii_uppercase[last]


def _table(sheet: str, rows: Callable[[], Iterator[Row]], is_heading: Callable[[str], bool]) -> Sheet:
    early = _early_rows(rows())
    known = {row.line: sum(map(is_heading, row.cells)) for row in early}
    # In a table without a header, a row of data may hold one word such as 调料.
    candidates = [row for row in early if known[row.line] > (1 if looks_like_data(row) else 0)]
    if (header := max(candidates, key=lambda row: known[row.line], default=None)) is None:
        return Sheet(sheet, None, early, rows())
    below = (row for row in rows() if row.line > header.line and row.cells != header.cells)
    return Sheet(sheet, header, early[early.index(header) + 1 :], below)


def _fit(text: str, separator: str, is_heading: Callable[[str], bool]) -> tuple[int, int]:
    """Return how well a separator suits, as the number of headings that it finds and of early rows that it splits."""
    early = _early_rows(_text_rows(text[:MEGABYTE], separator))
    headings = max((sum(map(is_heading, row.cells)) for row in early), default=0)
    split = sum(len(row.cells) > 1 for row in early)
    is_one_column = headings == 1 and len(early[0].cells) == 1 and is_heading(early[0].cells[0])
    return headings, -split if is_one_column else split


def _text_rows(text: str, separator: str) -> Iterator[Row]:
    lines = io.StringIO(text + "\n", newline=None).readlines()
    parse = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    reader, line = parse(lines), 1
    for cells in reader:
        # A stray quotation mark swallows the rows after it, so a cell of several lines must be quoted correctly.
        try:
            if any("\n" in cell for cell in cells):
                next(parse(lines[line - 1 : reader.line_num], strict=True))
        except csv.Error:
            template = gettext_noop(
                "A quotation mark opened on line %(line)s is never closed, so the rest cannot be read."
            )
            raise BadInputError(template, line=line) from None
        if any(stripped := [cell.strip() for cell in cells]):
            yield Row(line, stripped)
        line = reader.line_num + 1


def _early_rows(rows: Iterator[Row]) -> list[Row]:
    """Return the rows among which a header may stand, as far as they can be read."""
    early: list[Row] = []
    with suppress(BadInputError):
        early.extend(islice(rows, HEADER_ROWS))
    return early


def _sheets(data: bytes) -> Iterator[tuple[str, list[Row]]]:
    from python_calamine import CalamineError, CalamineWorkbook, MergedCellsNotSupported

    try:
        if data.startswith(b"PK"):
            check_size(sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()), FILE_MEGABYTES)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in workbook.sheet_names:
            try:
                sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
                merges = sheet.merged_cell_ranges
            except MergedCellsNotSupported:  # in .ods
                sheet, merges = workbook.get_sheet_by_name(name, load_merged_cells=False), []
            if (sheet.total_height + 1) * (sheet.total_width + 1) > TABLE_CELLS:
                raise BadInputError(
                    gettext_noop("The sheet has more than the limit of %(limit)s cells."), limit=TABLE_CELLS
                )
            yield name, _sheet_rows(sheet.to_python(skip_empty_area=False), merges)
    except (CalamineError, zipfile.BadZipFile) as error:
        raise damaged(error) from error


def _sheet_rows(values: list[list[Any]], merges: list[tuple[tuple[int, int], tuple[int, int]]]) -> list[Row]:
    merged: dict[int, set[int]] = defaultdict(set)
    for (top, left), (bottom, _) in merges:
        for place in range(top + 1, min(bottom + 1, top + LIST_ITEMS)):
            merged[place].add(left)
    rows = ([_cell_text(cell) for cell in row] for row in values)
    return [Row(place + 1, cells, merged.get(place, ())) for place, cells in enumerate(rows) if any(cells)]


def _cell_text(cell: object) -> str:
    """Return a cell as it would be typed: 7 rather than 7.0, and a date in ISO form."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, datetime.timedelta):
        return "{}:{:02}".format(*divmod(round(cell.total_seconds() / 60), 60))
    return cell.isoformat() if isinstance(cell, datetime.date | datetime.time) else str(cell).strip()
