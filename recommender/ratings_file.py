"""A history as a table, `user,recipe[,rating][,date]`, read into arrays. No Django."""

import math
import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from common.dates import day_reader
from common.messages import BadInputError, Message, gettext_noop
from food.text.normalise import normalise
from recipes.formats.record import tidy_text
from recipes.formats.tables import BLANK, Row, Sheet, read_tables
from recommender.engine.history import Floats, Rows

LONGEST_NAME = 200  # characters, of a user or a recipe
QUOTED = 40  # characters of a bad value that a message repeats

# Simplified, lower case, without spaces or punctuation.
_HEADINGS = {
    "user": "user userid username member memberid 用户 用户id 用户名 用户编号 会员 成员",
    "recipe": "recipe recipeid recipekey key item itemid dish 菜谱 菜谱id 菜谱编号 食谱 菜名 菜品",
    "rating": "rating ratings stars star score 评分 打分 星级 分数",
    "date": "date day time timestamp datetime 日期 时间",
}
_COLUMN_OF = {heading: column for column, headings in _HEADINGS.items() for heading in headings.split()}
_NUMBER = re.compile(r"([+-]?\d{1,4}(?:[.,]\d+)?(?:e[+-]?0\d)?)\s*(?:星|分|stars?|/\s*5)?")


@dataclass(frozen=True)
class RatingsFile:
    """The usable rows, and a message for each thing left out."""

    lines: Rows
    users: np.ndarray
    recipes: np.ndarray
    ratings: Floats  # on the file's own scale; NaN: cooked
    days: Floats  # since 1970-01-01; NaN: unknown
    problems: list[Message]


def read_ratings(path: Path) -> RatingsFile:
    table, places = _find_table(path)
    problems = [
        Message(gettext_noop("The column “%(heading)s” was ignored."), heading=heading[:QUOTED])
        for place, heading in enumerate(table.header.cells if table.header else [])
        if heading and place not in places.values()
    ]
    lines, cells = _columns(table, places, problems)
    users, recipes = (_values(lines, cells[column], _name, "", problems) for column in ("user", "recipe"))
    ratings = _values(lines, cells["rating"], _rating, math.inf, problems)
    days = _values(lines, cells["date"], _blank_or(day_reader(lines, cells["date"])), math.inf, problems)
    usable = (users != "") & (recipes != "") & ~np.isinf(ratings) & ~np.isinf(days)
    kept_lines = np.array(lines, int)[usable]
    return RatingsFile(kept_lines, users[usable], recipes[usable], ratings[usable], days[usable], problems)


def on_line(line: int, problem: Message) -> Message:
    return Message(gettext_noop("Line %(line)s: %(problem)s"), line=line, problem=problem)


def _find_table(path: Path) -> tuple[Sheet, dict[str, int]]:
    """The first sheet with users and recipes, and where its columns stand."""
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
        if any(row.cells[width:]):  # as from a decimal comma without quotes
            problems.append(on_line(row.line, Message(gettext_noop("The row has more cells than the header."))))
        else:
            row.cells.extend([""] * (width + 1 - len(row.cells)))  # the spare cell stands in for a missing column
            rows.append(row)
    cells = {column: [row.cells[places.get(column, width)] for row in rows] for column in _HEADINGS}
    return [row.line for row in rows], cells


def _values(
    lines: Sequence[int], cells: Sequence[str], read: Callable[[str], object], bad: object, problems: list[Message]
) -> np.ndarray:
    """Each distinct cell is read once. One that cannot be read becomes `bad`, and is reported for each of its lines."""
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
