"""The dictionaries that come with this release, read from fixtures/dictionary without a database."""

import csv
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from django.conf import settings

from food.lexicon import Cue, Food, Lexicon


def shipped_folder() -> Path:
    return settings.FIXTURES_DIR / "dictionary"


@cache
def shipped_lexicon() -> Lexicon:
    return read_lexicon(shipped_folder())


def read_lexicon(folder: Path) -> Lexicon:
    return Lexicon(
        foods=[_food(row, aisle=file.stem) for file in sorted(folder.glob("foods/*.csv")) for row in _rows(file)],
        words=dict(_lines(folder / "words.txt")),
        stop_words=[word for (word,) in _lines(folder / "stop-words.txt")],
        synonyms=[(group, 1.0) for name in ("synonyms.txt", "english.txt") for group in _lines(folder / name)],
        cues=[
            Cue(row["attribute"], row["value"], word, float(row["weight"]), row["place"])
            for row in _rows(folder / "cues.csv")
            for word in row["words"].split()
        ],
    )


def _food(row: dict[str, str], aisle: str) -> Food:
    return Food(
        key=row["key"],
        name=row["name"],
        names=_several(row["names"]),
        english=_several(row["english"]),
        parent=row["parent"],
        role=row["role"],
        aisle=aisle,
        contains=frozenset(_several(row["contains"])),
        may_contain=frozenset(_several(row["may_contain"])),
        covers=_several(row["covers"]),
        perishable=bool(row["perishable"]),
        assumed=bool(row["assumed"]),
        distinct=bool(row["distinct"]),
        colour=row["colour"],
    )


def _several(cell: str) -> tuple[str, ...]:
    return tuple(cell.split("|")) if cell else ()


def _rows(file: Path) -> Iterator[dict[str, str]]:
    return csv.DictReader(file.read_text(encoding="utf-8").splitlines())


def _lines(file: Path) -> list[list[str]]:
    return [line.split("|") for line in file.read_text(encoding="utf-8").splitlines()]
