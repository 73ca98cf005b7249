"""Read a recipe's steps as stages, each of which keeps the cook busy, occupies a burner, or only takes time."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from common.fixtures import any_of, read_toml
from food.dishes.cues import Words
from food.dishes.effort import LETTERS_A_CHARACTER, LONG_WAIT
from food.lexicon import Cue, Lexicon
from food.lines.durations import find_durations
from food.lines.ingredients import read_line
from food.text.normalise import normalise

# These are minutes, and were set by reading the timelines of the starter recipes and HowToCook.
OVERNIGHT = 480
SHORTEST_BREAK = 10  # The cook stays with a dish through a shorter wait.
SHORTEST_STAGE = 2  # Less work than this, such as scattering spring onion, is no stage of its own.
LONGEST_ON_FLAME = 15  # A longer time on the heat needs no cook, unless the step says to fry or to stir.
LONGEST_FRYING = 30  # Nobody stands over a pan for longer, so such a time belongs to another action.
LONGEST_HEATING = 12 * 60
FOR_AN_INGREDIENT = 0.5
FOR_A_CHARACTER = 0.025
MOST_FOR_A_STEP = 2  # No more minutes of work are guessed from a step's length, since a longer step is only wordy.


class Activity(StrEnum):
    """An activity is what happens to a dish during one stage."""

    PREPARE = "prepare"
    COOK = "cook"  # The cook stands at the stove.
    FINISH = "finish"
    SIMMER = "simmer"
    STEAM = "steam"
    BAKE = "bake"
    APPLIANCE = "appliance"
    SOAK = "soak"
    THAW = "thaw"
    MARINATE = "marinate"
    PROVE = "prove"
    REST = "rest"
    COOL = "cool"
    CHILL = "chill"


WORK = {Activity.PREPARE, Activity.COOK, Activity.FINISH}
ON_STOVE = {Activity.COOK, Activity.SIMMER, Activity.STEAM}
HEATED = ON_STOVE | {Activity.BAKE, Activity.APPLIANCE}
WAITS = set(Activity) - WORK - HEATED
BEFORE_ALL = {Activity.SOAK, Activity.THAW}  # These concern one ingredient, and need not wait for the chopping.

_TABLES = read_toml("timeline.toml")
_ACTIVITIES = {action: Activity(name) for name, actions in _TABLES["activities"].items() for action in actions}
_WORDS = {name: re.compile(any_of(words.split())) for name, words in _TABLES["words"].items()}
_SENTENCE = re.compile(r"(?:[^。;!\n.]|\.(?! ))+")
_HEADING = re.compile("【[^【】]*】")
_CLAUSE = re.compile(r"\(?[^,()]+\)?")


@dataclass(frozen=True)
class Stage:
    """A stage is a stretch of one activity. Steps are numbered from 1, and 0 stands for the list of ingredients."""

    activity: Activity
    minutes: float
    first_step: int = 0
    last_step: int = 0
    quote: str = ""  # This is the sentence that asks for a stage which needs no cook.


class _Clause(NamedTuple):
    activity: Activity | None  # This is None for work at the board, and for a time that no action explains.
    stated: float  # minutes
    usual: float  # These minutes apply if the recipe times the activity nowhere.
    is_attended: bool  # The clause says to fry or to stir for its time.
    is_optional: bool = False
    sentence: str = ""


def read_stages(lines: Sequence[str], steps: Sequence[str], lexicon: Lexicon) -> list[Stage]:
    """Return the stages of a recipe in the order in which they are done."""
    by_step = [_without_alternatives(list(_clauses(step, lexicon))) for step in steps]
    stages, assumed = [Stage(Activity.PREPARE, FOR_AN_INGREDIENT * len(lines))], set()
    timed = _timed_activities([clause for clauses in by_step for clause in clauses], SHORTEST_BREAK)
    for number, (step, clauses) in enumerate(zip(steps, by_step, strict=True), 1):
        timed_nearby = _timed_activities([each for near in by_step[number - 1 : number + 1] for each in near], 1)
        for clause in clauses:
            is_counted = (clause.activity, clause.usual) in assumed or clause.activity in timed_nearby
            is_counted |= clause.activity in timed and clause.usual >= SHORTEST_BREAK
            assumed.add((clause.activity, clause.usual))
            minutes = clause.stated or (0 if is_counted else clause.usual)
            activity = _activity_of(clause, minutes, stages)
            if activity in WORK:
                _append(stages, Stage(activity, minutes + _reading_minutes(step) / len(clauses), number, number))
            else:
                minutes = min(minutes, LONGEST_HEATING) if activity in HEATED else minutes
                _append(stages, Stage(activity, minutes, number, number, clause.sentence))
    known = {stage.activity for stage in stages}
    listed = [stage for line in lines for stage in _asked_by_line(line, lexicon) if stage.activity not in known]
    return _tidied(listed + stages)


def _timed_activities(clauses: Iterable[_Clause], least_minutes: int) -> set[Activity | None]:
    """Return the activities for which the clauses state a time. One long time on the heat covers all heating."""
    timed: set[Activity | None] = set()
    for clause in clauses:
        if clause.stated >= least_minutes:
            timed.add(clause.activity)
        if clause.stated >= SHORTEST_BREAK and clause.activity not in WAITS:
            timed |= HEATED
    return timed


def _activity_of(clause: _Clause, minutes: float, earlier: list[Stage]) -> Activity:
    """Return the activity of a clause that takes so many minutes. Without an action it continues the earlier one."""
    before = earlier[-1].activity
    if clause.activity is None and clause.usual and not clause.stated:  # This is kneading, shaping or the like.
        return Activity.PREPARE
    if minutes < SHORTEST_BREAK:
        return Activity.COOK if before in ON_STOVE or clause.activity in ON_STOVE else Activity.PREPARE
    if len(earlier) > 1 and before is Activity.PREPARE and _is_slight(earlier[-1]):
        before = earlier[-2].activity
    activity = clause.activity or (Activity.REST if before is Activity.PREPARE else before)
    longest = LONGEST_FRYING if clause.is_attended else LONGEST_ON_FLAME
    return Activity.SIMMER if activity is Activity.COOK and minutes > longest else activity


def _append(stages: list[Stage], stage: Stage) -> None:
    """Add a stage, or merge it with the last one. Times on the heat add up, whereas two waits tend to be one."""
    if len(stages) > 1 and stage.activity not in WORK and _is_slight(stages[-1]):
        stages.pop()
    last = stages[-1]
    shorter, longer = sorted((stage, last), key=lambda each: each.minutes)
    activities = {last.activity, stage.activity}
    if activities <= WAITS and (len(activities - {Activity.REST}) < 2 or shorter.minutes >= LONG_WAIT):
        merged = replace(longer, activity=shorter.activity) if longer.activity is Activity.REST else longer
    elif len(activities) == 1:
        merged = replace(longer, minutes=last.minutes + stage.minutes)
    else:
        stages.append(stage)
        return
    stages[-1] = replace(merged, first_step=last.first_step or stage.first_step, last_step=stage.last_step)


def _tidied(stages: list[Stage]) -> list[Stage]:
    """Return the stages with soaking and thawing first, without slight ones, and with the last work named as such."""
    first_heated = next((place for place, stage in enumerate(stages) if stage.activity in HEATED), len(stages))
    ahead = [stage for stage in stages[:first_heated] if stage.activity in BEFORE_ALL]
    rest = [stage for stage in stages[:first_heated] if stage.activity not in BEFORE_ALL] + stages[first_heated:]
    tidy = rest[:1]
    for place, stage in enumerate(rest[1:], 1):
        if not _is_slight(stage) or (stage.activity is Activity.COOK and rest[place - 1].activity not in HEATED):
            _append(tidy, stage)
    if len(tidy) > 1 and tidy[-1].activity is Activity.PREPARE:
        tidy[-1] = replace(tidy[-1], activity=Activity.FINISH)
    return sorted(ahead, key=lambda stage: -stage.minutes) + tidy


def _is_slight(stage: Stage) -> bool:
    return stage.activity in WORK and stage.minutes < SHORTEST_STAGE


def _reading_minutes(step: str) -> float:
    length = len(step) / LETTERS_A_CHARACTER if step.isascii() else len(step)
    return min(FOR_A_CHARACTER * length, MOST_FOR_A_STEP)


def _asked_by_line(line: str, lexicon: Lexicon) -> Iterator[Stage]:
    """Yield the soaking or thawing that an ingredient line asks for, as 干香菇 5朵（提前泡发） and 冷冻虾仁 do."""
    needed = [each for each in read_line(line, lexicon) if not each.optional]
    if not needed or _WORDS["frozen"].search(normalise(line)):
        if any(food.aisle in ("meat", "seafood") for each in needed for food in each.foods):
            yield Stage(Activity.THAW, OVERNIGHT, quote=line)
        return
    for clause in _clauses(line, lexicon):
        minutes = clause.stated or clause.usual
        if clause.activity and clause.activity in BEFORE_ALL and minutes >= SHORTEST_BREAK:
            yield Stage(clause.activity, minutes, quote=line)


def _without_alternatives(clauses: list[_Clause]) -> list[_Clause]:
    """Return a step's clauses without the optional ones. If only those name a time, the longest of them stays."""
    required = [clause for clause in clauses if not clause.is_optional]
    if any(clause.stated for clause in required):
        return required
    longest = max(clauses, key=lambda clause: clause.stated, default=None)
    return [clause for clause in clauses if not clause.is_optional or (clause is longest and clause.stated)]


def _clauses(step: str, lexicon: Lexicon) -> Iterator[_Clause]:
    text, activity = _HEADING.sub(lambda heading: "\n" * len(heading[0]), normalise(step)), None
    for sentence in _SENTENCE.finditer(text):
        is_choice = False
        for clause in _CLAUSE.findall(_WORDS["next_day"].sub(r"\g<0>,", sentence[0])):
            is_choice |= bool(_WORDS["optional"].search(clause))
            is_optional = is_choice or bool(_WORDS["advice"].search(clause))
            read = _read_clause(clause, lexicon)
            own, quote = read.activity, step[sentence.start() : sentence.end()].strip()
            # A time with no verb of its own continues the action before it: 盖上锅盖焖煮，转小火20分钟.
            names_only_flame = own is Activity.COOK and not read.is_attended
            if read.stated and not read.usual and (own is None or (names_only_flame and activity in HEATED)):
                own = activity
            yield read._replace(activity=own, is_optional=is_optional, sentence=quote)
            activity = own or activity
            is_choice &= not clause.endswith(")")


def _read_clause(clause: str, lexicon: Lexicon) -> _Clause:
    """Return what a normalised clause says by itself."""
    if negation := _WORDS["negations"].search(clause):
        clause = clause[: negation.start()]
    found = _action_words(lexicon).find(clause)
    cues = [cues[0] for cues, end in found if cues[0].value and not _WORDS["done"].match(clause, end)]
    actions = {cue.value for cue in cues}
    if "storing" in actions:
        return _Clause(None, 0, 0, is_attended=False)
    durations = find_durations(clause)
    stated = max(((each.seconds + (each.seconds_max or each.seconds)) / 120 for each in durations), default=0)
    if "overnight" in actions:
        waits = (_ACTIVITIES.get(cue.value) for cue in cues)
        wait = next((each for each in waits if each in WAITS), Activity.REST)
        return _Clause(wait, max(stated, OVERNIGHT), 0, is_attended=False)
    # An oven or an appliance says more than the verb beside it, and any verb more than a mention of the flame.
    ranked = sorted(cues, key=lambda cue: (cue.value in ("baking", "appliance"), cue.value != "heating"))
    if not ranked:
        return _Clause(None, stated, 0, is_attended=False)
    activity = _ACTIVITIES.get(ranked[-1].value)
    if activity is Activity.SOAK and "heating" in actions:
        activity = Activity.SIMMER
    # The time belongs to the last action, so 炒匀后转小火20分钟 is no frying.
    is_attended = activity is Activity.COOK and cues[-1].value in _TABLES["attended"]
    return _Clause(activity, stated, ranked[-1].weight, is_attended)


@lru_cache(maxsize=1)
def _action_words(lexicon: Lexicon) -> Words:
    """Return the dictionary's actions together with those of fixtures/timeline.toml."""
    cues = {cue.word: cue for cue in lexicon.cues if cue.attribute == "minutes" and cue.place == "steps"}
    # A cue of less than a minute names no action here, but still hides the shorter cues that it contains.
    cues = {word: cue._replace(value="") if 0 < cue.weight < 1 else cue for word, cue in cues.items()}
    for entry in _TABLES["actions"]:
        for word in entry["words"].split():
            cues[word] = Cue("minutes", entry["action"], word, entry.get("minutes", 0), "steps")
    return Words(cues.values())
