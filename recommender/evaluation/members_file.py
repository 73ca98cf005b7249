"""Read the file of `evaluate --users`, a table with the column `user` and any others as the members' attributes."""

import re
from pathlib import Path

import numpy as np

from common.messages import BadInputError, gettext_noop
from food.text.normalise import normalise
from recipes.formats.record import tidy_text
from recipes.formats.tables import Row, read_tables

BANDS = 6  # A numeric attribute with more values, such as age, is cut into this many equally full bands.
MOST_ATTRIBUTES = 50
_NUMBER = re.compile(r"-?\d{1,15}([.,]\d+)?(e[+-]?\d\d?)?")


def read_members(path: Path) -> dict[str, dict[str, str]]:
    """Return each user's answers. An empty cell is no answer."""
    tables = [table for table in read_tables(path, _is_user) if table.header]
    if len(tables) != 1 or (header := tables[0].header) is None:
        raise BadInputError(gettext_noop("Needs one table, with a column headed “user”."))
    headings = _headings(header)
    key = headings.index("user")
    members: dict[str, list[str]] = {}
    for row in tables[0].rows:
        cells = _cells(row, len(headings), key)
        if members.setdefault(cells[key], cells) != cells:
            template = gettext_noop("Line %(line)s gives user %(user)s again, with other answers.")
            raise BadInputError(template, line=row.line, user=cells[key][:40])
    columns = {
        heading: _banded([normalise(cells[place]) for cells in members.values()])
        for place, heading in enumerate(headings)
        if heading and place != key
    }
    return {user: {name: column[row] for name, column in columns.items()} for row, user in enumerate(members)}


def _is_user(heading: str) -> bool:
    return normalise(heading) == "user"


def _headings(header: Row) -> list[str]:
    headings = [*map(normalise, header.cells)]
    named = [*filter(None, headings)]
    if len(named) == 1:
        raise BadInputError(gettext_noop("It has no column besides “user”."))
    if len(named) > 1 + MOST_ATTRIBUTES:
        raise BadInputError(gettext_noop("It has more than the limit of %(limit)s attributes."), limit=MOST_ATTRIBUTES)
    if twice := [heading for heading in named if named.count(heading) > 1]:
        raise BadInputError(gettext_noop("It has two columns headed “%(heading)s”."), heading=twice[0][:40])
    return headings


def _cells(row: Row, width: int, key: int) -> list[str]:
    cells = (row.cells + [""] * width)[:width]
    cells[key] = " ".join(tidy_text(cells[key]).split())  # The ratings file's reader spells names this way.
    if any(row.cells[width:]):
        raise BadInputError(gettext_noop("Line %(line)s has more cells than the header."), line=row.line)
    if not cells[key]:
        raise BadInputError(gettext_noop("Line %(line)s names no user."), line=row.line)
    return cells


def _banded(answers: list[str]) -> list[str]:
    """Replace numbers by their bands. A stray word among them, such as "unknown", stays a value of its own."""
    numbers = {answer: float(answer.replace(",", ".")) for answer in set(answers) if _NUMBER.fullmatch(answer)}
    given = [numbers[answer] for answer in answers if answer in numbers]
    if len(numbers) <= BANDS or 2 * len(given) < sum(map(bool, answers)):
        return answers
    edges = np.quantile(given, np.arange(1, BANDS) / BANDS, method="lower")
    return [f"band {edges.searchsorted(numbers[answer]) + 1}" if answer in numbers else answer for answer in answers]
