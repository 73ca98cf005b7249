"""Set an ingredient line in the two columns of a recipe's page: the food on the left and its amount on the right."""

import re
from typing import NamedTuple

from food.lexicon import Lexicon
from food.lines.amounts import find_amounts
from food.lines.ingredients import read_line

LONGEST_LINE = 120  # characters; a longer line is prose, and reads better whole
_BETWEEN = " :：,，。=-—"
_JOINS_AMOUNTS = re.compile(r" *(?:[/+(（]|plus|or) *")


class Columns(NamedTuple):
    """These are the parts of a line. One that does not part cleanly stays whole in `name`."""

    name: str
    amount: str = ""
    note: str = ""
    heading: bool = False


def in_columns(line: str, lexicon: Lexicon) -> Columns:
    if len(line) > LONGEST_LINE:
        return Columns(line)
    found = read_line(line, lexicon)
    if not found:
        return Columns(line.strip("#【】" + _BETWEEN), heading=True)
    if len(found) > 1 or found[0].amount is None:
        return Columns(line)
    start, end = found[0].amount.reach
    if not (before := line[:start].strip(_BETWEEN)):
        end = _end_of_amounts(line, end, lexicon)
    amount, after = line[start:end].strip(), line[end:].strip(_BETWEEN)
    name, note = (before, after) if before else (after.removeprefix("的"), "")
    parts_cleanly = found[0].name in name and name[:1].isalnum() and not any(map(_has_open_bracket, (name, amount)))
    return Columns(name, amount, note) if parts_cleanly else Columns(line)


def _end_of_amounts(line: str, end: int, lexicon: Lexicon) -> int:
    """Return the end of the amounts that continue the one at `end`: "300g/10oz", "1 cup plus 1 tbsp (260 ml)"."""
    for amount in find_amounts(line, lexicon):
        first, last = amount.reach
        if first >= end and _JOINS_AMOUNTS.fullmatch(line, end, first):
            end = last + line.startswith((")", "）"), last)
    return end


def _has_open_bracket(text: str) -> bool:
    return sum(map(text.count, "(（")) > sum(map(text.count, ")）"))
