"""Score every recipe for one person. This is the second stage of the pipeline.

The score is a sum, in log-odds, of the person's answers, their own feedback, what others' feedback has taught, and a
prior of appeal and noise that fades as person and recipe become known.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from common.fixtures import word_lists
from recommender.engine.content_profile import content_profiles
from recommender.engine.history import Floats
from recommender.engine.models.blend import CONTENT, POPULAR
from recommender.engine.variety import gumbel_noise
from recommender.index.appeal import appeal
from recommender.personal.aversions import aversion_scores
from recommender.personal.collaborative import CollaborativeSignals
from recommender.personal.item_features import item_vectors
from recommender.personal.profile import Profile, listing

# These were chosen by reading the suggestions for made-up households, because no public history has taste answers.
STATED = {"flavour": 1.0, "cuisine": 1.0, "food": 1.0}
LISTED = 0.3  # This is added for a loved food among the ingredients, whether or not the dish features it.
TOO_HOT = -2.0  # This applies to a dish with chilli for someone who asked for mild food, and has liked none with it.
STATED_GROWTH = 1  # Answers have no fitted weight, so theirs grows by this much for each unit of popularity's.
NOISE = 0.08  # This scales the noise that settles near ties, differently each day.
STRANGER_NOISE = 0.25  # This scales it for someone who has told nothing.
MOST_NOISE = 3  # Without this cap, the largest draw in a large catalogue would beat the best recipe.
HALF_FADED = 20  # With this many interactions, the prior counts half.

RECENT_DAYS = 7  # The extra weight of new feedback decays exponentially with this time constant.
RECENT_EXTRA = 2


@dataclass(frozen=True, eq=False)
class Scorer:
    profile: Profile
    collaborative: CollaborativeSignals

    @cached_property
    def scores(self) -> Floats:
        """Return a score for every row, allowed or not and tried or not. Higher is better."""
        profile, weight = self.profile, self.prior_weight
        noise = STRANGER_NOISE if profile.is_empty else NOISE * weight
        scores = weight * appeal(profile.catalogue) + noise * self.noise.clip(max=MOST_NOISE)
        scores += self.content_share + aversion_scores(profile)
        for share in (*self.collaborative_shares.values(), *self._stated_shares()):
            scores += share
        return scores

    @cached_property
    def prior_weight(self) -> Floats:
        """Return for every row a weight from 1 toward 0, which falls as the person and the recipe become known."""
        return _fading(len(self.profile.rows)) * _fading(self.collaborative.likes)

    @cached_property
    def noise(self) -> Floats:
        """Return Gumbel noise, drawn anew for each member and day. A dish's versions share it, so the best one wins."""
        return gumbel_noise(self.profile.catalogue.dishes, self.profile.today + 100_003 * self.profile.member_id)

    @cached_property
    def collaborative_shares(self) -> dict[str, Floats]:
        """Return the parts of the scores that come from other members' feedback, by signal."""
        return self.collaborative.shares(self.profile)

    @cached_property
    def content_share(self) -> Floats:
        """Return the part of the scores that comes from the person's own feedback."""
        profile = self.profile
        if not profile.preference_weights.any():
            return np.zeros(profile.catalogue.size, np.float32)
        ages = np.nan_to_num(profile.today - profile.interactions.days, nan=np.inf).clip(min=0)
        recency = 1 + RECENT_EXTRA * np.exp(-ages / RECENT_DAYS)
        weights = csr_array((profile.preference_weights * recency / recency.mean())[None], dtype=np.float32)
        vectors = item_vectors(profile.catalogue)
        (taste,) = content_profiles(vectors[profile.rows], self.collaborative.mean_text, weights)
        return self.collaborative.weight(CONTENT) * (vectors @ taste)

    def _stated_shares(self) -> Iterator[Floats]:
        stated, growth = self.profile.stated, 1 + STATED_GROWTH * self.collaborative.weight(POPULAR)
        listed = [listing(self.profile.catalogue, name) for name in self.profile.answers.get("loved_foods", ())]
        answers = [(STATED[kind], list(masks.values())) for kind, masks in stated.items()]
        for weight, masks in [*answers, (LISTED, listed)]:
            if masks:
                yield np.float32(weight * growth) * np.any(masks, axis=0)
        if self._wants_mild_food():
            yield np.float32(TOO_HOT * growth) * (self.profile.catalogue.facts.heat > 0)

    def _wants_mild_food(self) -> bool:
        profile, words = self.profile, word_lists("suggestions")
        answers = {*profile.answers.get("flavours", ()), *profile.answers.get("cuisines", ())}
        likes_heat = answers & set(words["hot_answers"]) or profile.catalogue.facts.heat[profile.liked_rows].any()
        return bool(answers & set(words["mild_answers"])) and not likes_heat


def _fading(evidence: Any) -> Any:
    return HALF_FADED / (HALF_FADED + evidence)
