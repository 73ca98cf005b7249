"""A profile holds what is known of one person, matched to the rows of a catalogue. The pipeline takes it as input."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np
from django.utils import timezone

from accounts.models import Member
from common.dates import day_number
from food.dishes.facts import fact_name
from food.restrictions import Restrictions
from food.text.normalise import normalise
from recipes.dictionary.names import typed_food_name
from recipes.labels import label_name
from recommender.engine.content_profile import preference_weights
from recommender.engine.history import Answers, Floats, Mask, Rows
from recommender.index.catalogue import Catalogue
from recommender.index.derived import per_segment
from recommender.index.main_foods import featuring
from recommender.personal.circumstances import Circumstances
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
    circumstances: Circumstances = field(default_factory=Circumstances)

    @classmethod
    def of(cls, member: Member | None, catalogue: Catalogue) -> Self:
        """Return the profile of a member or, given None, of a guest."""
        interactions, today = Interactions.of(member), day_number(timezone.localdate())
        if member is None:
            return cls(catalogue, GUEST_ID, {}, interactions, today)
        return cls(
            catalogue, member.pk, answers_of(member), interactions, today, member.dislikes, Circumstances.of(member)
        )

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
            "food": {typed_food_name(name): made_of(catalogue, name) for name in answers.get("loved_foods", ())},
        }

    @property
    def is_empty(self) -> bool:
        """Return whether the person has given neither feedback nor any answer."""
        return not len(self.rows) and not any(self.stated.values()) and self.circumstances == Circumstances()

    @cached_property
    def _all_rows(self) -> Rows:
        return self.catalogue.rows_of(self.all_interactions.recipes)


@per_segment
def made_of(catalogue: Catalogue, name: str) -> Mask:
    """Return a mask of the rows that feature a food or a kind of it. An unknown name must stand in the title."""
    if not (food := catalogue.lexicon.food(name)) or not food.edible:
        return catalogue.texts("title").holding(normalise(name).strip())
    return featuring(catalogue, food.key)


@per_segment
def listing(catalogue: Catalogue, name: str) -> Mask:
    """Return a mask of the rows that list a food or a kind of it, in any amount."""
    return catalogue.terms("listed").any_of(catalogue.lexicon.kinds(name))


@per_segment
def _labelled(catalogue: Catalogue, label: str, value: str) -> Mask:
    """Return a mask of the rows that surely have a label's value, also within a longer value (麻辣味) or as a tag."""
    terms = catalogue.terms(label)
    spelled = terms.any_of(term for term in terms.frequencies if value in term)
    return spelled | catalogue.facts.sure(fact_name(label, value)) | catalogue.terms("tags").any_of([value])
