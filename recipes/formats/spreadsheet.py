"""Read recipes from CSV, TSV and Excel files, and write them as CSV."""

import csv
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import IO, Any

from common.fixtures import any_of, word_lists
from common.messages import BadInputError, Message, gettext_noop
from food.lexicon import Lexicon
from recipes.formats.column_choices import ColumnChoices
from recipes.formats.columns import Columns
from recipes.formats.files import File, Finding, Refusal, Remark
from recipes.formats.headings import IGNORE, meaning_of
from recipes.formats.record import FIELDS, Record
from recipes.formats.row_groups import RowGrouper, merged
from recipes.formats.sheet_layout import fields_by_content, layout_of
from recipes.formats.steps import SLASH
from recipes.formats.tables import BLANK, Row, Sheet, read_tables

_WORDS = word_lists("formats")
# A spreadsheet would run such a cell, or this reader would leave it out. An apostrophe before it makes it text.
_UNSAFE = re.compile(rf"'*(?:[=+\-@\t]|(?:{BLANK.pattern})\Z)", re.IGNORECASE)
_FOOTER = re.compile(rf"{any_of(_WORDS['totals'])}[:：]?|`{{3,}}", re.IGNORECASE)
_CAPTION = re.compile(rf"【[^【】]*】|[-=*—]{{2,}}.*|.*[:：]|{any_of(_WORDS['captions'])}[:：].*|共.{{1,9}}[条道个行]")

_NO_TITLE = gettext_noop(
    "None of the columns %(columns)s is known to hold the title. Choose one in the preview, or with "
    "--column HEADING=title. If the first row is a recipe, name columns by their letters: --column A=title."
)
_GUESSED = gettext_noop("The column “%(column)s” is read as “%(field)s”, going by its values.")
_GUESSED_FIELDS = {
    "ingredients": gettext_noop("ingredients"),
    "steps": gettext_noop("steps"),
    "amounts": gettext_noop("amount of each ingredient"),
}


def read_spreadsheet(file: File, choices: ColumnChoices, lexicon: Lexicon) -> Iterator[Finding]:
    """Yield the recipes of every sheet. Beside a sheet of recipes, one without a known heading is only remarked on."""
    sheets = _sheets(file, choices)
    for sheet in sheets:
        try:
            yield from _read_sheet(file, sheet, choices, lexicon)
        except BadInputError as error:
            problem = Remark if not sheet.header and any(other.header for other in sheets) else Refusal
            yield problem(file.place(sheet.name), error)


def has_header(file: File, choices: ColumnChoices) -> bool:
    """Return whether a text file is a table, which it is if an early line of it holds several known headings."""
    headers = (sheet.header for sheet in _sheets(file, choices) if sheet.header)
    return any(sum(_is_heading(choices, cell) for cell in header.cells) > 1 for header in headers)


def _sheets(file: File, choices: ColumnChoices) -> list[Sheet]:
    return read_tables(file.path, partial(_is_heading, choices))


def _is_heading(choices: ColumnChoices, cell: str) -> bool:
    """Return whether a cell marks its row as the header. 菜谱 does not, as it is more often the sheet's title."""
    meaning = meaning_of(cell)
    return (meaning is not None and meaning.kind not in {"fallback", "group"}) or bool(choices.field_of(cell))


def _read_sheet(file: File, sheet: Sheet, choices: ColumnChoices, lexicon: Lexicon) -> Iterator[Finding]:
    if not (sheet.header or sheet.early):
        next(sheet.rows, None)  # This raises the error of a table that breaks off in its first row.
        return
    layout = layout_of(sheet, choices)
    headings, by_content = layout.headings, fields_by_content(layout, lexicon)
    columns = Columns(choices, by_content | layout.chosen, slashes=layout.has_slashed_steps)
    if "title" not in (fields := columns.fields(headings)):
        raise BadInputError(_NO_TITLE, columns=", ".join(heading[:40] for heading in headings[:20]))
    for place, field in by_content.items():
        if field == IGNORE:
            columns.leave_out(headings[place], layout.samples[place][0])
        else:
            guess = Message(_GUESSED, column=headings[place][:60], field=Message(_GUESSED_FIELDS[field]))
            yield Remark(file.place(sheet.name), guess)
    source = f"{file.source}:{sheet.name}" if sheet.name else file.source
    for rows in RowGrouper(fields, layout.has_row_per_ingredient).group(_until_next_header(layout.rows)):
        within = f"{sheet.name}:{rows[0].line}" if sheet.name else rows[0].line
        title = rows[0].cell(fields["title"][0])
        is_alone = len(rows) == 1 and sum(map(bool, rows[0].cells)) == 1
        if _FOOTER.fullmatch(title) or (is_alone and _CAPTION.fullmatch(title)):
            caption = Message(gettext_noop("The row “%(title)s” is no recipe, and is left out."), title=title[:60])
            yield Remark(file.place(within), caption)
        else:
            yield file.find(partial(merged, (_record(columns, headings, row) for row in rows)), within, source)
    yield from columns.remarks(file.place(sheet.name))


def _until_next_header(rows: Iterator[Row]) -> Iterator[Row]:
    """Yield the rows, and raise an error at one that starts another table, whose columns would be misread."""
    for row in rows:
        filled = [cell for cell in row.cells if cell]
        if len(filled) > 1 and all(map(meaning_of, filled)) and len(set(map(meaning_of, filled))) > 1:
            template = gettext_noop("Line %(line)s is another header. Put that table into a file or sheet of its own.")
            raise BadInputError(template, line=row.line)
        yield row


def _record(columns: Columns, headings: tuple[str, ...], row: Row) -> Record:
    if any(row.cells[len(headings) :]):
        raise BadInputError(
            gettext_noop("The row has more cells than the header. Put a cell that holds the separator in quotes.")
        )
    return columns.record(headings, [_unescaped(cell) for cell in row.cells])


def _unescaped(cell: str) -> str:
    if BLANK.fullmatch(cell):
        return ""
    return cell[1:] if cell[:1] == "'" and _UNSAFE.match(cell) else cell


def write_csv(records: Iterable[Record], stream: IO[str]) -> None:
    stream.write("\ufeff")  # Without it, Excel takes UTF-8 for the local encoding.
    writer = csv.writer(stream, quoting=csv.QUOTE_ALL)
    writer.writerow(FIELDS)
    columns = Columns()
    for record in records:
        cells = (_cell(columns, name, getattr(record, name)) for name in FIELDS)
        writer.writerow(f"'{cell}" if _UNSAFE.match(cell) else cell for cell in cells)


def _cell(columns: Columns, name: str, value: Any) -> str:
    """Return the text of a cell. A list is written an item a line, or as JSON if that would read back otherwise."""
    if not isinstance(value, list) or not value:
        return str(value or "")
    if name != "step_photos" and SLASH not in (lines := "\n".join(value)):
        with suppress(BadInputError):
            if getattr(columns.record((name,), [lines]), name) == value:
                return lines
    return json.dumps(value, ensure_ascii=False)
