"""These dictionaries are plain tables. Each is shipped as CSV, merged on upgrade and loaded into the lexicon.

To add one, write a NamedTuple for its rows in `food/` and an `Entry` model with fields of the same names, and list
them in TABLES. `lexicon.rows(ItsRow)` then returns the site's rows.
"""

import csv
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple, get_args, get_origin, get_type_hints

from food.composition import Composition
from food.dishes.facts import KnownDish
from food.needs import Need
from food.substitutes import Substitute


class DictionaryTable(NamedTuple):
    """This says where a table's rows are shipped and stored."""

    row: type[Any]  # a NamedTuple whose fields are of str, int, float or bool, optional or not, or tuple[str, ...]
    model: str
    files: str  # a pattern under fixtures/dictionary
    key: tuple[str, ...]  # the fields that tell one row from another when a release is merged

    def read_shipped(self, folder: Path) -> list[Any]:
        """Return the rows of the table's files. A column that is empty or absent takes the field's default."""
        kinds, defaults = get_type_hints(self.row), self.row._field_defaults
        return [
            self.row(
                **{name: _parse(cell, kinds[name]) for name, cell in cells.items() if cell or name not in defaults}
            )
            for file in sorted(folder.glob(self.files))
            for cells in read_csv(file)
        ]

    def to_row(self, values: Mapping[str, Any]) -> Any:
        """Return the row that a model's field values stand for."""
        return self.row(**{name: tuple(value) if isinstance(value, list) else value for name, value in values.items()})

    def to_values(self, row: Any) -> dict[str, Any]:
        """Return a row as its model's field values."""
        return {name: list(value) if isinstance(value, tuple) else value for name, value in row._asdict().items()}


TABLES = [
    DictionaryTable(KnownDish, "recipes.KnownDish", "dishes/*.csv", key=("name",)),
    DictionaryTable(Composition, "recipes.Composition", "composition/*.csv", key=("food",)),
    DictionaryTable(Substitute, "recipes.Substitute", "substitutes.csv", key=("food", "use")),
    DictionaryTable(Need, "recipes.Need", "needs/*.csv", key=("name",)),
]


def read_csv(file: Path) -> Iterator[dict[str, str]]:
    """Return the rows of a shipped CSV file, each by its column names."""
    return csv.DictReader(file.read_text(encoding="utf-8").splitlines())


def split_cell(cell: str) -> tuple[str, ...]:
    """Return the values of a shipped cell that lists several."""
    return tuple(cell.split("|")) if cell else ()


def _parse(cell: str, kind: Any) -> Any:
    if get_origin(kind) is tuple:
        return split_cell(cell)
    plain_kind, *_ = get_args(kind) or (kind,)
    return plain_kind(cell)
