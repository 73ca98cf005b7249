"""Tell which field of a recipe a heading stands for, be it a table's column, a JSON key or a note's section."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from common.fixtures import read_toml
from common.messages import BadInputError, gettext_noop
from food.lines.units import UNITS
from food.text.normalise import normalise
from recipes.formats.record import FIELDS

IGNORE = "ignore"
TIMES = ("minutes", "prep_minutes", "cook_minutes")
HEADINGS = read_toml("words/headings.toml")
TARGETS = tuple(dict.fromkeys([*FIELDS, *HEADINGS["whole"]]))  # what a column can be mapped to

_JOINED = {"ingredients", "amounts", "units", "steps", "tags", "notes"}  # Several columns may fill these.
_HOURS = re.compile(r"[(\[](?:小时|h|hrs?|hours?)[)\]]")
_BRACKETED = re.compile(r"[(\[/]\s*([^()\[\]]+?)\s*[)\]]?$")


class Meaning(NamedTuple):
    field: str
    kind: str  # whole, part, group or fallback, as fixtures/words/headings.toml explains them


_UNIT_OF = {heading: unit for unit, headings in HEADINGS["amounts_in"].items() for heading in headings.split()}
_MEANINGS = {field.replace("_", ""): Meaning(field, "whole") for field in FIELDS} | {
    heading: Meaning(field, kind)
    for kind in ("whole", "part", "group", "fallback")
    for field, headings in HEADINGS[kind].items()
    for heading in headings.split()
}
_MEANINGS |= {f"{name}用量": Meaning("amounts", "part") for name, it in _MEANINGS.items() if it.field == "ingredients"}
_MEANINGS |= dict.fromkeys(_UNIT_OF, Meaning("amounts", "whole"))


@lru_cache(maxsize=1024)
def meaning_of(heading: str) -> Meaning | None:
    """Return what a heading such as “Recipe Name”, “时间（分钟）” or “步骤2” stands for."""
    name = bare_heading(heading)
    if name in _MEANINGS:
        return _MEANINGS[name]
    numbered = _MEANINGS.get(name.rstrip("0123456789"))
    return Meaning(numbered.field, "part") if numbered and numbered.field in _JOINED else None


def bare_heading(heading: str) -> str:
    """Return a heading as the word lists spell it: without its bracketed note, spaces and punctuation."""
    return re.sub(r"[(\[].*[)\]]|/.*|[\W_]", "", normalise(heading[:60]))


@lru_cache(maxsize=1024)
def unit_in(heading: str) -> str:
    """Return the unit that a heading gives its column of amounts: 克 for “克重” and for “用量（克）”."""
    bracketed = _BRACKETED.search(normalise(heading[:60]))
    return bracketed[1] if bracketed and bracketed[1] in UNITS else _UNIT_OF.get(bare_heading(heading), "")


def counts_hours(heading: str) -> bool:
    return bool(_HOURS.search(normalise(heading)))


def map_headings(headings: Sequence[str], chosen: Mapping[int, str]) -> dict[str, list[int]]:
    """Return the positions of the columns that fill each field. `chosen` sets the field of a position outright."""
    mapped: dict[str, list[int]] = defaultdict(list)
    recognised: dict[str, dict[int, str]] = defaultdict(dict)
    for position, heading in enumerate(headings):
        if field := chosen.get(position):
            mapped[field].append(position)
        elif meaning := meaning_of(heading):
            recognised[meaning.field][position] = meaning.kind
    for field, kinds in recognised.items():
        mapped[field] = sorted(mapped[field] + _also_used(field, kinds, headings, mapped[field]))
    mapped.pop(IGNORE, None)
    for field, positions in mapped.items():
        if len(positions) > 1 and field not in _JOINED:
            raise _ambiguity(field, positions, headings)
    return dict(mapped)


def _also_used(field: str, kinds: dict[int, str], headings: Sequence[str], chosen: list[int]) -> list[int]:
    """Return which of the columns recognised as a field are used, beside those that were chosen for it.

    Choosing one of several headings for the whole field, such as 食材 and 用料, settles which of them is meant.
    Choosing any other column adds it to the list.
    """
    whole = [place for place, kind in kinds.items() if kind == "whole"]
    parts = [place for place, kind in kinds.items() if kind in {"part", "group"}]
    if field in {"tags", "notes"}:
        return whole + parts
    if chosen and (field not in _JOINED or any(meaning_of(headings[place]) == (field, "whole") for place in chosen)):
        return parts
    whole = [place for place in whole if headings[place] == field] or whole  # The record's own name beats a synonym.
    if len({headings[place] for place in whole}) > 1:
        raise _ambiguity(field, whole, headings)
    is_filled = whole or chosen or "part" in kinds.values()
    fallback = [] if is_filled else [place for place, kind in kinds.items() if kind == "fallback"][:1]
    return whole + parts + fallback


def _ambiguity(field: str, positions: list[int], headings: Sequence[str]) -> BadInputError:
    return BadInputError(
        gettext_noop(
            "The columns %(columns)s could each be “%(field)s”. "
            "Choose one in the preview, or with --column %(first)s=%(field)s."
        ),
        columns=", ".join(headings[position] for position in positions),
        first=headings[positions[0]],
        field=field,
    )
