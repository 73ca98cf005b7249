"""Pick values out of JSON that other programs wrote, where any key may be missing, null or of another type."""

import re
from typing import Any

from food.text.normalise import has_han
from recipes.formats.lists import is_amount
from recipes.formats.record import FIELD_NUMBERS
from recipes.formats.values import read_minutes

_FORMATTED = re.compile(r"\d+\.(?:00?|0{4,})|\d{1,3}\s\d{3}|\d(?:\.\d+)?[eE][+-]?0?\d")
_THIRDS = re.compile(r"(\d+)\.(3{3,}\d?|6{2,}\d)")  # Spreadsheets and databases store 1/3 as 0.333….


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def as_objects(value: Any) -> list[dict[str, Any]]:
    return [item for item in as_list(value) if isinstance(item, dict)]


def as_text(value: Any, key: str = "name") -> str:
    """Return a text or number as text. Of a list the first item is taken, and of an object its `key`."""
    if isinstance(value, dict):
        return as_text(value.get(key, value.get("@value")), key)
    if isinstance(value, list):
        return next(iter(as_texts(value, key)), "")
    if isinstance(value, float):
        return f"{value:g}"
    return "" if value is None or isinstance(value, bool) else str(value).strip()


def as_texts(value: Any, key: str = "name") -> list[str]:
    return [text for item in as_list(value) if (text := as_text(item, key))]


def total_minutes(total: Any, *stages: Any) -> int | None:
    """Return the total time where a possible one is stated, and else the sum of the stages."""
    return _minutes(total) or sum(map(_minutes, stages)) or None


def _minutes(value: Any) -> int:
    minutes = read_minutes(as_text(value)) or 0
    return minutes if minutes <= FIELD_NUMBERS["minutes"] else 0


def tidy_amount(amount: str) -> str:
    """Return an amount as a cook would write it, if a program wrote it as 2.0, 1 200, 1.5E+03 or 0.333."""
    if thirds := _THIRDS.fullmatch(amount):
        return thirds[1].lstrip("0") + ("⅓" if thirds[2][0] == "3" else "⅔")
    return f"{float(''.join(amount.split())):.10g}" if _FORMATTED.fullmatch(amount) else amount


def group_label(name: str) -> str:
    """Return the line that opens a group of ingredients, such as “调汁:”."""
    return f"{name.strip().rstrip(':：')}:"


def ingredient_line(amount: str, unit: str, food: str, note: str = "") -> str:
    """Return a line with its parts in the order of its language: “豆腐 100克（切块）” or “2 cups flour, sifted”."""
    amount = tidy_amount(amount)
    if has_han(food):
        unit = unit if amount or is_amount(unit) else ""  # 少许 says something without a number, and 克 does not.
        return f"{food} {amount}{unit}".strip() + (f"（{note}）" if note else "")
    line = " ".join(filter(None, (amount, unit, food)))
    return (", " if food else " ").join(filter(None, (line, note)))
