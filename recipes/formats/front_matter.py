"""Read the block of “name: value” between two lines of dashes that opens a Markdown or Cooklang file."""

import re
from typing import Any

import yaml

from common.messages import BadInputError, gettext_noop

_BLOCK = re.compile(r"\A\s*---[ \t]*\n(.*?)^---[ \t]*$", re.DOTALL | re.MULTILINE)
LONGEST = 20_000  # characters, since the YAML parser takes about ten seconds for a megabyte


def split_front_matter(text: str) -> tuple[dict[str, Any], str]:
    """Return the named values, each a text or a list of texts, and the rest of the file."""
    if not (block := _BLOCK.match(text)) or len(block[1]) > LONGEST:
        return {}, text
    try:
        values = yaml.load(block[1], yaml.BaseLoader)  # This loader leaves 1:30 and “no” as the texts that were typed.
    except (yaml.YAMLError, RecursionError) as error:
        cause = " ".join(str(error).split())[:200]
        raise BadInputError(gettext_noop("The front matter is not valid YAML: %(cause)s"), cause=cause) from error
    if not isinstance(values, dict):
        return {}, text
    return dict(pair for name, value in values.items() for pair in _flat(name, value)), text[block.end() :]


def _flat(name: str, value: Any) -> list[tuple[str, Any]]:
    """Flatten one level, as in time: {prep, cook}. Going no deeper also keeps YAML's aliases from multiplying."""
    if isinstance(value, dict):
        names = {"name": name, "url": "url", "author": "author"}
        return [(names.get(key, f"{key} {name}"), text) for key, text in value.items() if isinstance(text, str)]
    return [(name, [item for item in value if isinstance(item, str)] if isinstance(value, list) else value)]
