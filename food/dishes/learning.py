"""Learn cues from the recipes of a site whose authors stated a label.

A piece of a title or a food becomes a cue for a value when the labelled dishes that hold it nearly always have that
value. "Nearly always" is the lower bound of the Wilson score interval (Wilson 1927), so a few dishes teach nothing.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import sqrt

from food.contents import find_foods
from food.dishes.cues import cue_finder
from food.dishes.facts import LABELS, RecipeText, Vote
from food.dishes.titles import END, prepare_title
from food.lexicon import Cue, Lexicon
from food.text.normalise import HAN, normalise

# These were set with benchmarks/dishes.py.
FEWEST_RECIPES = 100  # Nothing is learned about a label until this many recipes state it.
LEAST_PRECISION = 0.65
LEAST_LIFT = 2  # A cue must make its value this many times as likely as it is anyway.
WEIGHT_RANGE = (1.0, 5.0)  # Weights run from a cue of the least precision to one that is never wrong.
Z_SCORE = 1.96

TITLE, FOOD = "learned-title", "learned-food"

Feature = tuple[str, str]  # a place and a word

_RUN = re.compile(f"[{HAN}]+|[a-z]{{3,}}")


class LearnedCues:
    """These cues were learned from a site's own recipes.

    They overlap much, so only the strongest for each label votes.
    """

    def __init__(self, cues: Iterable[Cue] = ()) -> None:
        self.cues = list(cues)
        self._by_feature: dict[Feature, list[Cue]] = {}
        for cue in self.cues:
            self._by_feature.setdefault((cue.place, cue.word), []).append(cue)

    def votes(self, prepared_title: str, food_names: Iterable[str]) -> list[Vote]:
        """Return the votes for a recipe with this title and these foods, which go by their main names."""
        if not self.cues:
            return []
        found = [cue for feature in _features(prepared_title, food_names) for cue in self._by_feature.get(feature, ())]
        strongest = {cue.attribute: cue for cue in sorted(found, key=lambda cue: cue.weight)}
        return [(list(strongest.values()), 1)]


def learn_cues(recipes: Sequence[RecipeText], lexicon: Lexicon) -> LearnedCues:
    """Return what can be learned from recipes. Versions with the same title count once."""
    distinct = {
        (prepare_title(recipe.title), *(getattr(recipe, name) for name in LABELS)): recipe for recipe in recipes
    }
    if len(distinct) < FEWEST_RECIPES:
        return LearnedCues()
    examples = []
    for (title, *_), recipe in distinct.items():
        names = [lexicon.foods[key].name for key in find_foods("\n".join(recipe.ingredients), lexicon)]
        examples.append((recipe, dict.fromkeys(_features(title, names))))
    cues: list[Cue] = []
    for label in LABELS:
        labelled = [(value, features) for recipe, features in examples if (value := getattr(recipe, label))]
        if len(labelled) >= FEWEST_RECIPES:
            usual = {value: _usual_spelling(label, value, lexicon) for value in {value for value, _ in labelled}}
            cues += _cues_for(label, [(usual[value], features) for value, features in labelled])
    return LearnedCues(cues)


def _cues_for(label: str, examples: Sequence[tuple[str, Iterable[Feature]]]) -> Iterator[Cue]:
    holding: Counter[Feature] = Counter()
    by_value: defaultdict[str, Counter[Feature]] = defaultdict(Counter)
    for value, features in examples:
        holding.update(iter(features))
        by_value[value].update(iter(features))
    frequencies = Counter(value for value, _ in examples)
    lightest, heaviest = WEIGHT_RANGE
    for value, counts in by_value.items():
        least = max(LEAST_PRECISION, LEAST_LIFT * frequencies[value] / len(examples))
        for (place, word), count in counts.items():
            if count > Z_SCORE**2 and (precision := _lower_bound(count, holding[place, word])) >= least:
                strength = (precision - LEAST_PRECISION) / (1 - LEAST_PRECISION)
                yield Cue(label, value, word, round(lightest + (heaviest - lightest) * strength, 2), place)


def _lower_bound(successes: int, trials: int) -> float:
    spread = Z_SCORE * sqrt(successes * (trials - successes) / trials + Z_SCORE**2 / 4)
    return (successes + Z_SCORE**2 / 2 - spread) / (trials + Z_SCORE**2)


def _features(prepared_title: str, food_names: Iterable[str]) -> list[Feature]:
    """Return a title's English words, its runs of two and three characters, and the foods."""
    features: list[Feature] = []
    for run in _RUN.findall(prepared_title):
        if run.isascii():
            features.append((TITLE, run))
        else:
            features += [(TITLE, run[start : start + size]) for size in (2, 3) for start in range(len(run) - size + 1)]
    return features + [(FOOD, name) for name in food_names]


def _usual_spelling(label: str, value: str, lexicon: Lexicon) -> str:
    """Return the dictionary's value that a stated one means, as 浙菜 for 浙江菜, or else the stated value itself."""
    finder = cue_finder(lexicon)
    if value in finder.values[label]:
        return value
    cues = (cue for voted, _ in finder.in_title(normalise(value) + END, "") for cue in voted)
    meant = max((cue for cue in cues if cue.attribute == label), key=lambda cue: cue.weight, default=None)
    return meant.value if meant and meant.weight >= 1 else value
