"""Read an uploaded table of foods. It has the columns of fixtures/dictionary/foods, in English or Chinese."""

import re
from collections.abc import Iterable, Iterator
from copy import copy
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils import translation
from django_stubs_ext import StrOrPromise

from common.messages import BadInputError, gettext_noop
from food.text.normalise import has_han, normalise
from recipes.formats.tables import read_tables
from recipes.models.dictionary import Aisle, Colour, Food, FoodNameValidator, Role
from recipes.restrictions import CLASSES

HEADINGS = {
    "name": "name food 名称 名字 食材",
    "names": "names othernames aliases 别名 其他名称",
    "english": "english englishnames 英文 英文名",
    "parent": "parent kindof isakindof 上级 属于",
    "role": "role 角色",
    "aisle": "aisle 货架",
    "contains": "contains allergens 含有 过敏原",
    "may_contain": "maycontain 可能含有",
    "covers": "covers avoidedwithit 一并忌口",
    "perishable": "perishable 易腐",
    "assumed": "assumed 常备",
    "distinct": "distinct 不可代替",
    "colour": "colour color 颜色",
    "ignored": "key id no notes note remarks remark comments comment 序号 编号 备注 说明",
}
_FIELDS = {heading: field for field, headings in HEADINGS.items() for heading in headings.split()}
_CHOICES: dict[str, Iterable[tuple[str, StrOrPromise]]] = {
    "role": Role.choices,
    "aisle": Aisle.choices,
    "colour": Colour.choices,
    "contains": CLASSES.items(),
    "may_contain": CLASSES.items(),
}
_FLAGS = dict.fromkeys(("yes", "y", "true", "1", "x", "是"), True) | dict.fromkeys(
    ("no", "n", "false", "0", "否"), False
)

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")

Cells = dict[str, str]  # by field, without the empty ones


def split_names(text: str) -> list[str]:
    """Split a text into distinct names at line breaks and the usual marks, and Chinese ones at spaces too."""
    parts = re.split(r"[\r\n\t|,;，；、/=＝]", text)
    names = [name for part in parts for name in (part.split() if has_han(part) else [" ".join(part.split())])]
    return list({normalise(name): name for name in names if name}.values())


def is_food_header(cells: list[str]) -> bool:
    fields = set(map(_field, cells)) - {"", "ignored"}
    return "name" in fields or len(fields) > 2


def food_rows(path: Path) -> Iterator[tuple[int, Cells]]:
    """Yield each row of a table of foods with its line number."""
    for table in read_tables(path, lambda cell: bool(_field(cell))):
        if table.header is None or "name" not in map(_field, table.header.cells):
            raise BadInputError(gettext_noop("A table of foods needs a header with the column “name”."))
        fields = [_field(cell) for cell in table.header.cells]
        if unknown := [cell for cell in table.header.cells if cell and not _field(cell)]:
            template = gettext_noop("“%(column)s” is not a column of foods. The columns are %(known)s.")
            raise BadInputError(template, column=unknown[0][:50], known=", ".join(list(HEADINGS)[:-1]))
        for row in table.rows:
            cells = {field: cell for field, cell in zip(fields, row.cells, strict=False) if field and cell}
            yield row.line, cells | ({"": "".join(row.cells[len(fields) :])} if any(row.cells[len(fields) :]) else {})


def _field(heading: str) -> str:
    return _FIELDS.get(re.sub(r"[\W_]", "", normalise(heading)), "")


def food_of(cells: Cells, validator: FoodNameValidator) -> Food:
    """Return a row's food, new or a changed copy. Lists are added to, and an empty cell changes nothing."""
    if "" in cells:
        raise BadInputError(gettext_noop("The row has more cells than the header. Divide the names in a cell by |."))
    if _CONTROL.search("".join(cells.values())):
        raise BadInputError(gettext_noop("The row holds a control character."))
    name = " ".join(cells.get("name", "").split())
    food = copy(validator.find(name)) or Food(name=name)
    for field, cell in cells.items():
        if field not in ("name", "ignored"):
            value = _value(field, cell, validator)
            if isinstance(value, list):
                value = list(dict.fromkeys([*getattr(food, field), *value]))
            setattr(food, "parent_id" if field == "parent" else field, value)
    return food


def _value(field: str, cell: str, validator: FoodNameValidator) -> Any:
    if field in ("names", "english", "covers"):
        return split_names(cell)
    if field in ("contains", "may_contain"):
        return [_choice(field, name) for name in split_names(cell)]
    if field == "parent":
        if parent := validator.find(cell):
            return parent.key
        raise BadInputError(gettext_noop("The parent “%(name)s” is not a known food."), name=cell[:50])
    return _choice(field, cell)


def _choice(field: str, cell: str) -> str | bool:
    """Return the choice that a cell names by its stored value, or by its label in any of the site's languages."""
    known: dict[str, Any] = _labels(field) if field in _CHOICES else _FLAGS
    if normalise(cell) not in known:
        choices = dict(_CHOICES[field]) if field in _CHOICES else ("yes", "no")
        template = gettext_noop("“%(value)s” does not fit the column %(column)s. Choose from %(choices)s.")
        raise BadInputError(template, value=cell[:50], column=field, choices=", ".join(choices))
    return known[normalise(cell)]


def _labels(field: str) -> dict[str, str]:
    labels = {value: value for value, _ in _CHOICES[field]}
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            labels |= {normalise(str(label)): value for value, label in _CHOICES[field]}
    return labels
