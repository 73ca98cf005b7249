"""Read the needs that a query states as numbers: a time, a number of people, an age, energy and ingredients."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from common.fixtures import read_toml
from food.lines.numbers import RANGE, read_range
from food.needs import Need

LARGEST = 99_999


def find_quantities(text: str, needs: Mapping[str, Need]) -> Iterator[tuple[int, int, Need]]:
    """Yield the start, the end and the need of each quantity in a normalised text. `needs` are the table's, by word."""
    patterns = _patterns()
    for match in patterns[0].finditer(text):
        kind, factor = next(meaning for unit, meaning in patterns[1] if unit.fullmatch(match["unit"]))
        low_and_high = read_range(match["number"])
        number = round(max(filter(None, low_and_high), default=0) * factor) if low_and_high else 0
        if 0 < number <= LARGEST:
            yield *match.span(), _need(kind, number, needs)


def _need(kind: Mapping[str, Any], number: int, needs: Mapping[str, Need]) -> Need:
    """Return the need for a number, which also prefers whatever the table's need for its range does."""
    like = next((needs.get(name) for least, name in reversed(kind.get("like", [])) if number >= least), None)
    name, english = (text.format(number) for text in (kind["name"], kind["english"]))
    requires, prefers = (tuple(sign.format(number) for sign in kind.get(key, ())) for key in ("requires", "prefers"))
    like = like or Need("")
    return Need(name, english, requires=requires + like.requires, prefers=prefers + like.prefers)


@cache
def _patterns() -> tuple[re.Pattern[str], list[tuple[re.Pattern[str], tuple[Mapping[str, Any], int]]]]:
    """Return the pattern of any quantity, and the pattern of each unit with its kind and its factor."""
    data = read_toml("quantities.toml")
    units = [(re.compile(unit), (kind, factor)) for kind in data["kind"] for unit, factor in kind["units"].items()]
    any_unit = "|".join(unit.pattern for unit, _ in units)
    whole = f"(?:{data['before']})?(?P<number>{RANGE})[ -]?(?P<unit>{any_unit})(?![a-z])(?:{data['after']})?"
    return re.compile(whole), units
