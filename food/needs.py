"""A need is something that people ask of a dish without naming one, such as 带饭, 日料 or 不开火.

The table of needs gives the words for each, and the signs by which a dish is known to meet it. A sign is written
`kind:value`, and docs/search.md lists the kinds. `-` before it turns it against a dish, `/` parts alternatives, and
`*0.5` after it gives its weight, as in `-title:冰/凉拌*0.5`.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from common.messages import BadInputError, gettext_noop
from food.dishes.facts import ATTRIBUTES

FACT_KINDS = frozenset({*ATTRIBUTES, "goal"} - {"minutes"})
WORD_KINDS = frozenset({"title", "text", "food", "contains", "cookable"})
NUMBER_KINDS = frozenset({"minutes", "hands-on", "difficulty", "ingredients", "kcal", "months", "heat", "fame"})

_SIGN = re.compile(r"(?P<against>-?)(?P<tests>[^*]+)(?:\*(?P<weight>\d{1,2}(?:\.\d+)?))?")
_NUMBER = re.compile("[1-9][0-9]{0,5}")


class Need(NamedTuple):
    """This is a row of the table of needs."""

    name: str  # It is also one of its words.
    english: str = ""  # So is this.
    words: tuple[str, ...] = ()
    lone_words: tuple[str, ...] = ()  # These count only outside a longer name: 汤, but not the 汤 of 排骨汤.
    refusals: tuple[str, ...] = ()  # Refusing one of these asks for the need, as 不想洗碗 asks for one pot.
    requires: tuple[str, ...] = ()  # A dish is left out unless it shows each of these signs. A weak guess will do.
    prefers: tuple[str, ...] = ()  # These signs only rank.
    collection: int = 0  # This is its place among the collections to browse, or 0 for none.


class Sign(NamedTuple):
    """A sign is one piece of evidence for or against a dish. The best of its tests counts."""

    tests: tuple[tuple[str, str], ...]  # Each is a kind and a value.
    weight: float  # It is negative where the sign speaks against a dish.


@lru_cache(maxsize=2048)
def read_sign(text: str) -> Sign:
    """Read a sign as the table writes it, or raise BadInputError. An alternative without a kind keeps the last one."""
    parts, kind, tests = _SIGN.fullmatch(text), "", []
    for test in parts["tests"].split("/") if parts else ():
        named_kind, _, value = test.rpartition(":")
        kind = named_kind or kind
        tests.append((kind, value))
    if not parts or not all(_is_test(*test) for test in tests):
        raise BadInputError(gettext_noop("“%(sign)s” is not a sign, as season:winter*0.5 is."), sign=text[:50])
    return Sign(tuple(tests), float(parts["weight"] or 1) * (-1 if parts["against"] else 1))


def _is_test(kind: str, value: str) -> bool:
    if kind in NUMBER_KINDS:
        return _NUMBER.fullmatch(value) is not None
    return kind in FACT_KINDS | WORD_KINDS and bool(value.rstrip("$"))
