"""Read the dictionaries that come with this release from fixtures/dictionary, without a database."""

from functools import cache
from pathlib import Path

from django.conf import settings

from food.lexicon import Cue, Food, Lexicon
from recipes.dictionary.tables import TABLES, read_csv, split_cell


def shipped_folder() -> Path:
    return settings.FIXTURES_DIR / "dictionary"


@cache
def shipped_lexicon() -> Lexicon:
    return read_lexicon(shipped_folder())


def read_lexicon(folder: Path) -> Lexicon:
    return Lexicon(
        foods=[_food(row, aisle=file.stem) for file in sorted(folder.glob("foods/*.csv")) for row in read_csv(file)],
        words=dict(_lines(folder / "words.txt")),
        stop_words=[word for (word,) in _lines(folder / "stop-words.txt")],
        synonyms=[(group, 1.0) for name in ("synonyms.txt", "english.txt") for group in _lines(folder / name)],
        cues=[
            Cue(row["attribute"], row["value"], word, float(row["weight"]), row["place"])
            for file in sorted(folder.glob("cues/*.csv"))
            for row in read_csv(file)
            for word in row["words"].split()
        ],
        tables={table.row: table.read_shipped(folder) for table in TABLES},
    )


def _food(row: dict[str, str], aisle: str) -> Food:
    return Food(
        key=row["key"],
        name=row["name"],
        names=split_cell(row["names"]),
        english=split_cell(row["english"]),
        parent=row["parent"],
        role=row["role"],
        aisle=aisle,
        contains=frozenset(split_cell(row["contains"])),
        may_contain=frozenset(split_cell(row["may_contain"])),
        covers=split_cell(row["covers"]),
        perishable=bool(row["perishable"]),
        assumed=bool(row["assumed"]),
        distinct=bool(row["distinct"]),
        colour=row["colour"],
    )


def _lines(file: Path) -> list[list[str]]:
    return [line.split("|") for line in file.read_text(encoding="utf-8").splitlines()]
