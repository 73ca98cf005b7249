"""Guess a recipe's flavour, technique and category from the dictionary's cues.

Each cue that a recipe meets adds its weight, which may be negative, to one value of one attribute. The value with the
highest sum wins, if that reaches `LEAST_EVIDENCE`. A cue looks in one place:

    title   a word of the title, by longest match. A dish's name ends in its kind (排骨汤, Chicken Soup), so a cue
            counts for less when one as strong follows it. `面$` must end the title. A weight of 0 hides a false friend.
    steps   a word of the steps. Later ones count for more, as blanching comes before the frying that names the dish.
    foods   a food anywhere in the recipe, or any kind of it. `花椒+辣椒` needs both.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from food.contents import find_foods
from food.lexicon import Cue, Lexicon
from food.text.normalise import normalise
from food.text.phrases import Phrases

ATTRIBUTES = ("flavour", "technique", "category")
# Set against the labelled recipes of benchmarks/dictionary.py.
LEAST_EVIDENCE = 1.0
EARLIER_IN_TITLE = 0.4  # the share of its weight that a title's cue keeps when another follows it
FIRST_STEP = 0.5  # the share that a cue has at the start of the steps; at their end it has all
ONLY_MENTIONED = 0.8  # the share of a cue whose foods are not all listed or in the title

_AFTER_THE_NAME = re.compile(r"(?<=\w)(?:的做法)?(?: *[(\[【#].*|[\W\d_]*)$")

Votes = Iterator[tuple[Cue, float]]


def infer_labels(title: str, ingredients: Sequence[str], steps: Sequence[str], lexicon: Lexicon) -> dict[str, str]:
    """A value for each of `ATTRIBUTES`, empty where the recipe gives too little evidence."""
    cues = _cues_of(lexicon)
    stated, method = "\n".join([title, *ingredients]), normalise("\n".join(steps))
    sums: dict[str, dict[str, float]] = {attribute: defaultdict(float) for attribute in ATTRIBUTES}
    for cue, share in (*cues.in_title(title), *cues.in_steps(method), *cues.in_foods(stated, method)):
        sums[cue.attribute][cue.value] += cue.weight * share
    return {attribute: _winner(values) for attribute, values in sums.items()}


def _winner(sums: dict[str, float]) -> str:
    best = max(sums, key=sums.__getitem__, default="")
    return best if best and sums[best] >= LEAST_EVIDENCE else ""


class _Words:
    """Finds the cues of one place and attribute."""

    def __init__(self, cues: list[Cue]) -> None:
        self.cues = defaultdict(list)
        for cue in cues:
            self.cues[cue.word].append(cue)
        self.phrases = Phrases(self.cues)

    def find(self, text: str) -> list[tuple[list[Cue], int]]:
        """The cues of each word found, and where it ends."""
        return [(self.cues[text[start:end]], end) for _, start, end in self.phrases.find(text)]


class _Cues:
    """A lexicon's cues, arranged for looking up."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.title, self.steps = self._words("title"), self._words("steps")
        self.by_food = defaultdict(list)
        for cue in lexicon.cues:
            foods = [lexicon.food(name) for name in cue.word.split("+")]
            if cue.place == "foods" and cue.attribute in ATTRIBUTES and all(foods):
                keys = [food.key for food in foods if food]
                self.by_food[keys[0]].append((cue, frozenset(keys)))

    def _words(self, place: str) -> list[_Words]:
        cues = [cue for cue in self.lexicon.cues if cue.place == place]
        return [_Words([cue for cue in cues if cue.attribute == attribute]) for attribute in ATTRIBUTES]

    def in_title(self, title: str) -> Votes:
        name = normalise(title)
        name = _AFTER_THE_NAME.sub("", name, count=1) + "$"
        for words in self.title:
            strongest_after = 0.0
            for cues, _ in reversed(words.find(name)):
                yield from ((cue, 1 if abs(cue.weight) > strongest_after else EARLIER_IN_TITLE) for cue in cues)
                strongest_after = max(strongest_after, *(cue.weight for cue in cues))

    def in_steps(self, text: str) -> Votes:
        for words in self.steps:
            last = {cue: end for cues, end in words.find(text) for cue in cues}
            yield from ((cue, FIRST_STEP + (1 - FIRST_STEP) * end / len(text)) for cue, end in last.items())

    def in_foods(self, title_and_lines: str, steps: str) -> Votes:
        stated = self._foods_with_ancestors(title_and_lines)
        present = stated | self._foods_with_ancestors(steps)
        for key in sorted(present & self.by_food.keys()):
            for cue, needed in self.by_food[key]:
                if needed <= present:
                    yield cue, 1 if needed <= stated else ONLY_MENTIONED

    def _foods_with_ancestors(self, text: str) -> set[str]:
        found = find_foods(text, self.lexicon)
        return set(found).union(*map(self.lexicon.ancestors, found))


_cues_of = lru_cache(maxsize=1)(_Cues)
