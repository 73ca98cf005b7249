"""Hold what the user said that columns are, and collect the columns that an import met, for its preview."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from food.text.normalise import normalise
from recipes.formats.record import tidy_text

MOST_COLUMNS = 100  # that a preview offers
EXAMPLE_CHARACTERS = 40


@dataclass
class ColumnPreview:
    """This describes one column, so that the user can see how it was read and map it otherwise."""

    heading: str  # Where a sheet has no header, this is the text in its first row.
    field: str = ""  # This stays empty if the column is ignored.
    example: str = ""
    letter: str = ""  # This is set only if the sheet has no known heading, so that its first row may be a recipe.
    is_headerless: bool = False

    @property
    def name(self) -> str:
        return self.letter if self.is_headerless else self.heading


class ColumnChoices:
    """This maps headings to the fields that the user chose, and keeps a preview of each column by its name."""

    def __init__(self, chosen: Mapping[str, str] | None = None) -> None:
        self._chosen = {_key(heading): field for heading, field in (chosen or {}).items()}
        self.previews: dict[str, ColumnPreview] = {}

    def field_of(self, heading: str) -> str:
        """Return the field that the user chose for a heading, or nothing."""
        return self._chosen.get(_key(heading), "") if self._chosen else ""

    def by_position(self, headings: Sequence[str]) -> dict[int, str]:
        return {place: field for place, heading in enumerate(headings) if (field := self.field_of(heading))}

    def offer(self, preview: ColumnPreview) -> ColumnPreview:
        """Add a column to the preview, and return its entry there, which an earlier file may have made."""
        if preview.name in self.previews or len(self.previews) < MOST_COLUMNS:
            return self.previews.setdefault(preview.name, preview)
        return preview

    def show_example(self, heading: str, value: str) -> None:
        """Keep the first value of a column, to show it in the preview."""
        if (preview := self.previews.get(heading)) and not preview.example:
            preview.example = " ".join(tidy_text(value[:EXAMPLE_CHARACTERS]).split())


def _key(heading: str) -> str:
    return normalise(heading).strip()
