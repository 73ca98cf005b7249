"""CSV, TSV and Excel: one recipe a row."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import IO, Any

from common.messages import BadInputError, Message, gettext_noop
from recipes.formats.columns import Columns
from recipes.formats.files import File, Finding, Refusal, Remark
from recipes.formats.headings import UnclearColumnsError, meaning_of
from recipes.formats.lists import split_ingredients
from recipes.formats.record import FIELDS, Record
from recipes.formats.steps import SLASH
from recipes.formats.tables import BLANK, Row, Sheet, read_tables

# What a spreadsheet would run, or this reader leave out. An apostrophe before it makes it text.
_UNSAFE = re.compile(rf"'*(?:[=+\-@\t]|(?:{BLANK.pattern})\Z)", re.IGNORECASE)
_FOOTER = re.compile(r"(?:[合总總小][计計]|(?:grand |sub)?totals?)[:：]?|`{3,}", re.IGNORECASE)
_CAPTION = re.compile(r"【[^【】]*】|[-=*—]{2,}.*|.*[:：]|(?:备注|注|说明|制表人?|日期|来源)[:：].*|共.{1,9}[条道个行]")


def read_spreadsheet(file: File, chosen: Mapping[str, str]) -> Iterator[Finding]:
    """Beside a sheet of recipes, one without any known heading is only remarked on."""
    tables = read_tables(file.path, partial(_is_heading, chosen))
    for table in tables:
        try:
            yield from _read_table(file, table, chosen)
        except BadInputError as error:
            problem = Remark if not table.header and any(other.header for other in tables) else Refusal
            yield problem(file.place(table.sheet), error, getattr(error, "headings", ()))


def has_header(file: File, chosen: Mapping[str, str]) -> bool:
    """Whether a text is a table: an early line of it holds several known headings."""
    headers = (table.header for table in read_tables(file.path, partial(_is_heading, chosen)) if table.header)
    return any(sum(_is_heading(chosen, cell) for cell in header.cells) > 1 for header in headers)


def _is_heading(chosen: Mapping[str, str], cell: str) -> bool:
    """菜谱 may head a column, but is more often the title above the header."""
    meaning = meaning_of(cell)
    return (meaning is not None and meaning.rank != "spare") or any(
        cell.lower() == heading.lower() for heading in chosen
    )


def _read_table(file: File, table: Sheet, chosen: Mapping[str, str]) -> Iterator[Finding]:
    if (header := table.header or next(table.rows, None)) is None:
        return
    headings, columns = tuple(header.cells), Columns(chosen)
    if "title" not in (fields := columns.fields(headings)):
        raise UnclearColumnsError(
            gettext_noop(
                "None of the columns %(columns)s is known to hold the title. If that row is no header, add one. "
                "Else choose a column in the preview, or with --column HEADING=title."
            ),
            columns=", ".join(heading[:40] for heading in headings[:20]),
        ).among(headings)
    columns.slashes = _mostly_slashes(table.early, fields.get("steps", []))
    source = f"{file.source}:{table.sheet}" if table.sheet else file.source
    for rows in _recipes(table.rows, fields):
        within = f"{table.sheet}:{rows[0].line}" if table.sheet else rows[0].line
        title, filled = rows[0].cell(fields["title"][0]), [cell for cell in rows[0].cells if cell]
        if len(filled) > 1 and all(_is_heading(chosen, cell) for cell in filled):
            template = gettext_noop("Line %(line)s is another header. Put that table into a file or sheet of its own.")
            raise BadInputError(template, line=rows[0].line)
        if _FOOTER.fullmatch(title) or (filled == [title] and _CAPTION.fullmatch(title)):
            caption = Message(gettext_noop("The row “%(title)s” is no recipe, and is left out."), title=title[:60])
            yield Remark(file.place(within), caption)
        else:
            yield file.find(partial(_record, columns, headings, rows), within, source)
    yield from columns.remarks(file.place(table.sheet))


def _mostly_slashes(rows: list[Row], positions: list[int]) -> bool:
    cells = [cell for row in rows for position, cell in enumerate(row.cells) if position in positions and cell]
    return sum(SLASH in cell for cell in cells) * 2 > len(cells)


def _recipes(rows: Iterator[Row], fields: dict[str, list[int]]) -> Iterator[list[Row]]:
    """The rows of each recipe: mostly one."""
    recipe: list[Row] = []
    try:
        for row in rows:
            if recipe and not _continues(recipe[0], row, fields):
                yield recipe
                recipe = []
            recipe.append(row)
    except BadInputError:
        yield from filter(None, [recipe])
        raise
    yield from filter(None, [recipe])


def _continues(first: Row, row: Row, fields: dict[str, list[int]]) -> bool:
    """A row may be a further ingredient: under a merged title, a repeated one, or a blank one beside its amount."""
    title = fields["title"][0]
    if title in row.merged or row.cell(title) not in ("", first.cell(title)):
        return title in row.merged
    differing = {
        field
        for field, positions in fields.items()
        if any(row.cell(position) not in ("", first.cell(position)) for position in positions)
    }
    foods = (split_ingredients(each.cell(place)) for each in (first, row) for place in fields.get("ingredients", []))
    if "id" in differing or any(len(listed) > 1 for listed in foods):
        return False
    return "amounts" in fields or (bool(row.cell(title)) and differing == {"ingredients"})


def _record(columns: Columns, headings: tuple[str, ...], rows: list[Row]) -> Record:
    record, *others = (_row_record(columns, headings, row) for row in rows)
    if others:
        record.ingredients += [line for other in others for line in other.ingredients]
        record.steps = list(dict.fromkeys(step for each in (record, *others) for step in each.steps))
    return record


def _row_record(columns: Columns, headings: tuple[str, ...], row: Row) -> Record:
    if any(row.cells[len(headings) :]):
        raise BadInputError(
            gettext_noop("The row has more cells than the header. Put a cell that holds the separator in quotes.")
        )
    return columns.record(headings, [_as_meant(cell) for cell in row.cells])


def _as_meant(cell: str) -> str:
    if BLANK.fullmatch(cell):
        return ""
    return cell[1:] if cell[:1] == "'" and _UNSAFE.match(cell) else cell


def write_csv(records: Iterable[Record], stream: IO[str]) -> None:
    stream.write("\ufeff")  # without it Excel takes UTF-8 for the local encoding
    writer = csv.writer(stream, quoting=csv.QUOTE_ALL)
    writer.writerow(FIELDS)
    columns = Columns()
    for record in records:
        cells = (_cell(columns, name, getattr(record, name)) for name in FIELDS)
        writer.writerow(f"'{cell}" if _UNSAFE.match(cell) else cell for cell in cells)


def _cell(columns: Columns, name: str, value: Any) -> str:
    """A list is written an item a line, unless it would then read back as another list."""
    if not isinstance(value, list) or not value:
        return str(value or "")
    if name != "step_photos" and SLASH not in (lines := "\n".join(value)):
        with suppress(BadInputError):
            if getattr(columns.record((name,), [lines]), name) == value:
                return lines
    return json.dumps(value, ensure_ascii=False)
