"""Find the foods and allergen classes that a recipe names outside its method: in its description, notes and tags."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple, Protocol

from common.fixtures import any_of, word_lists
from food.lexicon import Lexicon
from food.restrictions import everyday_names
from food.text.normalise import normalise
from food.text.phrases import Phrases


class Remarked(Protocol):
    """Any form of a recipe will do that has the fields which hold remarks."""

    @property
    def description(self) -> str: ...
    @property
    def notes(self) -> str: ...
    @property
    def flavour(self) -> str: ...
    @property
    def tags(self) -> list[str]: ...


class Remarks(NamedTuple):
    """Each key and class comes with the word that first named it."""

    foods: dict[str, str]
    classes: dict[str, str]


def remarks_text(recipe: Remarked) -> str:
    """Return a recipe's description, notes, flavour and tags as one text."""
    return "\n".join(filter(None, [recipe.description, recipe.notes, recipe.flavour, *recipe.tags]))


def read_remarks(text: str, lexicon: Lexicon) -> Remarks:
    """Return what the text names, apart from what it says is absent (不含花生) or only compares with (比肉还香)."""
    remarks, keys = Remarks({}, {}), lexicon.edible_keys
    normalised = _idioms().sub(lambda idiom: " " * len(idiom[0]), normalise(text))
    foods, class_names = lexicon.phrases.find(normalised), _class_names()
    for number, start, end in _present(foods, normalised):
        if key := keys[number]:
            remarks.foods.setdefault(key, text[start:end])
    for key, word in remarks.foods.items():
        for name in lexicon.classes(key):
            remarks.classes.setdefault(name, word)
    for number, start, end in _present(class_names.find(normalised), normalised):
        if not any(first <= start and end <= last and last - first > end - start for _, first, last in foods):
            for name in everyday_names()[class_names.phrases[number]].avoids:
                remarks.classes.setdefault(name, text[start:end])
    return remarks


def _present(matches: Iterable[tuple[int, int, int]], text: str) -> Iterator[tuple[int, int, int]]:
    """Yield the matches that are not denied. A denial runs on through a list, as in 不含鸡蛋、牛奶."""
    words, denied_until = word_lists("refusals"), -1
    for match in matches:
        _, start, end = match
        continues = denied_until >= 0 and text[denied_until:start].strip(" ") in words["joiners"]
        if continues or text.endswith(words["absent_after"], 0, start):
            denied_until = end
        else:
            denied_until = -1
            if not text.startswith(words["absent_before"], end):
                yield match


@cache
def _idioms() -> re.Pattern[str]:
    """Return a pattern of the phrases that hold a food's name although the dish lacks that food."""
    words = word_lists("refusals")
    boast = f"{any_of(words['meatless_boasts'])}(?={any_of(words['praises'])})"
    return re.compile(f"{any_of(words['serving_idioms'])}|{boast}")


@cache
def _class_names() -> Phrases:
    """Return the names of single classes. A wider one says too little, as the 荤 of 荤素搭配 does."""
    names = everyday_names().items()
    return Phrases(name for name, meaning in names if len(meaning.avoids) == 1 and not meaning.stands_alone)
