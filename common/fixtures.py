"""Read the data files in fixtures/, from a checkout or an installed wheel, without Django."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

_ROOT = Path(__file__).resolve().parent.parent
_IN_WHEEL = _ROOT / "zhiwei" / "fixtures"
FIXTURES_DIR = _IN_WHEEL if _IN_WHEEL.is_dir() else _ROOT / "fixtures"


@cache
def read_toml(path: str) -> Mapping[str, Any]:
    """Return the contents of the TOML file at `path` under fixtures/. Callers share the result and leave it as is."""
    return tomllib.loads((FIXTURES_DIR / path).read_text(encoding="utf-8"))


@cache
def word_lists(name: str) -> Mapping[str, tuple[str, ...]]:
    """Return the lists of fixtures/words/`name`.toml by their keys.

    A list is written as a string of words divided by white space, or as an array if its entries contain spaces.
    """
    lists = read_toml(f"words/{name}.toml")
    return {key: tuple(words.split() if isinstance(words, str) else words) for key, words in lists.items()}


def any_of(words: Iterable[str]) -> str:
    """Return a non-capturing regular expression that matches any of the words literally, preferring the longest."""
    longest_first = sorted(set(words), key=lambda word: (-len(word), word))
    return f"(?:{'|'.join(map(re.escape, longest_first))})" if longest_first else "(?!)"
