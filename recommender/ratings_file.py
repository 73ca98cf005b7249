"""Read a table of ratings and cookings, `user,recipe[,rating][,date]`, into arrays, without Django."""

import math
import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, tzinfo
from pathlib import Path

import numpy as np

from common.dates import day_reader
from common.fixtures import word_lists
from common.messages import BadInputError, Message, gettext_noop
from food.text.normalise import normalise
from recipes.formats.record import tidy_text
from recipes.formats.tables import BLANK, Row, Sheet, read_tables
from recommender.engine.history import Floats, Rows

LONGEST_NAME = 200  # characters, of a user or a recipe
QUOTED = 40  # characters of a bad value that a message repeats

_HEADINGS = word_lists("ratings")
_COLUMN_OF = {heading: column for column, headings in _HEADINGS.items() for heading in headings}
_NUMBER = re.compile(r"([+-]?\d{1,4}(?:[.,]\d+)?(?:e[+-]?0\d)?)\s*(?:星|分|stars?|/\s*5)?")


@dataclass(frozen=True)
class RatingsFile:
    """This holds the usable rows of a file, and a message for each thing that was left out."""

    lines: Rows
    users: np.ndarray
    recipes: np.ndarray
    ratings: Floats  # These are on the file's own scale, and NaN where a dish was cooked but not rated.
    days: Floats  # These count from 1970-01-01 on the local calendar, and are NaN where unknown.
    problems: list[Message]


def read_ratings(path: Path, zone: tzinfo = UTC) -> RatingsFile:
    """Read a file. Timestamps, and times with an offset, are moved to the calendar of `zone`."""
    table, places = _find_table(path)
    problems = [
        Message(gettext_noop("The column “%(heading)s” was ignored."), heading=heading[:QUOTED])
        for place, heading in enumerate(table.header.cells if table.header else [])
        if heading and place not in places.values()
    ]
    lines, cells = _columns(table, places, problems)
    users, recipes = (_values(lines, cells[column], _name, "", problems) for column in ("user", "recipe"))
    ratings = _values(lines, cells["rating"], _rating, math.inf, problems)
    days = _values(lines, cells["date"], _blank_or(day_reader(lines, cells["date"], zone)), math.inf, problems)
    usable = (users != "") & (recipes != "") & ~np.isinf(ratings) & ~np.isinf(days)
    kept_lines = np.array(lines, int)[usable]
    return RatingsFile(kept_lines, users[usable], recipes[usable], ratings[usable], days[usable], problems)


def on_line(line: int, problem: Message) -> Message:
    return Message(gettext_noop("Line %(line)s: %(problem)s"), line=line, problem=problem)


def _find_table(path: Path) -> tuple[Sheet, dict[str, int]]:
    """Return the first sheet with users and recipes, and the position of each of its columns."""
    for table in read_tables(path, lambda cell: bool(_column_of(cell))):
        places: dict[str, int] = {}
        for place, heading in enumerate(table.header.cells if table.header else []):
            if column := _column_of(heading):
                places.setdefault(column, place)
        if {"user", "recipe"} <= places.keys():
            return table, places
    raise BadInputError(gettext_noop("The file needs a header row: user, recipe and, if it has them, rating and date."))


def _column_of(heading: str) -> str:
    without_note = re.split(r"[(:]", normalise(heading[:QUOTED]))[0]
    return _COLUMN_OF.get(re.sub(r"[\W_]", "", without_note), "")


def _columns(table: Sheet, places: dict[str, int], problems: list[Message]) -> tuple[list[int], dict[str, list[str]]]:
    width = len(table.header.cells) if table.header else 0
    rows: list[Row] = []
    for row in table.rows:
        if any(row.cells[width:]):  # A decimal comma without quotes causes this.
            problems.append(on_line(row.line, Message(gettext_noop("The row has more cells than the header."))))
        else:
            row.cells.extend([""] * (width + 1 - len(row.cells)))  # The spare cell stands in for a missing column.
            rows.append(row)
    cells = {column: [row.cells[places.get(column, width)] for row in rows] for column in _HEADINGS}
    return [row.line for row in rows], cells


def _values(
    lines: Sequence[int], cells: Sequence[str], read: Callable[[str], object], bad: object, problems: list[Message]
) -> np.ndarray:
    """Return a column's values, reading each distinct cell once. An unreadable cell becomes `bad` and is reported."""
    values, failures = {}, {}
    for cell in set(cells):
        try:
            values[cell] = read(cell)
        except BadInputError as failure:
            values[cell], failures[cell] = bad, failure
    if failures:
        problems += [on_line(line, failures[cell]) for line, cell in zip(lines, cells, strict=True) if cell in failures]
    return np.array([values[cell] for cell in cells], type(bad))


def _name(cell: str) -> str:
    name = " ".join(tidy_text(cell).split())
    if not name:
        raise BadInputError(gettext_noop("The user or the recipe is missing."))
    if len(name) > LONGEST_NAME:
        raise BadInputError(
            gettext_noop("A name is longer than the limit of %(limit)s characters."), limit=LONGEST_NAME
        )
    return name


def _blank_or(read: Callable[[str], float]) -> Callable[[str], float]:
    def read_unless_blank(cell: str) -> float:
        text = unicodedata.normalize("NFKC", cell).strip().lower()
        return math.nan if not text or BLANK.fullmatch(text) else read(text)

    return read_unless_blank


@_blank_or
def _rating(text: str) -> float:
    if number := _NUMBER.fullmatch(text):
        return float(number[1].replace(",", "."))
    if re.fullmatch("★+☆*", text):
        return text.count("★")
    raise BadInputError(gettext_noop("“%(value)s” is not a rating."), value=text[:QUOTED])
