"""Define the facts that the site knows of a dish, each with a confidence and its evidence.

A fact is written `attribute:value`, as in `cuisine:川菜` or `season:winter`. The values are open: they are whatever
the cues and the table of well-known dishes speak for.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple, Self

from food.lexicon import Cue

# A dish has one value of each label, and any number of values of the other attributes. Attributes are settled in this
# order, so a cue that rests on a fact can only speak for a later attribute.
LABELS = ("category", "technique", "flavour", "cuisine")
ATTRIBUTES = (*LABELS, "style", "equipment", "minutes", "trait", "season", "suits", "occasion")

STATED = 1.0  # the confidence of a fact that the recipe's author gave
SURE = 0.5  # below this confidence a guess may help to rank, but never filters and is never given as a reason
FAINTEST = 0.05  # a guess below this confidence is dropped

HOME_COOKING = "家常菜"
ACQUIRED_TASTE = 1  # the fame of a dish that nobody should be offered unasked


@lru_cache(maxsize=1024)  # One string for each fact is hashed once, however many recipes have it.
def fact_name(attribute: str, value: str) -> str:
    """Return the name under which a fact is scored and indexed."""
    return f"{attribute}:{value}"


class KnownDish(NamedTuple):
    """This is a row of the table of well-known dishes."""

    name: str
    names: tuple[str, ...] = ()
    english: tuple[str, ...] = ()
    cuisines: tuple[str, ...] = ()  # the best first
    course: str = ""  # a value of the label "category"
    fame: int = 3  # from ACQUIRED_TASTE to 5, which everyone knows
    flavour: str = ""
    heat: int = 0
    technique: str = ""
    minutes: int = 0  # the usual total at home, without overnight waits
    seasons: tuple[str, ...] = ()
    occasions: tuple[str, ...] = ()
    suits: tuple[str, ...] = ()


class RecipeText(NamedTuple):
    """These are the parts of a recipe that facts are drawn from.

    A label or number is empty unless its author stated it.
    """

    title: str
    ingredients: Sequence[str] = ()
    steps: Sequence[str] = ()
    description: str = ""
    tags: Sequence[str] = ()
    category: str = ""
    technique: str = ""
    flavour: str = ""
    cuisine: str = ""
    minutes: int | None = None
    difficulty: int | None = None

    @classmethod
    def of(cls, recipe: Any) -> Self:
        """Take these fields from a recipe or a record, without the labels that it marks as an earlier guess."""
        return cls(**{name: getattr(recipe, name) for name in cls._fields if name not in recipe.inferred})


# A vote holds the cues of one word or food in a recipe, and the share of their weights that counts.
Vote = tuple[Sequence[Cue], float]


@dataclass(frozen=True, slots=True)
class Facts:
    """This holds everything that is known of one recipe as a dish, whether stated or inferred."""

    labels: dict[str, str]  # the value of each of LABELS, or "" where none is stated or sure
    confidence: dict[str, float]  # from FAINTEST to STATED, by the fact's name
    minutes: int  # the total time, waits included; never 0
    minutes_confidence: float
    likely_minutes: int  # the same, unless the times in the steps add up to more than the author's total
    ample_minutes: int  # a stated total that the steps bear out, or else an upper bound above `minutes`
    hands_on_minutes: int
    difficulty: int  # from 1 to 5; 0 where the recipe has no steps to judge by
    heat: int  # 0 is not hot, 1 mild, 2 hot and 3 very hot
    fame: int  # from ACQUIRED_TASTE to 5; 0 where the title names no well-known dish
    infant_months: int  # the age from which it suits an infant; 0 where it is no food for infants
    known_dish: KnownDish | None
    votes: Sequence[Vote]

    @property
    def sure(self) -> list[str]:
        """Return the names of the facts that may filter and be given as reasons."""
        return [name for name, confidence in self.confidence.items() if confidence >= SURE]

    def evidence(self, fact: str) -> list[tuple[Cue, float]]:
        """Return each cue that spoke for or against a fact with the weight that it added, the heaviest first."""
        weighed = ((cue, cue.weight * share) for cues, share in self.votes for cue in cues)
        found = [(cue, weight) for cue, weight in weighed if weight and fact_name(cue.attribute, cue.value) == fact]
        return sorted(found, key=lambda pair: -abs(pair[1]))
