"""Tell in what state an ingredient line wants its food, since dried, fresh and pickled are different things to buy."""

import re
from enum import StrEnum

from common.fixtures import any_of
from food.lexicon import Food, Lexicon, Mention
from food.lines.modifiers import WORDS


class State(StrEnum):
    """A food's state is USUAL unless the line departs from how that food is commonly sold."""

    USUAL = ""
    DRIED = "dried"
    FRESH = "fresh"
    SOAKED = "soaked"
    PICKLED = "pickled"

    @property
    def word(self) -> str:
        """Return the Chinese word that stands for this state before a food's name."""
        return WORDS[self][0] if self else ""


_STATES = {word: state for state in State if state for word in WORDS[state]}
_WORD = any_of(_STATES)
# The 干 of 沥干 and 挤干 means drained, so a one-character word counts only where it opens the name or follows a size.
_BEFORE = re.compile(rf"(?:(?<![^ 大小的])|(?=..+(?<!的)))({_WORD})(?:的| )?[大小]?$")
_OPENING = re.compile(_WORD)
_DRIED_SUFFIX = WORDS[State.DRIED][0]


def state_in_name(name: str, mention: Mention, lexicon: Lexicon) -> State:
    """Return the state that a normalised name gives to the food of `mention`: 水发木耳, 芒果干, "dried basil"."""
    food, start, end = mention
    written = name[start:end]
    if before := _BEFORE.search(name, max(start - 12, 0), start):
        return _departure(_STATES[before[1]], food)
    if (opening := _OPENING.match(written)) and _is_name_of(written[opening.end() :], food, lexicon):
        return _departure(_STATES[opening[0]], food)
    is_dried = name[end:] == _DRIED_SUFFIX or _is_name_of(written.removesuffix(_DRIED_SUFFIX), food, lexicon, written)
    return _departure(State.DRIED, food) if is_dried else State.USUAL


def state_in_note(note: str, food: Food) -> State:
    """Return the state that a normalised note gives to a food by being nothing but a word for it: 香菇（干）."""
    state = _STATES.get(word := note.removesuffix("的"), State.USUAL)
    is_instruction = state is State.SOAKED and word != state.word  # 木耳（泡发） is bought dry
    return State.USUAL if is_instruction or not state else _departure(state, food)


def as_sold(food: Food, state: State, lexicon: Lexicon) -> tuple[Food, State]:
    """Return the dictionary's own kind for a food in a state, such as 干香菇, or else the two as they are."""
    kind = lexicon.names.get(state.word + food.name) if state else None
    return (kind, State.USUAL) if kind and food.key in lexicon.ancestors(kind.key) else (food, state)


def _is_name_of(rest: str, food: Food, lexicon: Lexicon, written: str = "") -> bool:
    """Return whether the rest of a name still means the same food, as for 山楂干 but not for 干豆腐 or 干酪."""
    return len(rest) > 1 and rest != written and lexicon.names.get(rest) is food


def _departure(state: State, food: Food) -> State:
    """Return the state, or USUAL if the food is sold so anyway: what perishes is sold fresh, and the rest dried."""
    is_usual = {
        State.FRESH: food.perishable or food.role == "staple" or food.assumed,
        State.DRIED: not food.perishable,
        State.SOAKED: food.role != "main" or food.aisle == "vegetables",  # the cook soaks rice, starch and potatoes
        State.PICKLED: food.aisle not in ("vegetables", "fruit"),  # 腌 before meat or fish means marinated
    }
    return State.USUAL if is_usual.get(state) or state.word in food.name else state
