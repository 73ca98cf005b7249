"""Read feedback and cooking from the database as one interaction for each member and recipe."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from itertools import chain
from typing import Any, Self

import numpy as np

from accounts.models import Cooking, Feedback, Member
from common.dates import SECONDS_A_DAY, day_number
from recommender.engine.history import LIKED_FROM, Answers, Attributes, Floats, History, Ids, Mask, Rows
from recommender.index.catalogue import Catalogue
from recommender.personal.item_features import item_vectors, step_vectors

ANSWERS = ("age_band", "gender", "region", "occupation", "flavours", "cuisines", "loved_foods", "diet")

# A like counts 1. These add to it.
LOVED_STRENGTH = 0.5  # This is added for five stars or a favourite.
REPEAT_STRENGTH = 0.5  # This is added for each doubling of the times cooked.
MOST_STRENGTH = 2.5

_FEEDBACK = Feedback.objects.values_list(
    "member_id", "recipe_id", "rating", "favourite", "refused", "picked", "updated"
)
_COOKING = Cooking.objects.values_list("member_id", "recipe_id", "date")
_EVENT = np.dtype(
    [
        ("member", "i8"),
        ("recipe", "i8"),
        ("rating", "f4"),
        ("favourite", "?"),
        ("refused", "?"),
        ("cooked", "?"),
        ("day", "f8"),
    ]
)


@dataclass(frozen=True)
class Interactions:
    """These parallel arrays have an entry for each member and recipe.

    Days count from 1970-01-01, and are NaN if unknown.
    """

    members: Rows
    recipes: Rows
    ratings: Floats
    strengths: Floats
    times_cooked: Rows
    last_cooked: Floats
    days: Floats  # This is the day of the latest cooking or feedback.

    @classmethod
    def of(cls, member: Member | None) -> Self:
        if member is None:
            return cls._gather((), ())
        return cls._gather(_FEEDBACK.filter(member_id=member.pk), _COOKING.filter(member_id=member.pk))

    @classmethod
    def of_everyone(cls) -> Self:
        return cls._gather(_FEEDBACK.iterator(), _COOKING.iterator())

    @classmethod
    def from_history(cls, history: History) -> Self:
        """Return the entries of a history, which does not record how often or when a dish was cooked."""
        members, recipes = history.members.ids[history.member_rows], history.recipes.ids[history.recipe_rows]
        never, unknown = np.zeros(len(history), int), np.full(len(history), np.nan)
        return cls(members, recipes, history.ratings, history.strengths, never, unknown, history.days)

    def take(self, entries: Mask | Rows) -> Self:
        return type(self)(*(getattr(self, field.name)[entries] for field in fields(self)))

    def history(self, **context: Any) -> History:
        return History.of(self.members, self.recipes, self.ratings, self.days, self.strengths, **context)

    @classmethod
    def _gather(cls, feedback: Iterable[tuple], cookings: Iterable[tuple]) -> Self:
        given = (
            (member, recipe, rating or np.nan, favourite, refused, False, updated.timestamp() / SECONDS_A_DAY)
            for member, recipe, rating, favourite, refused, picked, updated in feedback
            if rating or favourite or refused or picked
        )
        cooked = (
            (member, recipe, np.nan, False, False, True, day_number(day) if day else np.nan)
            for member, recipe, day in cookings
            if recipe is not None  # A cooking outlives its recipe.
        )
        events = np.fromiter(chain(given, cooked), _EVENT)
        events = events[np.lexsort((events["recipe"], events["member"]))]
        starts = np.flatnonzero(np.diff(events["member"], prepend=-1) | np.diff(events["recipe"], prepend=-1))
        # The sort is stable, so a pair's feedback, if it has any, is its first event.
        first, times = events[starts], np.add.reduceat(events["cooked"], starts, dtype=int)
        last_cooked = np.fmax.reduceat(np.where(events["cooked"], events["day"], np.nan), starts)
        days = np.fmax(first["day"], last_cooked + 0.999)  # Dinner comes late in its day.
        return cls(
            first["member"], first["recipe"], first["rating"], _strengths(first, times), times, last_cooked, days
        )


def _strengths(feedback: np.ndarray, times_cooked: Rows) -> Floats:
    """Return how strongly each recipe is liked. A refusal outweighs all else, and a favourite a poor rating."""
    loved = feedback["favourite"] | (feedback["rating"] == 5)
    liked = ~feedback["refused"] & (loved | ~(feedback["rating"] < LIKED_FROM))
    strengths = 1 + LOVED_STRENGTH * loved + REPEAT_STRENGTH * np.log2(times_cooked.clip(min=1))
    return liked * strengths.clip(max=MOST_STRENGTH)


def answers_of(member: Member) -> Answers:
    return {name: getattr(member, name) for name in ANSWERS}


def site_history(catalogue: Catalogue) -> History:
    """Return the history of the members who gave any feedback, over the live recipes of the catalogue."""
    interactions, rows = Interactions.of_everyone(), np.flatnonzero(catalogue.live)
    members = np.unique(interactions.members)
    answers: dict[int, Any] = {given.pop("pk"): given for given in Member.objects.values("pk", *ANSWERS)}
    return interactions.history(
        members=Ids(members),
        recipes=Ids(catalogue.ids[rows]),
        text=item_vectors(catalogue)[rows],
        steps=step_vectors(catalogue)[rows],
        attributes=Attributes.of([answers.get(member, {}) for member in members.tolist()]),
    )
