"""A profile holds what is known of one person, matched to the rows of a catalogue. The pipeline takes it as input."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np
from django.utils import timezone

from accounts.models import Member
from common.dates import day_number
from food.restrictions import Restrictions
from food.text.normalise import normalise
from recipes.labels import label_name
from recommender.engine.content_profile import preference_weights
from recommender.engine.history import Answers, Floats, Mask, Rows
from recommender.index.catalogue import Catalogue
from recommender.index.derived import per_segment
from recommender.personal.history import Interactions, answers_of

GUEST_ID = 0


@dataclass(frozen=True, eq=False)
class Profile:
    """Nothing here is stored between requests, so each piece of feedback counts on the very next page."""

    catalogue: Catalogue
    member_id: int
    answers: Answers
    all_interactions: Interactions  # These may include recipes that are not in the catalogue.
    today: int  # This is in days since 1970-01-01.
    dislikes: Restrictions = field(default_factory=Restrictions)

    @classmethod
    def of(cls, member: Member | None, catalogue: Catalogue) -> Self:
        """Return the profile of a member or, given None, of a guest."""
        interactions, today = Interactions.of(member), day_number(timezone.localdate())
        if member is None:
            return cls(catalogue, GUEST_ID, {}, interactions, today)
        return cls(catalogue, member.pk, answers_of(member), interactions, today, member.dislikes)

    @cached_property
    def interactions(self) -> Interactions:
        """Return the interactions with recipes of the catalogue."""
        return self.all_interactions.take(self._all_rows >= 0)

    @cached_property
    def rows(self) -> Rows:
        """Return the catalogue row of each interaction."""
        return self._all_rows[self._all_rows >= 0]

    @cached_property
    def preference_weights(self) -> Floats:
        """Return for each interaction a weight that is positive if liked, and negative if rated low or refused."""
        return preference_weights(self.interactions.strengths, self.interactions.ratings)

    @cached_property
    def liked(self) -> Rows:
        """Return the places in `interactions` of the likes, latest first. Cooking a dish counts as a like."""
        places = np.flatnonzero(self.preference_weights > 0)
        return places[np.argsort(-self.interactions.days[places], kind="stable")]

    @property
    def liked_rows(self) -> Rows:
        return self.rows[self.liked]

    @cached_property
    def stated(self) -> dict[str, dict[str, Mask]]:
        """Return, for each kind of taste answer, the rows that meet each answer under the name that pages show."""
        catalogue, answers = self.catalogue, self.answers
        return {
            "flavour": {label_name(v): _labelled(catalogue, "flavour", v) for v in answers.get("flavours", ())},
            "cuisine": {label_name(v): _labelled(catalogue, "cuisine", v) for v in answers.get("cuisines", ())},
            "food": {name: with_food(catalogue, name, "listed") for name in answers.get("loved_foods", ())},
        }

    @property
    def is_empty(self) -> bool:
        """Return whether the person has given neither feedback nor a taste answer."""
        return not len(self.rows) and not any(self.stated.values())

    @cached_property
    def _all_rows(self) -> Rows:
        return self.catalogue.rows_of(self.all_interactions.recipes)


@per_segment
def with_food(catalogue: Catalogue, name: str, field: str) -> Mask:
    """Return a mask of the rows with a food or a kind of it in "listed" or "named". Unknown names match as text."""
    lexicon = catalogue.lexicon
    if not (food := lexicon.food(name)) or not food.edible:
        return catalogue.texts("title" if field == "named" else "whole").holding(normalise(name).strip())
    return catalogue.terms(field).any_of((food.key, *lexicon.descendants(food.key)))


def _labelled(catalogue: Catalogue, label: str, value: str) -> Mask:
    """Return a mask of the rows that have a label's value, also within a longer value (麻辣味) or as a tag."""
    terms = catalogue.terms(label)
    spellings = [term for term in terms.frequencies if value in term]
    return terms.any_of(spellings) | catalogue.terms("tags").any_of([value])
