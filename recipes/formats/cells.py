"""Read one cell or JSON value as a text or as a list of texts. The heading is given for the error messages."""

from typing import Any

from common.messages import BadInputError, gettext_noop
from recipes.formats.headings import meaning_of
from recipes.formats.json_values import as_text, ingredient_line
from recipes.formats.limits import LIST_CHARACTERS
from recipes.formats.lists import literal_list
from recipes.formats.record import check_length


def text_of(heading: str, value: Any, *, several: bool = False, first: bool = False) -> str:
    """Return a text or number as text. With `several` a list is joined, or with `first` too its first item is taken."""
    if isinstance(value, str):
        return value
    if isinstance(value, int | float) and not isinstance(value, bool):
        return str(value).removesuffix(".0")
    if several and isinstance(value, list):
        return "、".join(text_of(heading, item) for item in (value[:1] if first else value))
    raise BadInputError(gettext_noop("“%(field)s” must be text."), field=heading)


def list_in(heading: str, text: str) -> Any:
    """Return the list that a program wrote into a cell, or else the cell's text."""
    check_length(heading, text, LIST_CHARACTERS)
    if text.startswith(("['", '["')) and not text.endswith("]"):
        raise BadInputError(gettext_noop("The list in “%(field)s” is cut short."), field=heading)
    return text if (items := literal_list(text)) is None else items


def list_of(heading: str, value: Any) -> list[Any]:
    if not isinstance(value, list):
        raise BadInputError(gettext_noop("“%(field)s” must be a list of texts."), field=heading)
    return value


def items_of(heading: str, value: Any) -> list[str]:
    """Return the texts of a list.

    Besides ["盐 2克"], it reads {"盐": "2克"}, {"调料": ["盐"]}, [["盐", "2克"]] and [{"name": "盐", "amount": "2克"}].
    """
    if isinstance(value, dict):
        groups = (inner if isinstance(inner, list) else [[name, inner]] for name, inner in value.items())
        value = [item for group in groups for item in group]
    items = list_of(heading, value)
    return [item if isinstance(item, str) else _item_text(heading, item) for item in items if item is not None]


def _item_text(heading: str, item: Any) -> str:
    if isinstance(item, dict):
        if text := _first_text(item, "text", "content", "instruction", "内容"):
            return text
        if name := _first_text(item, "name", "ingredient", "food", "item", "名称", "食材"):
            amount, unit = _first_text(item, "amount", "quantity", "qty", "用量"), _first_text(item, "unit", "单位")
            return ingredient_line(amount, unit, name, _first_text(item, "note", "notes", "description", "备注"))
        is_pair = len(item) == 1 and not meaning_of(str(*item))  # as in {"盐": "2克"}
        item = _first_text(item, "description", "desc", "描述") or [*(item if is_pair else ()), *item.values()]
    parts = item if isinstance(item, list | tuple) else [item]
    return " ".join(text_of(heading, part) for part in parts if part not in (None, ""))


def _first_text(item: dict[str, Any], *keys: str) -> str:
    return as_text([item.get(key) for key in keys])
