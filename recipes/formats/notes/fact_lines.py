"""Read a line that only lists facts of a recipe, such as “Serves 4 | Prep 10 min” or “2人份 · 约15分钟”."""

import re

from food.lines.durations import find_durations
from recipes.formats.headings import TIMES
from recipes.formats.notes.labels import field_of
from recipes.formats.values import read_servings

_FIELDS = (*TIMES, "servings", "difficulty")
_LONGEST = 120  # characters
_BETWEEN = re.compile(r"\s*[|｜·•,，;；]\s*")
_AFTER_HOURS = re.compile(
    r"(?<=\d)( ?(?:hours?|hrs?|小时))[,，](?= ?\d+ ?(?:min|分))"
)  # 1 hour, 20 minutes is one fact.
_LABELLED = re.compile(r"(\D{2,20}?)\s*(?:[:：]\s*(.+)|(\d.*))")
# A bare value has no verb, as the step 煮15分钟 has.
_BARE = re.compile(r"(?:大?约|about |~)?[\d一二两三四五六半].{1,12}", re.IGNORECASE)


def labelled_facts(line: str) -> list[str]:
    """Return a labelled line for each fact, or nothing unless the line is two or more different facts."""
    facts = list(map(_fact, _BETWEEN.split(_AFTER_HOURS.sub(r"\1", line)))) if len(line) <= _LONGEST else []
    by_field = dict(filter(None, facts))
    return [f"{field}: {value}" for field, value in by_field.items()] if 1 < len(by_field) == len(facts) else []


def _fact(text: str) -> tuple[str, str] | None:
    """Return the field that a text is about, and its value. Among other facts, “Cook 20 min” is the cooking time."""
    if (match := _LABELLED.fullmatch(text)) and (field := field_of(match[1]) or field_of(f"{match[1]} time")):
        return (field, match[2] or match[3]) if field in _FIELDS else None
    if not _BARE.fullmatch(text) or text.isdecimal():
        return None
    return ("servings", text) if read_servings(text) else ("minutes", text) if find_durations(text) else None
