"""Work out from a sheet's first rows whether it has a header, and what its columns hold where headings do not tell."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from food.lexicon import Lexicon
from food.lines.ingredients import read_line
from food.text.normalise import has_han, normalise
from recipes.formats.column_choices import ColumnChoices, ColumnPreview
from recipes.formats.headings import HEADINGS, IGNORE, TIMES, bare_heading, meaning_of
from recipes.formats.lists import AMOUNT, split_ingredients
from recipes.formats.steps import SLASH, is_numbered
from recipes.formats.tables import BLANK, Row, Sheet, column_letter, looks_like_data
from recipes.formats.values import is_date, read_servings

SAMPLED_CHARACTERS = 300  # of each cell, which is enough to tell what kind of text it is
_VAGUE_CATEGORY = HEADINGS["vague_category"]


@dataclass(frozen=True)
class Layout:
    headings: tuple[str, ...]  # A column without a heading goes by its letter.
    samples: list[list[str]]  # the first few values of each column
    rows: Iterator[Row]
    chosen: dict[int, str]  # the fields that the user gave, by position

    def places_of(self, field: str) -> list[int]:
        """Return the positions of the columns that the user or their headings give to a field."""
        return [place for place in range(len(self.headings)) if self.field_at(place) == field]

    def field_at(self, place: int) -> str:
        meaning = meaning_of(self.headings[place])
        return self.chosen.get(place) or (meaning.field if meaning else "")

    def mostly(self, field: str, test: Callable[[str], object]) -> bool:
        """Return whether more than half of a field's first values pass a test."""
        return _mostly([cell for place in self.places_of(field) for cell in self.samples[place]], test)

    @property
    def has_row_per_ingredient(self) -> bool:
        return self.mostly("ingredients", lambda cell: len(split_ingredients(cell)) == 1)

    @property
    def has_slashed_steps(self) -> bool:
        return self.mostly("steps", lambda cell: SLASH in cell)


def layout_of(sheet: Sheet, choices: ColumnChoices) -> Layout:
    """Return the layout of a sheet that has rows, and offer its columns for the preview.

    Without any known heading, the first row is the header unless it looks like a recipe or the user names columns by
    their letters.
    """
    first = sheet.header or next((row for row in sheet.early if sum(map(bool, row.cells)) > 1), sheet.early[0])
    is_known = any(map(meaning_of, first.cells)) and sheet.header is not None
    letters = [column_letter(place) for place in range(max(len(row.cells) for row in [first, *sheet.early]))]
    by_letter = {} if is_known or choices.by_position(first.cells) else choices.by_position(letters)
    is_headerless = not is_known and (bool(by_letter) or looks_like_data(first))
    if is_headerless:
        read_already = [first] if sheet.header else []
        headings, early, rows = tuple(letters), read_already + sheet.early, chain(read_already, sheet.rows)
    else:
        headings = tuple(cell or letter for cell, letter in zip(first.cells, letters, strict=False))
        early = [row for row in sheet.early if row.line > first.line]
        rows = (row for row in sheet.rows if row.line > first.line)  # type: ignore[assignment]
    samples = [_sample(early, place) for place in range(len(headings))]
    for place, heading in enumerate(headings):
        letter = "" if is_known else letters[place]
        choices.offer(ColumnPreview(first.cell(place) or heading, letter=letter, is_headerless=is_headerless))
        choices.show_example(heading, "".join(samples[place][:1]))
    return Layout(headings, samples, rows, choices.by_position(first.cells) | by_letter)


def fields_by_content(layout: Layout, lexicon: Lexicon) -> dict[int, str]:
    """Return, by position, the field of each column whose values say more than its heading or contradict it."""
    fields: dict[int, str] = {}
    for place, cells in enumerate(layout.samples):
        if cells and place not in layout.chosen:
            field = _corrected(layout, place) if layout.field_at(place) else _guessed(layout, cells, lexicon)
            if field == IGNORE or (field and field not in fields.values()):
                fields[place] = field
    return fields


def _corrected(layout: Layout, place: int) -> str:
    """Return the field that a column holds although its heading suggests another, or nothing."""
    field, cells = layout.field_at(place), layout.samples[place]
    if field in TIMES and sum(map(is_date, cells)) * 2 >= len(cells):  # Then its 11:30 is a time of day too.
        return IGNORE
    if field == "servings" and not layout.places_of("amounts") and layout.has_row_per_ingredient:
        is_measure = _mostly(cells, lambda cell: AMOUNT.search(cell) and read_servings(cell) is None)
        return "amounts" if is_measure or layout.places_of("units") else ""
    if bare_heading(layout.headings[place]) in _VAGUE_CATEGORY["headings"].split():
        text = normalise(" ".join(cells))
        return IGNORE if has_han(text) and not any(word in text for word in _VAGUE_CATEGORY["words"].split()) else ""
    return ""


def _guessed(layout: Layout, cells: list[str], lexicon: Lexicon) -> str:
    """Return the field of a column under an unknown heading, if it plainly holds one that the sheet lacks."""
    if not layout.places_of("steps") and _mostly(cells, is_numbered):
        return "steps"
    if not layout.places_of("ingredients") and _mostly(cells, lambda cell: _lists_foods(cell, lexicon)):
        return "ingredients"
    return ""


def _lists_foods(cell: str, lexicon: Lexicon) -> bool:
    lines = [] if re.search("[。!！]", cell) else split_ingredients(cell)
    return len(lines) > 1 and _mostly(lines, lambda line: _is_food(line, lexicon))


def _is_food(line: str, lexicon: Lexicon) -> bool:
    return any(ingredient.recognised for ingredient in read_line(line, lexicon))


def _sample(rows: list[Row], place: int) -> list[str]:
    cells = (row.cell(place) for row in rows)
    return [cell[:SAMPLED_CHARACTERS] for cell in cells if cell and not BLANK.fullmatch(cell)]


def _mostly(cells: Sequence[str], test: Callable[[str], object]) -> bool:
    return sum(bool(test(cell)) for cell in cells) * 2 > len(cells)
