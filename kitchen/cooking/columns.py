"""Set an ingredient line in the two columns of a recipe's page: the food on the left and its amount on the right."""

from typing import NamedTuple

from food.lexicon import Lexicon
from food.lines.ingredients import read_line

LONGEST_LINE = 120  # characters; a longer line is prose, and reads better whole
_BETWEEN = " :：,，。=-—"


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
    before, amount, after = line[:start].strip(_BETWEEN), line[start:end].strip(), line[end:].strip(_BETWEEN)
    name, note = (before, after) if before else (after.removeprefix("的"), "")
    return Columns(name, amount, note) if name and found[0].name in name and name[-1] not in "(（" else Columns(line)
