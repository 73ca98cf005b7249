"""Pick values out of JSON that other programs wrote, where any key may be missing, null or of another type."""

from typing import Any

from food.text.normalise import has_han
from recipes.formats.values import read_minutes


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def as_objects(value: Any) -> list[dict[str, Any]]:
    return [item for item in as_list(value) if isinstance(item, dict)]


def as_text(value: Any, key: str = "name") -> str:
    """A text or number, the first of a list, or `key` of an object."""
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
    """The total time where one is stated, else the sum of the stages."""
    return read_minutes(as_text(total)) or sum(read_minutes(as_text(stage)) or 0 for stage in stages) or None


def ingredient_line(amount: str, unit: str, food: str, note: str = "") -> str:
    """Parts in the order of their language: “豆腐 100克（切块）”, “2 cups flour, sifted”."""
    if has_han(food):
        return f"{food} {amount}{unit}".strip() + (f"（{note}）" if note else "")
    line = " ".join(filter(None, (amount, unit, food)))
    return (", " if food else " ").join(filter(None, (line, note)))
