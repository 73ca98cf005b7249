"""Find the name in a recipe's title, and the well-known dish that it names."""

import re
from functools import lru_cache
from typing import NamedTuple

from food.dishes.facts import KnownDish
from food.lexicon import Lexicon
from food.text.normalise import HAN, normalise
from food.text.phrases import Phrases

END = "$"  # marks the end of a clause, in a prepared title and in the cues that must stand there

_ASIDE = re.compile(r"(?<=\w) *[(\[【#].*")
_CLAUSE_END = re.compile(rf"(?:的?(?:家常|简单)?做法|(?<=[{HAN}]{{2}})[a-z ]+$)?(?:(?<=[{HAN}])[\W\d_]+|[\W\d_]*$)")


class DishMatch(NamedTuple):
    """A match is a well-known dish that was found in a title."""

    dish: KnownDish
    is_head: bool  # its name ends a clause: 毛氏红烧肉 is a 红烧肉, whereas 红烧肉盖饭 only holds one
    coverage: float  # the share of that clause which the name takes up


def prepare_title(title: str) -> str:
    """Return a title normalised, with END in place of each clause's closing marks and of a trailing 的做法."""
    text = normalise(title)
    aside = _ASIDE.search(text)
    name, rest = (text[: aside.start()], aside[0]) if aside else (text, "")
    return _CLAUSE_END.sub(END, name).rstrip(END) + END + rest


def find_known_dish(prepared_title: str, lexicon: Lexicon) -> DishMatch | None:
    """Return the well-known dish in a prepared title. A name that ends a clause wins, and then the longest."""
    phrases, dishes = _dish_names(lexicon)
    found = phrases.find_all(prepared_title)
    if not found:
        return None
    number, start, end = max(found, key=lambda match: (prepared_title.startswith(END, match[2]), match[2] - match[1]))
    clause = prepared_title[prepared_title.rfind(END, 0, start) + 1 :].partition(END)[0]
    return DishMatch(dishes[number], prepared_title.startswith(END, end), (end - start) / len(clause))


@lru_cache(maxsize=1)
def dishes_by_name(lexicon: Lexicon) -> dict[str, KnownDish]:
    """Return the well-known dishes under each of their normalised names. A main name beats another dish's alias."""
    dishes = lexicon.rows(KnownDish)
    aliases = {normalise(name): dish for dish in dishes for name in (*dish.english, *dish.names)}
    return aliases | {normalise(dish.name): dish for dish in dishes}


@lru_cache(maxsize=1)
def _dish_names(lexicon: Lexicon) -> tuple[Phrases, list[KnownDish]]:
    dishes = dishes_by_name(lexicon)
    return Phrases(dishes), list(dishes.values())
