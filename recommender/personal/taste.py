"""One person's taste as a score for every recipe: their answers, their own feedback, and what others have taught."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Self

import numpy as np
from django.utils import timezone
from scipy.sparse import csr_array

from accounts.models import Member
from common.dates import day_number
from recipes.labels import label_name
from recommender.engine.content_profile import content_score, mean_text, preference_weights
from recommender.engine.history import UNKNOWN, Attributes, Floats, Ids, Mask, Rows
from recommender.engine.models.blend import CONTENT, POPULAR, PRIORS
from recommender.engine.variety import gumbel_noise
from recommender.index.catalogue import Catalogue
from recommender.personal.history import Interactions, answers_of
from recommender.personal.item_features import ItemFeatures, item_features_of
from recommender.personal.training import TrainedBlend, current_blend

# In log-odds. Chosen by reading the suggestions for made-up households, as no public history has taste answers.
STATED = {"flavour": 1.0, "cuisine": 0.8, "food": 0.6}
STARRING = 0.5  # further, for a loved food that the title names
PACE = 1  # answers have no fitted weight, so theirs grows with popularity's, by this much
NOISE = 0.08  # settles near ties, differently each day
STRANGER_NOISE = 0.25  # for someone who has told nothing
MOST_NOISE = 3  # or in a large catalogue the luckiest would beat the best
HALF_FADED = 20  # opinions, with which luck and a recipe's general appeal count half

RECENT_DAYS = 7  # over which the extra weight of new feedback fades
RECENT_EXTRA = 2
JUST_COOKED_DAYS = 14


@dataclass(frozen=True, eq=False)
class CollaborativeSignals:
    """What the trained blend knows, by the rows of one catalogue. A recipe added since has no part in it yet."""

    trained: TrainedBlend | None
    columns: Rows
    likes: Floats
    usual: Floats
    obscurity: Floats  # how much a recipe's appeal and luck count, as its likes say more

    def weight(self, signal: str) -> float:
        """Until a blend is trained, only likeness has any."""
        return (self.trained.blend.weights if self.trained else {CONTENT: PRIORS[CONTENT].default}).get(signal, 0)

    @property
    def is_fitted(self) -> bool:
        """Whether the site has history enough to have set the blend's weights."""
        return bool(self.trained and self.trained.blend.weighed_on)


@lru_cache(maxsize=1)
def _collaborative(catalogue: Catalogue, trained: TrainedBlend | None) -> CollaborativeSignals:
    columns = trained.recipes.rows_of(catalogue.ids) if trained else np.full(catalogue.size, UNKNOWN)
    likes = _by_row(trained.blend.likes if trained else np.zeros(0), columns)
    return CollaborativeSignals(
        trained, columns, likes, mean_text(item_features_of(catalogue).vectors, likes), _fading(likes)
    )


def _fading(evidence: Any) -> Any:
    return HALF_FADED / (HALF_FADED + evidence)


def _by_row(values: np.ndarray, columns: Rows) -> Floats:
    return np.append(values.astype(np.float32), np.float32(0)).take(columns)  # UNKNOWN, -1, takes the 0


@dataclass(frozen=True, eq=False)
class Taste:
    """Nothing here is stored, so each piece of feedback counts in the very next request."""

    member: Member | None
    features: ItemFeatures
    collaborative: CollaborativeSignals
    interactions: Interactions
    rows: Rows  # of the opinions' recipes
    today: int

    @classmethod
    def of(cls, member: Member | None, catalogue: Catalogue) -> Self:
        """None is a guest."""
        interactions = Interactions.of(member)
        rows = catalogue.rows_of(interactions.recipes)
        collaborative, today = _collaborative(catalogue, current_blend()), day_number(timezone.localdate())
        return cls(
            member, item_features_of(catalogue), collaborative, interactions.take(rows >= 0), rows[rows >= 0], today
        )

    @property
    def catalogue(self) -> Catalogue:
        return self.features.catalogue

    @cached_property
    def scores(self) -> Floats:
        """For every row, allowed or not, tried or not. Higher is better."""
        chance = STRANGER_NOISE if self.is_unknown else NOISE * self.collaborative.obscurity
        first_sight = self.collaborative.obscurity * self.features.appeal + chance * self.gumbel_noise.clip(
            max=MOST_NOISE
        )
        scores = _fading(len(self.rows)) * first_sight + self.content_score
        for share in (*self.collaborative_shares.values(), *self._stated_shares()):
            scores += share
        return scores

    @property
    def is_unknown(self) -> bool:
        return not len(self.rows) and not any(self.stated.values())

    @cached_property
    def gumbel_noise(self) -> Floats:
        """Drawn anew for each member and day."""
        return gumbel_noise(self.catalogue.ids, self.today + 100_003 * (self.member.pk if self.member else 0))

    @cached_property
    def stated(self) -> dict[str, dict[str, Mask]]:
        """By kind of answer, the rows that meet each answer, under the name that a page shows for it."""
        if not (member := self.member):
            return {}
        return {
            "flavour": {label_name(value): self.features.labelled("flavour", value) for value in member.flavours},
            "cuisine": {label_name(value): self.features.labelled("cuisine", value) for value in member.cuisines},
            "food": {name: self.features.with_food(name, "listed") for name in member.loved_foods},
        }

    @cached_property
    def collaborative_shares(self) -> dict[str, Floats]:
        if not (trained := self.collaborative.trained):
            return {}
        answers = Attributes.of([answers_of(self.member) if self.member else {}], trained.answers.ids)
        fresh = self.interactions.history(members=self._alone, recipes=trained.recipes, attributes=answers)
        shares = trained.blend.collaborative_shares(fresh)
        return {name: _by_row(share[0], self.collaborative.columns) for name, share in shares.items()}

    @cached_property
    def preference_weights(self) -> Floats:
        """For each opinion: above 0 if liked, below if rated low or refused."""
        return preference_weights(self.interactions.strengths, self.interactions.ratings)

    @cached_property
    def liked(self) -> Rows:
        """The places of the liked opinions, latest first."""
        places = np.flatnonzero(self.preference_weights > 0)
        return places[np.argsort(-self.interactions.days[places], kind="stable")]

    @cached_property
    def untried(self) -> Mask:
        """Another version of a dish that was tried is not new either."""
        return ~self.features.versions_of(self.rows)

    @cached_property
    def unwanted(self) -> Mask:
        """All versions of what was refused, rated low or just cooked."""
        just_cooked = self.interactions.last_cooked > self.today - JUST_COOKED_DAYS
        return self.features.versions_of(self.rows[(self.preference_weights < 0) | just_cooked])

    def _stated_shares(self) -> Iterator[Floats]:
        pace = 1 + PACE * self.collaborative.weight(POPULAR)
        starring = [self.features.with_food(name, "named") for name in self.stated.get("food", ())]
        answers = [(STATED[kind], list(masks.values())) for kind, masks in self.stated.items()]
        return (
            np.float32(weight * pace) * np.any(masks, axis=0)
            for weight, masks in [*answers, (STARRING, starring)]
            if masks
        )

    @cached_property
    def content_score(self) -> Floats:
        """The share of the scores that comes from the member's own feedback."""
        if not self.preference_weights.any():
            return np.zeros(self.catalogue.size, np.float32)
        ages = np.nan_to_num(self.today - self.interactions.days, nan=np.inf).clip(min=0)
        recency = 1 + RECENT_EXTRA * np.exp(-ages / RECENT_DAYS)
        amounts = (self.preference_weights * recency / recency.mean()).astype(np.float32)
        preferences = csr_array(
            (amounts, self.rows.astype(np.int32), np.array([0, len(amounts)], np.int32)), (1, self.catalogue.size)
        )
        return (
            self.collaborative.weight(CONTENT)
            * content_score(self.features.vectors, self.collaborative.usual, preferences)[0]
        )

    @property
    def _alone(self) -> Ids:
        return Ids([self.member.pk if self.member else 0])
