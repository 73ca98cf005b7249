"""Read how many people a HowToCook dish serves."""

import math
import re

from food.lines.numbers import NUMERALS, RANGE, read_range
from food.text.normalise import normalise
from recipes.formats.howtocook_formulas import is_per_person
from recipes.formats.outline import Block

_PEOPLE = re.compile(
    rf"(?<![0-9./{NUMERALS}])(?<![/*] )(?P<count>{RANGE}) ?个? ?(?:人(?!吃不完)|碗份)"
    r"|每 (?P<portions>[2-9]) 份|单人|一杯分量"
)
_RESULT = re.compile(r"= ?(?=[0-9]+ ?人)")
_AT_ONCE = re.compile(rf"一次做 ?({RANGE}) ?[个张份]")


def read_servings(amounts: list[Block], opening: list[Block]) -> int | None:
    """Return the number of people that the amounts are for, as the list of amounts or else the opening says."""
    paragraphs = [normalise(block.text) for block in amounts if block.kind == "paragraph"]
    items = [normalise(block.text) for block in amounts if block.kind == "item"]
    if people := next(filter(None, map(_people_in, paragraphs)), None):
        batch = next(filter(None, map(_AT_ONCE.search, paragraphs)), None)
        return people * (_middle(batch[1]) or 1 if batch else 1)
    if any(map(is_per_person, items)):
        return 1
    outside_brackets = [re.sub(r"\([^()]*\)", "", item) for item in items]
    texts = [*outside_brackets, *(normalise(block.text) for block in opening if block.kind == "paragraph")]
    return next(filter(None, map(_people_in, texts)), None)


def _people_in(text: str) -> int | None:
    result = _RESULT.search(text)  # 1 人份 * 2 顿 = 2 人份
    match = _PEOPLE.search(text, result.end() if result else 0)
    return _middle(match["count"] or match["portions"] or "1") if match else None


def _middle(number: str) -> int | None:
    """Return the middle of a range, rounded up, so that a pot for 1-3 people is not tripled for three."""
    values = read_range(number)
    return math.ceil((values[0] + (values[1] or values[0])) / 2) if values else None
