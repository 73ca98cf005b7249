"""From a taste to short, varied lists of rows."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from food.restrictions import Restrictions
from recommender.engine.history import Floats, Mask, Rows
from recommender.engine.ranking import best_rows
from recommender.engine.variety import capped, gumbel_noise, varied
from recommender.personal.taste import JUST_COOKED_DAYS, Taste

ROW_LENGTH = 10
NOT_DISHES = ("酱料", "饮品")  # suggested only to someone who has liked one
SWEETS = ("甜品", "烘焙")
SWEET_PENALTY = 0.3  # for someone who has liked none

# In log-odds, for each dish above with the same. Chosen on allrecipes's training split and by reading suggestions.
REPEAT_PENALTIES = {"family": 0.3, "category": 0.08, "flavour": 0.05, "cuisine": 0.05}
HALF_VARIETY = 5  # opinions, with which the penalties count half where the weights are fitted
LEAST_VARIETY = 0.2
WIDE_VARIETY = 2.5  # times all penalties, in the lists that look for a taste instead of following it
GRID_FAME = 0.25  # for each e-fold in likes, and for belonging to a cuisine
LONG_LIST = 1500  # rows, of which at most PER_FAMILY of a main food and SHORT_LIST in all are varied
PER_FAMILY = 12
SHORT_LIST = 200

# While there is much to learn about a member, the last place of "For you" is drawn from beyond the best-known
# recipes. Chosen on allrecipes's training split; benchmarks/ranking.py shows what it costs and covers.
EXPLORING_BELOW = 48  # opinions
BEST_KNOWN = 0.12  # share of the recipes that anyone likes
EXPLORATION_NOISE = 0.6

ADVENTURE = 0.8  # the share of likeness that "Something new" ignores

NOT_DINNER = (*NOT_DISHES, *SWEETS, "早餐")
SIDES = ("凉菜", "小吃")
SIDE_PENALTY = 0.5
DEAL_NOISE = 0.25
PASSED_PENALTY = 1.0  # for the main food of a dish that was just passed over
LAST_PASSED = 3
SIMILARITY_WEIGHT = 10  # against taste, in the row that follows one dish

Ranking = dict[int, float]  # rows in their order, each with its score after the penalties for repeats


@dataclass(frozen=True, eq=False)
class Ranker:
    taste: Taste
    restrictions: Restrictions

    @cached_property
    def edible(self) -> Mask:
        """Within the restrictions, and without a disliked food."""
        catalogue, member = self.taste.catalogue, self.taste.member
        return catalogue.allowed(self.restrictions) & catalogue.allowed(member.dislikes if member else Restrictions())

    @property
    def hidden(self) -> int:
        """How many recipes the restrictions withhold."""
        catalogue = self.taste.catalogue
        return int(np.count_nonzero(catalogue.live) - np.count_nonzero(catalogue.allowed(self.restrictions)))

    @cached_property
    def fresh(self) -> Mask:
        """The rows that may be suggested as not yet tried."""
        return self.edible & self.taste.untried & ~self._never_liked(NOT_DISHES)

    @cached_property
    def scores(self) -> Floats:
        return self.taste.scores - np.float32(SWEET_PENALTY) * self._never_liked(SWEETS)

    def for_you(self, count: int = ROW_LENGTH) -> Ranking:
        """A longer list goes on where the home page's row ends."""
        found: Ranking = {}
        while len(found) < count and (more := self._row_for_you(self.without(self.fresh, list(found)))):
            found |= more
        falling = np.minimum.accumulate(list(found.values()))
        return dict(list(zip(found, falling.tolist(), strict=True))[:count])

    def like(self, row: int, mask: Mask, count: int) -> Ranking:
        """Dishes like one, but not its other versions."""
        catalogue = self.taste.catalogue
        similarity = catalogue.similarity([row])
        near = np.zeros(catalogue.size, bool)
        near[
            best_rows(
                similarity, mask & ~catalogue.versions_of(row) & (similarity > similarity.mean()), SHORT_LIST // 2
            )
        ] = True
        return self.choose(SIMILARITY_WEIGHT * similarity + self.taste.features.appeal, near, count)

    def something_new(self, mask: Mask, count: int) -> Ranking:
        """The likeliest dishes whose main food is in nothing that was tried."""
        taste = self.taste
        scores = self.scores - ADVENTURE * taste.content_score.clip(min=0)
        return self.choose(scores, mask & taste.features.unmet(taste.rows), count, WIDE_VARIETY)

    def overdue(self, count: int) -> Rows:
        """The places of liked opinions whose dishes were last cooked long ago, the most missed first."""
        taste = self.taste
        places = taste.liked[taste.interactions.last_cooked[taste.liked] <= taste.today - JUST_COOKED_DAYS]
        places = places[(self.edible & ~taste.unwanted)[taste.rows[places]]]
        missed = taste.preference_weights[places] * np.log(taste.today - taste.interactions.last_cooked[places])
        return places[np.argsort(-missed, kind="stable")[:count]]

    def deal(self, passed: Sequence[int]) -> int | None:
        """One dinner dish, new or loved, drawn anew each time. `passed` are the rows dealt before it."""
        taste, features = self.taste, self.taste.features
        dinner = self.edible & ~taste.unwanted & ~features.in_categories(NOT_DINNER)
        # A liked dish is its own best match, and would otherwise be all that is dealt.
        ceiling = taste.scores.max(where=dinner & taste.untried, initial=0)
        scores = taste.scores.clip(max=ceiling) + DEAL_NOISE * gumbel_noise(taste.catalogue.ids, secrets.randbits(32))
        scores -= SIDE_PENALTY * features.in_categories(SIDES)
        scores -= PASSED_PENALTY * np.isin(features.families, features.families[list(passed[-LAST_PASSED:])])
        return next(iter(best_rows(scores, self.without(dinner, passed), 1).tolist()), None)

    def grid(self, count: int) -> Ranking:
        """Well-known dishes far apart, the same on every visit, whatever the person's taste."""
        features, likes = self.taste.features, self.taste.collaborative.likes
        scores = features.appeal + GRID_FAME * (np.log1p(likes) + (features.labels["cuisine"] >= 0))
        return self.choose(scores, self.edible & ~features.in_categories(NOT_DISHES), count, WIDE_VARIETY)

    def choose(self, scores: Floats, mask: Mask, count: int, variety: float = 1) -> Ranking:
        """High scores, one version of a dish, and few repeats."""
        features = self.taste.features
        rows = best_rows(scores, mask, LONG_LIST)
        rows = rows[capped(features.dishes[rows], 1)]
        rows = rows[capped(features.families[rows], max(count, PER_FAMILY))[:SHORT_LIST]]
        labels = np.array([features.labels[name][rows] for name in REPEAT_PENALTIES])
        penalties = np.array(list(REPEAT_PENALTIES.values()), np.float32)
        chosen = varied(scores[rows] / variety, features.vectors[rows], labels, penalties, count)
        return {int(rows[place]): variety * score for place, score in chosen.items()}

    def without(self, mask: Mask, rows: Sequence[int]) -> Mask:
        return mask & ~self.taste.features.versions_of(np.array(rows, int))

    def _row_for_you(self, mask: Mask) -> Ranking:
        if not self.taste.collaborative.is_fitted:
            return self.choose(self.scores, mask, ROW_LENGTH)
        # Fitted weights need less help with variety, but they offer everyone the same few hundred recipes.
        known = len(self.taste.rows)
        row = self.choose(self.scores, mask, ROW_LENGTH, max(HALF_VARIETY / (HALF_VARIETY + known), LEAST_VARIETY))
        if len(row) == ROW_LENGTH and known < EXPLORING_BELOW:
            *kept, last = row.items()
            return dict([*kept, self._discovery(self.without(mask, list(row))) or last])
        return row

    def _discovery(self, mask: Mask) -> tuple[int, float] | None:
        likes = self.taste.collaborative.likes
        little_known = likes <= np.quantile(likes[likes > 0], 1 - BEST_KNOWN) if likes.any() else mask
        drawn = best_rows(self.scores + EXPLORATION_NOISE * self.taste.gumbel_noise, mask & little_known, 1)
        return (int(drawn[0]), float(self.scores[drawn[0]])) if len(drawn) else None

    def _never_liked(self, categories: Sequence[str]) -> Mask:
        inside = self.taste.features.in_categories(categories)
        return inside & ~inside[self.taste.rows[self.taste.liked]].any()
