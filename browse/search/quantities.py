"""Turn the quantities in a search query, such as 20分钟 or 4人份, into needs, which filter and rank the results.

fixtures/quantities.toml defines each kind: a time, a number of people, an age, energy and a number of ingredients.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from common.fixtures import read_toml
from food.lines.numbers import RANGE, read_range
from food.needs import Need

LARGEST = 99_999  # A larger number is not read as a quantity.


def find_quantities(text: str, needs: Mapping[str, Need]) -> Iterator[tuple[int, int, Need]]:
    """Yield the start, the end and the need of each quantity in a normalised text.

    `needs` maps each word of the dictionary of needs to its entry.
    """
    any_quantity, units = _patterns()
    for match in any_quantity.finditer(text):
        kind, factor = next(meaning for unit, meaning in units if unit.fullmatch(match["unit"]))
        low_and_high = read_range(match["number"])
        number = round(max(filter(None, low_and_high), default=0) * factor) if low_and_high else 0
        if 0 < number <= LARGEST:
            yield *match.span(), _need(kind, number, needs)


def _need(kind: Mapping[str, Any], number: int, needs: Mapping[str, Need]) -> Need:
    """Return the need that a number of one kind stands for.

    It also takes on the conditions of the dictionary's need that the kind names for such a number, as 6人份 takes on
    those of 请客.
    """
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
