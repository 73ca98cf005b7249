"""Parse JSON within the limits, and write records as JSON Lines."""

import json
from collections.abc import Iterable
from typing import IO, Any

from common.messages import BadInputError, gettext_noop
from recipes.formats.limits import JSON_NESTING
from recipes.formats.record import Record


def write_json_lines(records: Iterable[Record], stream: IO[str]) -> None:
    stream.writelines(json.dumps(record.as_dict(), ensure_ascii=False) + "\n" for record in records)


def parse_json(text: str) -> Any:
    """Return a JSON value, or raise an error if it is invalid or too deep for its readers to recurse over."""
    try:
        value = json.loads(text.strip().lstrip("\ufeff"), strict=False)
    except RecursionError:
        raise _too_deep() from None
    except ValueError as error:
        raise BadInputError(gettext_noop("This is not valid JSON: %(cause)s"), cause=_cause(error)) from error
    if text.count("[") + text.count("{") > JSON_NESTING:
        _check_depth(value)
    return value


def _cause(error: ValueError) -> str:
    if isinstance(error, json.JSONDecodeError) and "\n" not in error.doc:
        return f"{error.msg}: column {error.colno}"  # Its “line 1” would contradict the file's line.
    return str(error)


def _check_depth(value: Any) -> None:
    level = [value]
    for _ in range(JSON_NESTING + 1):
        level = [node for node in level if isinstance(node, dict | list)]
        if not level:
            return
        level = [child for node in level for child in (node.values() if isinstance(node, dict) else node)]
    raise _too_deep()


def _too_deep() -> BadInputError:
    return BadInputError(gettext_noop("The nesting is deeper than the limit of %(limit)s."), limit=JSON_NESTING)
