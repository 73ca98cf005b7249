"""Read any JSON file, telling one document from JSON Lines, and the program that wrote an object by its keys."""

import io
from collections.abc import Iterator
from functools import partial
from typing import Any

from common.messages import BadInputError
from recipes.formats import folders, mealie, mealie_backup, paprika, tandoor
from recipes.formats.column_choices import ColumnChoices
from recipes.formats.columns import Columns
from recipes.formats.files import File, Finding, Refusal
from recipes.formats.headings import meaning_of
from recipes.formats.json_lines import parse_json
from recipes.formats.json_values import as_objects
from recipes.formats.schema_org import is_schema_org, read_schema_org, recipes_in

_PROGRAMS = [
    (mealie.is_mealie, mealie.read_mealie, mealie.NAME),
    (tandoor.is_tandoor, tandoor.read_tandoor, tandoor.NAME),
    (paprika.is_paprika, paprika.read_paprika, paprika.NAME),
]
_WRAPPERS = ("recipes", "items", "data", "results")  # the keys under which APIs put their lists


def read_json(file: File, text: str, choices: ColumnChoices) -> Iterator[Finding]:
    columns = Columns(choices)
    for within, value in _values(file, text):
        if isinstance(value, BadInputError):
            yield Refusal(file.place(within), value)
        else:
            yield from _read_value(value, file, within, columns)
    yield from columns.remarks(file.label)


def _values(file: File, text: str) -> Iterator[tuple[int | str, Any]]:
    """Yield each value, or the error in its place, with its line or its number in the document's list."""
    named_lines = file.suffix in {".jsonl", ".ndjson"}
    document = _parsed(text)
    if isinstance(document, BadInputError):
        if not (named_lines or isinstance(_parsed(text.lstrip().partition("\n")[0]), dict)):
            raise document
        lines = enumerate(io.StringIO(text), 1)
        yield from ((number, _parsed(line)) for number, line in lines if line.strip())
    elif isinstance(items := _unwrapped(document), list):
        yield from ((f"#{number}", item) for number, item in enumerate(items, 1))
    else:
        yield 1 if named_lines else "", document


def _parsed(text: str) -> Any:
    try:
        return parse_json(text)
    except BadInputError as error:
        return error


def _unwrapped(document: Any) -> Any:
    """Return the list of recipes that an API's answer wraps, or else the document."""
    if (
        isinstance(document, dict)
        and not mealie_backup.is_backup(document)
        and not any(map(_holds_ingredients, document))
    ):
        return next((document[key] for key in _WRAPPERS if as_objects(document.get(key))), document)
    return document


def _holds_ingredients(key: str) -> bool:
    return (meaning := meaning_of(key)) is not None and meaning.field == "ingredients"


def _read_value(value: Any, file: File, within: int | str, columns: Columns) -> Iterator[Finding]:
    node = value if isinstance(value, dict) else {}
    if folders.PLAIN in node:
        yield file.find(partial(folders.read_folder, node, file), within)
    elif mealie_backup.is_backup(node):
        yield from mealie_backup.read_backup(node, file)
    elif programs := [(read, name) for recognises, read, name in _PROGRAMS if recognises(node)]:
        read, name = programs[0]
        yield file.find(partial(read, node, file), within, name)
    elif is_schema_org(node):
        yield from (file.find(partial(read_schema_org, each, file, node), within) for each in recipes_in(node))
    else:
        yield file.find(partial(columns.record_of, value), within)
