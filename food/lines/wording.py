"""Find the words that change what a food weighs or holds, such as 去骨, "canned" or 炸."""

from collections import defaultdict
from functools import cache

from common.fixtures import read_toml
from food.text.phrases import Phrases

_NONE: frozenset[str] = frozenset()  # Most lines have no such word, and share this.


def wording_of(text: str) -> frozenset[str]:
    """Return the names of those lists under [wording] in fixtures/nutrition.toml that a normalised text draws on."""
    phrases, lists_of = _matcher()
    matches = phrases.find_all(text)
    return frozenset().union(*[lists_of[number] for number, _, _ in matches]) if matches else _NONE


@cache
def _matcher() -> tuple[Phrases, list[set[str]]]:
    lists_of = defaultdict(set)
    for name, words in read_toml("nutrition.toml")["wording"].items():
        for form in (*words, *(word + "s" for word in words if word.isascii())):
            lists_of[form].add(name)
    return Phrases(lists_of), list(lists_of.values())
