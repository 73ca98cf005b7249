"""Group the rows of a table by recipe, since some tables give each ingredient a row of its own."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from common.messages import BadInputError
from recipes.formats.lists import split_tags
from recipes.formats.record import FIELDS, LISTS, Record
from recipes.formats.tables import Row


@dataclass(frozen=True)
class RowGrouper:
    """A grouper tells which rows of one table belong to the same recipe."""

    fields: dict[str, list[int]]  # the positions of each field's columns
    has_row_per_ingredient: bool

    def group(self, rows: Iterator[Row]) -> Iterator[list[Row]]:
        """Yield the rows of each recipe. If the table breaks off, yield those read so far and then raise its error."""
        groups: list[list[Row]] = []
        by_title: dict[str, list[Row]] = {}
        current: list[Row] = []
        try:
            for row in rows:
                title = self._text(row, "title")
                if not (current and self._continues(current, row)):
                    current = by_title.get(title, [])
                    if not (current and self._resumes(current, row)):
                        groups.append(current := [])
                if title and self.has_row_per_ingredient:
                    by_title[title] = current
                current.append(row)
        except BadInputError:
            yield from _with_repeats_apart(groups)
            raise
        yield from _with_repeats_apart(groups)

    def _continues(self, rows: list[Row], row: Row) -> bool:
        """Return whether a row goes on with the recipe above it, under a merged, repeated or blank title."""
        first, title = rows[0], self.fields["title"][0]
        if title in row.merged or (title in rows[-1].merged and not row.cell(title)):
            return title in row.merged
        if any(self._differs(first, row, field) for field in ("title", "id", "url", "author")):
            return False
        if "amounts" in self.fields:
            return self.has_row_per_ingredient or len(split_tags(self._text(row, "amounts"))) <= 1
        return self.has_row_per_ingredient and (self._differs(first, row, "ingredients") or self._is_step(row))

    def _resumes(self, rows: list[Row], row: Row) -> bool:
        """Return whether a row belongs to an earlier recipe of its title, as in a table that was sorted by food."""
        has_own_steps = bool(self._text(rows[0], "steps")) and self._differs(rows[0], row, "steps")
        return self._continues(rows, row) and not has_own_steps

    def _is_step(self, row: Row) -> bool:
        """Return whether a row holds only a further step, as it does where the steps outnumber the ingredients."""
        return bool(self._text(row, "steps")) and not self._text(row, "ingredients")

    def _differs(self, first: Row, row: Row, field: str) -> bool:
        return self._text(row, field) not in ("", self._text(first, field))

    def _text(self, row: Row, field: str) -> str:
        return "\n".join(filter(None, map(row.cell, self.fields.get(field, ()))))


def _with_repeats_apart(groups: list[list[Row]]) -> Iterator[list[Row]]:
    """Yield each group, or its halves if they are equal, so that a recipe pasted twice does not double its lines."""
    for rows in groups:
        first, second = rows[: len(rows) // 2], rows[len(rows) // 2 :]
        is_repeated = [row.cells for row in first] == [row.cells for row in second]
        yield from (first, second) if is_repeated else (rows,)


def merged(records: Iterable[Record]) -> Record:
    """Return the one recipe that several rows make. A cell that each row repeats counts once."""
    first, *others = rows = list(records)
    for name in FIELDS if others else ():
        values = [value for row in rows if (value := getattr(row, name))]
        if name == "ingredients":
            first.ingredients = [line for lines in values for line in lines]
        elif name in LISTS:
            setattr(first, name, [item for items in dict.fromkeys(map(tuple, values)) for item in items])
        elif name in {"description", "notes"}:
            setattr(first, name, "\n".join(dict.fromkeys(values)))
        elif values:
            setattr(first, name, values[0])
    return first
