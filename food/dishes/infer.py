"""Work out the facts of a recipe from the dictionary's cues and its table of well-known dishes.

Each cue that a recipe meets adds its weight, which may be negative, to the evidence for one fact. Evidence e gives the
confidence e / (e + 1), so a fact is sure from an evidence of 1. The values of a label compete: only the one with the
most evidence can be sure, and a close rival lowers its confidence. What the author stated always wins.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple, Self

from food.contents import Contents, read_contents
from food.dishes import known_dishes
from food.dishes.cues import CueFinder, cue_finder
from food.dishes.effort import Timing, ample_minutes, difficulty_of, promised_minutes, round_minutes, time_steps
from food.dishes.facts import (
    ACQUIRED_TASTE,
    ATTRIBUTES,
    FAINTEST,
    LABELS,
    STATED,
    SURE,
    Facts,
    RecipeText,
    Vote,
    fact_name,
)
from food.dishes.infants import infant_months
from food.dishes.learning import LearnedCues
from food.dishes.main_foods import lead_foods
from food.dishes.titles import END, DishMatch, find_known_dish, prepare_title
from food.lexicon import Cue, Lexicon
from food.text.normalise import normalise

HEAT_LIMITS = (1, 3.5, 7)  # the evidence for `trait:spicy` at which the heat goes up by one
QUICK_MINUTES = 20  # `trait:quick` is sure up to this time
SLOW_MINUTES = 60  # `trait:slow` is sure from this time
MOST_TIME_EVIDENCE = 4
WEAK_TIME_SHARE = 0.2  # of that evidence, where the time is a weak guess; too little to make a fact sure
USUAL_MINUTES = 25  # for a recipe that gives nothing to go by
USUAL_SHARE = 0.4  # how far an estimate moves toward the usual time of its kind, where the steps name few times
UNDERSTATED = 1.2  # how far the times in the steps may exceed the total, since some run side by side
# These are the confidences of a total time, by what it rests on.
FROM_STEPS, FROM_KNOWN_DISH, FROM_KIND = 0.7, 0.55, 0.3


def infer_facts(
    recipe: RecipeText, lexicon: Lexicon, contents: Contents | None = None, learned: LearnedCues | None = None
) -> Facts:
    """Return the facts of a recipe. A caller that has already read its `contents` passes them to save time."""
    contents = contents or read_contents(recipe.title, recipe.ingredients, recipe.steps, lexicon)
    return infer_facts_of_each([recipe], lexicon, [contents], learned)[0]


def infer_facts_of_each(
    recipes: Sequence[RecipeText], lexicon: Lexicon, contents: Sequence[Contents], learned: LearnedCues | None = None
) -> list[Facts]:
    """Return the facts of several recipes. Taking each step for all of them before the next is quicker."""
    clues = [_Clues.of(recipe, each, lexicon) for recipe, each in zip(recipes, contents, strict=True)]
    actions = cue_finder(lexicon).actions
    timings = [time_steps(each.normalised.steps, len(each.ingredients), actions) for each in contents]
    return list(map(_conclude, recipes, clues, timings, _tallies(clues, lexicon, learned)))


def infer_labels_of_each(recipes: Sequence[RecipeText], lexicon: Lexicon) -> list[dict[str, str]]:
    """Return only the `labels` of each recipe's facts, which is less work."""
    contents = [read_contents(recipe.title, recipe.ingredients, recipe.steps, lexicon) for recipe in recipes]
    clues = [_Clues.of(recipe, each, lexicon) for recipe, each in zip(recipes, contents, strict=True)]
    return list(map(_Tally.choose_labels, _tallies(clues, lexicon, None), recipes))


def _tallies(clues: Sequence["_Clues"], lexicon: Lexicon, learned: LearnedCues | None) -> list["_Tally"]:
    """Return for each recipe a tally of the cues that it meets."""
    finder = cue_finder(lexicon)
    sources = (
        [known_dishes.votes_of(each.match) if each.match else [] for each in clues],
        [list(finder.in_title(each.title, each.tags)) for each in clues],
        [finder.in_prose(each.description, each.contents.normalised.steps) for each in clues],
        [finder.in_foods(each.contents, lead_foods(each.contents)) for each in clues],
        [learned.votes(each.title, [food.name for food in each.contents.listed]) if learned else [] for each in clues],
    )
    return [_Tally(finder, list(chain(*votes))) for votes in zip(*sources, strict=True)]


class _Clues(NamedTuple):
    """These are the parts of a recipe in which cues are looked for, and the well-known dish that its title names."""

    title: str
    tags: str
    description: str
    contents: Contents
    match: DishMatch | None

    @classmethod
    def of(cls, recipe: RecipeText, contents: Contents, lexicon: Lexicon) -> Self:
        title = prepare_title(recipe.title)
        # A stated label also counts as a tag, so that the cues can tell that 浙江菜 means 浙菜.
        tags = normalise("".join(tag + END for tag in (*recipe.tags, recipe.category, recipe.cuisine) if tag))
        return cls(title, tags, normalise(recipe.description), contents, find_known_dish(title, lexicon))


def _conclude(recipe: RecipeText, clues: _Clues, timing: Timing, tally: "_Tally") -> Facts:
    """Settle the attributes in their order, and return the facts."""
    _, tags, description, contents, match = clues
    labels = tally.choose_labels(recipe)
    tally.settle("style", "equipment")
    minutes, minutes_confidence = _total_time(recipe, timing, match, tally)
    hands_on = min(round_minutes(timing.hands_on), minutes)
    tally.settle(*ATTRIBUTES[ATTRIBUTES.index("minutes") + 1 :])

    traits, infant = tally.evidence["trait"], 0
    if tally.evidence["suits"]["infants"] >= 1:
        text = "\n".join([contents.normalised.title, tags, description])
        infant = infant_months(text, is_pureed=traits["pureed"] >= 1, is_seasoned=traits["seasoned"] >= 1)
    return Facts(
        labels=labels,
        confidence=tally.confidence,
        minutes=minutes,
        minutes_confidence=minutes_confidence,
        likely_minutes=round_minutes(timing.known) if timing.known > UNDERSTATED * minutes else minutes,
        ample_minutes=ample_minutes(minutes, timing, is_stated=bool(recipe.minutes)),
        hands_on_minutes=hands_on,
        difficulty=recipe.difficulty
        or (difficulty_of(hands_on, traits["demanding"]) if contents.normalised.steps else 0),
        heat=bisect(HEAT_LIMITS, traits["spicy"]),
        fame=ACQUIRED_TASTE if traits["acquired-taste"] >= 1 else known_dishes.fame_of(match),
        infant_months=infant,
        known_dish=match.dish if match and match.is_head else None,
        votes=tally.votes,
    )


class _Tally:
    """A tally holds the evidence for one recipe's facts, and the confidences of the attributes decided so far."""

    def __init__(self, finder: CueFinder, votes: Sequence[Vote]) -> None:
        self.finder = finder
        self.votes: list[Vote] = []
        self.evidence: dict[str, defaultdict[str, float]] = {name: defaultdict(float) for name in ATTRIBUTES}
        self.confidence: dict[str, float] = {}
        self.add(votes)

    def add(self, votes: Sequence[Vote]) -> None:
        evidence = self.evidence
        self.votes += votes
        for cues, share in votes:
            for cue in cues:
                evidence[cue.attribute][cue.value] += cue.weight * share

    def choose_labels(self, recipe: RecipeText) -> dict[str, str]:
        return {label: self._choose(label, getattr(recipe, label)) for label in LABELS}

    def _choose(self, label: str, stated: str) -> str:
        """Settle a label and return its value, or "" where none is sure."""
        ranked = sorted([(total, value) for value, total in self.evidence[label].items() if total > 0], reverse=True)
        if stated:
            self._record(label, stated, STATED)
            if stated in self.finder.values[label] or not ranked:
                return stated
        for total, value in ranked[1:]:
            self._record(label, value, SURE * total / (ranked[0][0] + 1))
        if not ranked:
            return ""
        (best, value), rival = ranked[0], ranked[1][0] if len(ranked) > 1 else 0
        alone = best / (best + 1)
        self._record(label, value, min(alone, SURE + (alone - SURE) * (1 - rival / best)))
        return stated or (value if alone >= SURE else "")

    def settle(self, *attributes: str) -> None:
        """Settle attributes of which a dish may have several values."""
        for attribute in attributes:
            for value, total in list(self.evidence[attribute].items()):
                if total > 0:
                    self._record(attribute, value, total / (total + 1))

    def _record(self, attribute: str, value: str, confidence: float) -> None:
        if confidence >= FAINTEST and (name := fact_name(attribute, value)) not in self.confidence:
            self.confidence[name] = confidence
            if confidence >= SURE and (cues := self.finder.by_fact.get(name)):
                self.add([(cues, 1)])


def _total_time(recipe: RecipeText, timing: Timing, match: DishMatch | None, tally: _Tally) -> tuple[int, float]:
    """Return the total minutes and their confidence, and count the time as evidence."""
    of_dish = match.dish.minutes if match and match.is_head else 0
    usual = of_dish or max([0, *tally.evidence["minutes"].values()])
    if recipe.minutes:
        minutes, confidence = recipe.minutes, STATED
    elif promised := promised_minutes(recipe.title):
        minutes, confidence = max(promised, round(timing.known)), FROM_STEPS
    elif any(recipe.steps):
        share = USUAL_SHARE * (1 - timing.known / timing.total) if of_dish or usual > timing.total else 0
        minutes, confidence = round_minutes(timing.total ** (1 - share) * usual**share), FROM_STEPS
    else:
        minutes, confidence = round_minutes(usual or USUAL_MINUTES), FROM_KNOWN_DISH if of_dish else FROM_KIND
    tally.votes += timing.votes
    tally.add([(_time_cues(minutes), 1 if confidence >= SURE else WEAK_TIME_SHARE)])
    return minutes, confidence


@lru_cache(maxsize=256)
def _time_cues(minutes: int) -> Sequence[Cue]:
    ratios = {"quick": QUICK_MINUTES / minutes, "slow": minutes / SLOW_MINUTES}
    return [
        Cue("trait", trait, str(minutes), min(ratio**2, MOST_TIME_EVIDENCE), "minutes")
        for trait, ratio in ratios.items()
    ]
