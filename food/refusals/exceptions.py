"""Read the exceptions to a refusal, such as the second clause of 海鲜过敏，鱼可以吃.

An exception loosens a filter, so only a clause that plainly permits known foods counts. A question never does.
"""

import re
from collections.abc import Collection, Iterator
from functools import cache

from common.fixtures import any_of, word_lists
from food.lexicon import Food, Lexicon
from food.refusals.tokens import Kind, tokenise
from food.text.normalise import HAN, normalise

_CLAUSE_END = re.compile(rf"[,;。!\n()]|但是?|不过(?!敏)|\bbut\b|(?<=[{HAN}]) ")
_PLAIN = (Kind.FOOD, Kind.JOINER, Kind.FILLER, Kind.VERB, Kind.LINK)


def take_exceptions(text: str, lexicon: Lexicon) -> tuple[str, list[Food]]:
    """Return a text without the clauses that permit foods, and those foods."""
    (permitting, asking), folded = _patterns(), normalise(text)
    if not permitting.search(folded) or asking.search(folded):
        return text, []
    permitted, start = [], 0
    for clause in _CLAUSE_END.split(folded):
        start = folded.index(clause, start)
        others, count = permitting.subn(" ", clause)
        tokens = tokenise(others, lexicon) if count == 1 else []
        foods = [token.food for token in tokens if token.food]
        if foods and all(token.kind in _PLAIN for token in tokens):
            permitted += foods
            text = text[:start] + " " * len(clause) + text[start + len(clause) :]
        start += len(clause)
    return text, permitted


def narrowed(name: str, permitted: Collection[Food], lexicon: Lexicon) -> tuple[str, ...]:
    """Return the names of what stays refused of a food, such as 海鲜, once some of its kinds are permitted.

    The result is empty if no permitted food is a kind of it.
    """
    food = lexicon.food(name)
    keys = {kind.key for kind in permitted if food and food.key in lexicon.ancestors(kind.key)}
    if not food or not keys:
        return ()
    loosened = {food_class for key in keys for food_class in lexicon.classes(key)}
    return (*(covered for covered in food.covers if covered not in loosened), *_other_kinds(food.key, keys, lexicon))


def _other_kinds(key: str, permitted: set[str], lexicon: Lexicon) -> Iterator[str]:
    """Yield the names of the most general kinds of a food that include none of the permitted ones."""
    for kind in lexicon.descendants(key):
        if lexicon.foods[kind].parent == key and kind not in permitted:
            if permitted.isdisjoint(lexicon.descendants(kind)):
                yield lexicon.foods[kind].name
            else:
                yield from _other_kinds(kind, permitted, lexicon)


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Return a pattern for the words that permit a food, and one for those that make a text a question."""
    lists = word_lists("refusals")
    return re.compile(any_of(lists["permissions"])), re.compile(any_of(lists["doubts"]))
