"""Every personal list comes from this pipeline, which selects candidates, scores them and reranks the best.

The stages are those of LensKit (Ekstrand 2020). The home page, the menu planner and `evaluate` all run this code.
"""

import secrets
from collections.abc import Sequence
from functools import cached_property
from typing import Self

import numpy as np

from accounts.models import Member
from common.dates import day_of
from food.restrictions import Restrictions
from recommender.engine.history import Floats, Mask, Rows
from recommender.engine.ranking import best_rows
from recommender.engine.variety import gumbel_noise
from recommender.index.appeal import appeal
from recommender.index.catalogue import Catalogue
from recommender.index.groups import families
from recommender.index.kinds import in_group, plain_staples, sweets
from recommender.personal.candidates import JUST_COOKED_DAYS, Candidates, never_liked
from recommender.personal.circumstances import calendar_scores, household_scores
from recommender.personal.collaborative import CollaborativeSignals
from recommender.personal.profile import Profile
from recommender.personal.reranking import Ranking, diversify, explore
from recommender.personal.scoring import Scorer
from recommender.personal.training import TrainedBlend, current_blend

ROW_LENGTH = 10

# Penalties and bonuses are in log-odds. All were chosen on allrecipes's training split or by reading suggestions.
MINOR_PENALTY = 0.8  # This applies to sweets and to plain staples, for someone who has liked none of that kind.
HALF_VARIETY = 5  # Once the weights are fitted, the penalties for repeats count half with this many interactions.
LEAST_VARIETY = 0.2  # The penalties for repeats never count less than this share.
WIDE_VARIETY = 2.5  # The penalties for repeats are multiplied by this in "Something new" and on the taste form.
EXPLORING_BELOW = 48  # With fewer interactions, the last place of "For you" goes to a little-known recipe.

SIMILARITY_WEIGHT = 10  # This weighs similarity against appeal in the list that follows one dish.
NEAREST = 100  # The list of dishes like one dish is chosen from this many nearest ones.
IGNORED_CONTENT = 0.8  # "Something new" ignores this share of what the person's own feedback adds to a score.
WELL_KNOWN_BONUS = 0.25  # The taste form multiplies this by the logarithm of the likes, plus 1 for having a cuisine.

SIDE_PENALTY = 0.8  # A side dish loses this much when one dinner dish is drawn.
DEAL_NOISE = 0.4  # This scales the random noise in that draw.
PASSED_PENALTY = 1.0  # This applies to the main foods of the LAST_PASSED dishes that were passed over.
LAST_PASSED = 3


class Pipeline:
    """A pipeline holds the three stages for one person, and has a method for each list that they are shown."""

    def __init__(self, profile: Profile, trained: TrainedBlend | None, restrictions: Restrictions) -> None:
        self.profile, self.catalogue = profile, profile.catalogue
        self.collaborative = CollaborativeSignals(profile.catalogue, trained)
        self.candidates = Candidates(profile, restrictions)
        self.scorer = Scorer(profile, self.collaborative)

    @classmethod
    def of(cls, member: Member | None, catalogue: Catalogue, restrictions: Restrictions | None = None) -> Self:
        """Return the pipeline of a member or, given None, of a guest, with the site's trained blend."""
        return cls(Profile.of(member, catalogue), current_blend(), restrictions or Restrictions())

    @cached_property
    def list_scores(self) -> Floats:
        """Return the scores by which lists are ranked: the person's taste, and each dish's fit to the day."""
        profile, catalogue = self.profile, self.catalogue
        minor = never_liked(profile, sweets(catalogue)) | never_liked(profile, plain_staples(catalogue))
        return self.scorer.scores + self._circumstance_scores - MINOR_PENALTY * self.scorer.prior_weight * minor

    @cached_property
    def _circumstance_scores(self) -> Floats:
        day = day_of(self.profile.today)
        by_calendar = self.scorer.prior_weight * calendar_scores(self.catalogue, day)
        return by_calendar + household_scores(self.catalogue, self.profile.circumstances, day)

    def for_you(self, count: int = ROW_LENGTH) -> Ranking:
        """Return the best untried dishes. A longer list goes on where the home page's row ends."""
        found: Ranking = {}
        while len(found) < count:
            if not (more := self._row_for_you(self.candidates.without(self.candidates.novel, list(found)))):
                break
            found |= more
        descending = np.minimum.accumulate(list(found.values()))
        return dict(list(zip(found, descending.tolist(), strict=True))[:count])

    def best_of(self, mask: Mask, count: int) -> Ranking:
        """Return the best dishes within a mask."""
        return diversify(self.catalogue, self.list_scores, mask, count)

    def similar_to(self, row: int, mask: Mask, count: int) -> Ranking:
        """Return dishes within a mask that resemble one row, without its other versions."""
        catalogue = self.catalogue
        similarity, near = catalogue.similarity([row]), np.zeros(catalogue.size, bool)
        others = mask & ~catalogue.versions_of(row) & (similarity > similarity.mean())
        others &= sweets(catalogue) == sweets(catalogue)[row]
        near[best_rows(similarity, others, NEAREST)] = True
        scores = SIMILARITY_WEIGHT * similarity + appeal(catalogue) + self._circumstance_scores
        return diversify(catalogue, scores, near, count)

    def something_new(self, mask: Mask, count: int) -> Ranking:
        """Return the best dishes within a mask whose main food is in nothing that the person has tried."""
        scores = self.list_scores - IGNORED_CONTENT * self.scorer.content_share.clip(min=0)
        return diversify(self.catalogue, scores, mask & self.candidates.of_new_foods, count, WIDE_VARIETY)

    def overdue(self, count: int) -> Rows:
        """Return the positions in `profile.interactions` of liked dishes last cooked long ago, by liking and age."""
        profile, last_cooked = self.profile, self.profile.interactions.last_cooked
        places = profile.liked[last_cooked[profile.liked] <= profile.today - JUST_COOKED_DAYS]
        places = places[(self.candidates.edible & ~self.candidates.unwanted)[profile.rows[places]]]
        missed = profile.preference_weights[places] * np.log(profile.today - last_cooked[places])
        return places[np.argsort(-missed, kind="stable")[:count]]

    def draw_dinner(self, passed: Sequence[int]) -> int | None:
        """Draw the row of one dinner dish, new or liked. `passed` are the rows that were drawn and turned down."""
        catalogue, dinners, scores = self.catalogue, self.candidates.dinners, self.list_scores
        # A liked dish is its own best match, so without this ceiling nothing else would be drawn.
        ceiling = scores.max(where=dinners & self.candidates.untried, initial=0)
        scores = scores.clip(max=ceiling) + DEAL_NOISE * gumbel_noise(catalogue.dishes, secrets.randbits(32))
        scores -= SIDE_PENALTY * in_group(catalogue, "sides")
        scores -= PASSED_PENALTY * np.isin(families(catalogue), families(catalogue)[list(passed[-LAST_PASSED:])])
        return next(iter(best_rows(scores, self.candidates.without(dinners, passed), 1).tolist()), None)

    def taste_samples(self, count: int) -> Ranking:
        """Return well-known dishes that differ widely, for the taste form. They do not depend on the person's taste."""
        catalogue = self.catalogue
        fame = np.log1p(self.collaborative.likes) + (catalogue.terms("cuisine").sizes > 0)
        dishes = self.candidates.edible & ~self.candidates.unasked & ~in_group(catalogue, "not_dishes")
        return diversify(catalogue, appeal(catalogue) + WELL_KNOWN_BONUS * fame, dishes, count, WIDE_VARIETY)

    def _row_for_you(self, mask: Mask) -> Ranking:
        """Return the next ROW_LENGTH dishes of "For you" from within a mask."""
        if not self.collaborative.is_fitted:
            return self.best_of(mask, ROW_LENGTH)
        # Fitted weights give a varied list by themselves, so repeats are penalised less. But they offer everyone the
        # same few hundred recipes, so the last place may go to a little-known one.
        known = len(self.profile.rows)
        variety = max(HALF_VARIETY / (HALF_VARIETY + known), LEAST_VARIETY)
        row = diversify(self.catalogue, self.list_scores, mask, ROW_LENGTH, variety)
        if len(row) == ROW_LENGTH and known < EXPLORING_BELOW:
            rest = self.candidates.without(mask, list(row))
            if drawn := explore(self.list_scores, self.scorer.noise, rest, self.collaborative.likes):
                row.popitem()
                row |= drawn
        return row
