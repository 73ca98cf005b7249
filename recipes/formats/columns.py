"""Turn named values, a table's row or a JSON object, into a record."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import repeat
from typing import Any

from common.messages import BadInputError, Message, gettext_noop
from recipes.formats.files import Remark
from recipes.formats.headings import counts_hours, map_headings, meaning_of
from recipes.formats.limits import LIST_CHARACTERS
from recipes.formats.lists import literal_list, split_ingredients, split_tags
from recipes.formats.loose import as_text, ingredient_line
from recipes.formats.record import FIELD_CHARACTERS, FIELD_NUMBERS, LISTS, Record, check_length, is_link
from recipes.formats.steps import split_steps
from recipes.formats.values import read_difficulty, read_minutes, read_servings, read_whole_number

_TEXTS = frozenset({*FIELD_CHARACTERS, "photo"} - {*LISTS})
_NUMBERS: dict[str, Callable[[str], int | None]] = dict.fromkeys(FIELD_NUMBERS, read_whole_number) | {
    "minutes": read_minutes,
    "prep_minutes": read_minutes,
    "cook_minutes": read_minutes,
    "difficulty": read_difficulty,
    "servings": read_servings,
}
_NAMES_SHOWN = 40


class Columns:
    """Reads the rows of one file, and remembers what it left out of them."""

    def __init__(self, chosen: Mapping[str, str] | None = None, *, slashes: bool = False) -> None:
        self.chosen = chosen or {}
        self.slashes = slashes
        self.ignored: dict[str, None] = {}
        self.unread: dict[str, str] = {}  # by heading, the first value that was not understood
        self._maps: dict[tuple[str, ...], dict[str, list[int]]] = {}

    def fields(self, headings: tuple[str, ...]) -> dict[str, list[int]]:
        if headings not in self._maps:
            self._maps[headings] = fields = map_headings(headings, self.chosen)
            used = {position for positions in fields.values() for position in positions}
            self.ignored |= {name: None for position, name in enumerate(headings) if position not in used and name}
        return self._maps[headings]

    def record_of(self, named: object) -> Record:
        if not isinstance(named, dict):
            raise BadInputError(gettext_noop("A recipe must be a JSON object, with a title."))
        return self.record(tuple(named), list(named.values()))

    def record(self, headings: tuple[str, ...], values: Sequence[Any]) -> Record:
        read: dict[str, Any] = {}
        for field, positions in self.fields(headings).items():
            for position in positions:
                if position < len(values) and values[position] not in (None, ""):
                    value = self._value(field, headings[position], values[position])
                    read[field] = _join(read[field], value) if field in read else value
        self._add_amounts(read)
        stages = [read.pop(name, None) or 0 for name in ("prep_minutes", "cook_minutes")]
        read["minutes"] = read.get("minutes") or sum(stages) or None
        if read.get("url") and not is_link(read["url"].strip()):
            self.unread.setdefault("url", read["url"])
        return Record(**read)

    def _add_amounts(self, read: dict[str, Any]) -> None:
        names, amounts, units = read.get("ingredients", []), read.pop("amounts", []), read.pop("units", [])
        if len(amounts) == len(names) and len(units) in (0, len(names)):
            read["ingredients"] = list(map(ingredient_line, amounts, units or repeat(""), names))
        elif amounts:
            self.unread.setdefault("amounts", "、".join(amounts))

    def remarks(self, place: str) -> Iterator[Remark]:
        if self.ignored:
            names = ", ".join(name[:60] for name in list(self.ignored)[:_NAMES_SHOWN])
            yield Remark(
                place, Message(gettext_noop("Ignored columns: %(columns)s"), columns=names), list(self.ignored)
            )
        for heading, value in self.unread.items():
            template = gettext_noop("Values of “%(column)s” such as “%(value)s” were not understood and are left out.")
            yield Remark(place, Message(template, column=heading, value=value[:60]))

    def _value(self, field: str, heading: str, value: Any) -> Any:
        if field in _TEXTS:
            return _text(heading, value, several=field not in {"id", "title"}, first=field in {"photo", "url"})
        if field in _NUMBERS:
            return self._number(field, heading, _text(heading, value).strip())
        if isinstance(value, str):
            value = _parsed(heading, value.strip())
        if field == "step_photos":
            return [_items(heading, photos or []) for photos in _list(heading, value)]
        if isinstance(value, str):
            return self._split(field, value)
        return _items(heading, value)

    def _split(self, field: str, text: str) -> list[str]:
        if field == "steps":
            return split_steps(text, slashes=self.slashes)
        return split_ingredients(text) if field == "ingredients" else split_tags(text)

    def _number(self, field: str, heading: str, text: str) -> int | None:
        in_hours = counts_hours(heading) and text[-1:].isdigit() and ":" not in text
        number = _NUMBERS[field](f"{text}小时" if in_hours else text) if text and text[0] != "-" else None
        if number is None and text:
            self.unread.setdefault(heading, text)
        return number or None


def _parsed(heading: str, text: str) -> Any:
    """The list that a program wrote into a cell, or else the cell's text."""
    check_length(heading, text, LIST_CHARACTERS)
    if text.startswith(("['", '["')) and not text.endswith("]"):
        raise BadInputError(gettext_noop("The list in “%(field)s” is cut short."), field=heading)
    return text if (items := literal_list(text)) is None else items


def _join(first: Any, second: Any) -> Any:
    return f"{first}\n{second}" if isinstance(first, str) else first + second


def _text(heading: str, value: Any, *, several: bool = False, first: bool = False) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, int | float) and not isinstance(value, bool):
        return str(value).removesuffix(".0")
    if several and isinstance(value, list):
        return "、".join(_text(heading, item) for item in (value[:1] if first else value))
    raise BadInputError(gettext_noop("“%(field)s” must be text."), field=heading)


def _list(heading: str, value: Any) -> list[Any]:
    if not isinstance(value, list):
        raise BadInputError(gettext_noop("“%(field)s” must be a list of texts."), field=heading)
    return value


def _items(heading: str, value: Any) -> list[str]:
    """["盐 2克"], and also {"盐": "2克"}, {"调料": ["盐"]}, [["盐", "2克"]] and [{"name": "盐", "amount": "2克"}]."""
    if isinstance(value, dict):
        groups = (inner if isinstance(inner, list) else [[name, inner]] for name, inner in value.items())
        value = [item for group in groups for item in group]
    items = _list(heading, value)
    return [item if isinstance(item, str) else _item(heading, item) for item in items if item is not None]


def _item(heading: str, item: Any) -> str:
    if isinstance(item, dict):
        if text := _first_text(item, "text", "content", "instruction", "内容"):
            return text
        if name := _first_text(item, "name", "ingredient", "food", "item", "名称", "食材"):
            amount, unit = _first_text(item, "amount", "quantity", "qty", "用量"), _first_text(item, "unit", "单位")
            return ingredient_line(amount, unit, name, _first_text(item, "note", "notes", "description", "备注"))
        is_pair = len(item) == 1 and not meaning_of(str(*item))  # {"盐": "2克"}
        item = _first_text(item, "description", "desc", "描述") or [*(item if is_pair else ()), *item.values()]
    parts = item if isinstance(item, list | tuple) else [item]
    return " ".join(_text(heading, part) for part in parts if part not in (None, ""))


def _first_text(item: dict[str, Any], *keys: str) -> str:
    return as_text([item.get(key) for key in keys])
