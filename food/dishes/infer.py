"""Work out the facts of a recipe from the dictionary's cues and its table of well-known dishes.

Each cue that a recipe meets adds its weight, which may be negative, to the evidence for one fact. Evidence e gives the
confidence e / (e + 1), so a fact is sure from an evidence of 1. The values of a label compete: only the one with the
most evidence can be sure, and a close rival lowers its confidence. What the author stated always wins.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from food.contents import Contents, read_contents
from food.dishes import known_dishes
from food.dishes.cues import cue_finder
from food.dishes.effort import Timing, ample_minutes, difficulty_of, promised_minutes, round_minutes, time_steps
from food.dishes.facts import ACQUIRED_TASTE, ATTRIBUTES, FAINTEST, LABELS, STATED, SURE, Facts, RecipeText, Vote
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
    finder, tally = cue_finder(lexicon), _Tally(lexicon)
    title, steps = prepare_title(recipe.title), contents.normalised.steps
    description = normalise(recipe.description)
    # A stated label also counts as a tag, so that the cues can tell that 浙江菜 means 浙菜.
    tags = normalise("".join(tag + END for tag in (*recipe.tags, recipe.category, recipe.cuisine) if tag))
    match = find_known_dish(title, lexicon)
    tally.add(known_dishes.votes_of(match) if match else ())
    tally.add(finder.in_title(title, tags))
    tally.add(finder.in_prose(description, steps))
    tally.add(finder.in_foods(contents, lead_foods(contents)))
    tally.add(learned.votes(title, (food.name for food in contents.listed)) if learned else ())

    labels = {label: tally.choose(label, getattr(recipe, label)) for label in LABELS}
    tally.settle("style", "equipment")
    timing = time_steps(steps, len(contents.ingredients), finder.actions)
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
        difficulty=recipe.difficulty or (difficulty_of(hands_on, traits["demanding"]) if steps else 0),
        heat=bisect(HEAT_LIMITS, traits["spicy"]),
        fame=ACQUIRED_TASTE if traits["acquired-taste"] >= 1 else known_dishes.fame_of(match),
        infant_months=infant,
        known_dish=match.dish if match and match.is_head else None,
        votes=tally.votes,
    )


class _Tally:
    """A tally holds the evidence for one recipe's facts, and the confidences of the attributes decided so far."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.finder = cue_finder(lexicon)
        self.votes: list[Vote] = []
        self.evidence: dict[str, defaultdict[str, float]] = {name: defaultdict(float) for name in ATTRIBUTES}
        self.confidence: dict[str, float] = {}

    def add(self, votes: Iterable[Vote]) -> None:
        evidence = self.evidence
        votes = list(votes)
        self.votes += votes
        for cues, share in votes:
            for cue in cues:
                evidence[cue.attribute][cue.value] += cue.weight * share

    def choose(self, label: str, stated: str) -> str:
        """Settle a label and return its value, or "" where none is sure."""
        ranked = sorted(((total, value) for value, total in self.evidence[label].items() if total > 0), reverse=True)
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
        if confidence >= FAINTEST and (name := f"{attribute}:{value}") not in self.confidence:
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
