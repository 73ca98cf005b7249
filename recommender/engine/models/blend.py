"""The blend is the site's trained model: a weighted sum of signals, each trusted as far as the evidence goes.

    score(u, i) = Σ weight(s) · trust(s, u) · signal(s, u, i)

A signal is one model's table of scores. Trust, from 0 to 1, depends on how many recipes the member has liked. With few
likes, k-means on the members' answers is trusted. With more, popularity and the collaborative models take over.
The weights are fitted on held-out history by choices.py, and stay at their defaults while there is too little of it.
"""

from dataclasses import dataclass
from functools import reduce

import numpy as np
from scipy.sparse import csr_array

from recommender.engine.blocks import blocks
from recommender.engine.choices import Prior, fit_weights
from recommender.engine.content_profile import content_score, mean_text, preference_weights
from recommender.engine.history import Floats, History, Rows
from recommender.engine.metrics import Trial, ranking_figures
from recommender.engine.models import model_class
from recommender.engine.models.als import Als
from recommender.engine.models.base import Model, Prerequisite
from recommender.engine.models.baseline import Baseline
from recommender.engine.models.content import predict_from_text
from recommender.engine.models.kmeans import KMeans
from recommender.engine.models.multinomial import Multinomial
from recommender.engine.models.popular import Popular
from recommender.engine.models.random_walk import RandomWalk
from recommender.engine.splits import hold_out, hold_out_members, sample_members

CONTENT, POPULAR, NEWCOMERS = "content-profile", "popular", "kmeans"
MULTINOMIAL, RANDOM_WALK, ALS = "multinomial", "random-walk", "als"
# These models' scores grow with the evidence, so they are not standardised as the others are.
LIFTS = (MULTINOMIAL, RANDOM_WALK)
ALS_SIZE = 16  # This is the number of factors. With the LIFTS models in the blend, more bring no gain.

# The weights are in log-odds. The defaults are about what benchmarks/ranking.py fits, but that of CONTENT is higher
# and has a floor, so that a member's own feedback leads on a small site and shows on every site.
PRIORS = {
    CONTENT: Prior(4, spread=1, least=0.5),
    POPULAR: Prior(0.8, spread=0.4, least=0.1),
    MULTINOMIAL: Prior(0.5, spread=0.4),
    RANDOM_WALK: Prior(0.05, spread=0.2),
    ALS: Prior(0.1, spread=0.4),
    NEWCOMERS: Prior(0.2, spread=0),  # This cannot be fitted on members with a history. See `_newcomer_model`.
}
EXTRA_PRIOR = Prior(0.1, spread=0.4)
HALF_TRUSTED = 20  # With this many members, the defaults of all signals but CONTENT count half.
HALF_KNOWN = 2  # With this many likes, a member's trust in the collaborative signals is a half.
STRANGER_POPULAR = 0.4  # For a member with no likes, popularity has this trust, so that answers can outweigh it.
NEWCOMER_BELOW = 10  # A member with fewer likes is a newcomer.

HELD_OUT = 0.1  # With a larger share, validation understates what the models can do with the whole history.
FEWEST_MEMBERS = 10  # Nothing is fitted on held-out history unless this many members have some.
MOST_MEMBERS = 2000
CANDIDATES = 500  # Weights are fitted on each member's likeliest recipes, since the rest are never seen.

Signals = dict[str, Floats]


@dataclass
class Blend(Model):
    extras: tuple[str, ...] = ()  # These name further models, which must offer `fold_in`.

    def predict(self, members: Rows, recipes: Rows, days: Floats | None = None) -> Floats | None:
        """Return the mean prediction of the extra models that predict ratings, or else the bias baseline's."""
        predictions = [self.parts[name].predict(members, recipes, days) for name in self.extras if name in self.parts]
        if ratings := [result for result in predictions if result is not None]:
            return np.mean(ratings, axis=0)
        return self.baseline.predict(members, recipes, days) if self.baseline else None

    def collaborative_shares(self, new_history: History) -> Signals:
        """Return the weighted scores of every signal but CONTENT, which the site computes from its own catalogue."""
        likes = new_history.liked.member_counts
        asked = (name for name in self.parts if name != NEWCOMERS or (likes < NEWCOMER_BELOW).any())
        return self._shares(self._collaborative({name: self.parts[name].fold_in(new_history) for name in asked}), likes)

    def _fold_in(self, new_history: History) -> Floats:
        own = self.weights[CONTENT] * self._content_score(_preference_matrix(new_history))
        return sum(self.collaborative_shares(new_history).values(), own)

    def _score(self, members: Rows) -> Floats:
        return reduce(np.add, self._shares(self._signals(members), self.member_likes[members]).values())

    def _fit(self, history: History, rng: np.random.Generator) -> None:
        self._fit_parts(history, rng)
        self.baseline = Baseline().fit(history) if len(history.rated) else None
        priors = self._priors(history)
        self.weights = {name: prior.default for name, prior in priors.items()}
        kept, held = hold_out(history, rng, HELD_OUT)
        self.weighed_on = len(held.liked) if np.count_nonzero(held.liked.member_counts) >= FEWEST_MEMBERS else 0
        if self.weighed_on:
            validation_blend = Blend(self.extras)
            validation_blend._fit_parts(kept, rng)
            self.weights |= validation_blend._weigh(kept, held.liked, priors, rng)
        if model := _newcomer_model(history, rng):
            self.parts[NEWCOMERS], self.weights[NEWCOMERS] = model, PRIORS[NEWCOMERS].default

    def _fit_parts(self, history: History, rng: np.random.Generator) -> None:
        """Fit each component model that this history allows, and compute the popularity and content signals."""
        parts: dict[str, Model] = {MULTINOMIAL: Multinomial(), RANDOM_WALK: RandomWalk(), ALS: Als(ALS_SIZE)}
        parts |= {name: model_class(name)() for name in self.extras}
        seed = int(rng.integers(2**31))
        self.parts = {
            name: model.fit(history, seed) for name, model in parts.items() if not model.cannot_fit_reason(history)
        }
        self.likes, self.member_likes = history.liked.recipe_counts.astype(np.float32), history.liked.member_counts
        self.popularity = np.log1p(self.likes)
        if Prerequisite.TEXT.met_by(history):  # Until it has likes, a recipe is as promising as similar ones.
            self.popularity += predict_from_text(history, self.popularity[:, None])[:, 0] / (1 + self.likes)
        self.tried = (history.recipe_counts > 0) / np.float32(np.count_nonzero(history.recipe_counts))
        self.preference_weights, self.text = _preference_matrix(history), history.text
        self.usual = np.zeros(0) if history.text is None else mean_text(history.text, self.likes)

    def _priors(self, history: History) -> dict[str, Prior]:
        """Return the prior of each weight. The fewer members there are, the lower the collaborative defaults."""
        members = int(np.count_nonzero(history.member_counts))
        trust = members / (members + HALF_TRUSTED)
        collaborative = {name: PRIORS.get(name, EXTRA_PRIOR) for name in (POPULAR, *self.parts)}
        return {CONTENT: PRIORS[CONTENT]} | {n: p._replace(default=trust * p.default) for n, p in collaborative.items()}

    def _weigh(
        self, kept: History, held: History, priors: dict[str, Prior], rng: np.random.Generator
    ) -> dict[str, float]:
        """Return the weights that best separate each member's held-out likes from their other candidates."""
        names = [CONTENT, POPULAR, *self.parts]
        members = np.unique(sample_members(held, rng, MOST_MEMBERS).member_rows)
        tried, wanted, count, tables = kept.matrix(), held.matrix(), min(CANDIDATES, len(kept.recipes)), []
        for block in blocks(len(members), len(kept.recipes) * len(names)):
            rows = members[block]
            found = _trusted(self._signals(rows), self.member_likes[rows])
            signals = np.stack(np.broadcast_arrays(*(found[name] for name in names)), axis=-1)
            offered, chosen = tried[rows].toarray() == 0, wanted[rows].toarray() > 0
            best = np.argpartition(np.where(offered, found[POPULAR] + found[MULTINOMIAL], -np.inf), -count)[:, -count:]
            places = np.arange(len(rows))[:, None], best
            tables.append((signals[places], chosen[places], offered[places]))
        signals, chosen, offered = map(np.concatenate, zip(*tables, strict=True))
        weights = fit_weights(signals, chosen, offered, [priors[name] for name in names])
        return dict(zip(names, weights.tolist(), strict=True))

    def _signals(self, members: Rows) -> Signals:
        collaborative = self._collaborative({name: model.score(members) for name, model in self.parts.items()})
        return collaborative | {CONTENT: self._content_score(self.preference_weights[members])}

    def _collaborative(self, scores: Signals) -> Signals:
        standardised = {name: self._standardised(table) for name, table in scores.items() if name not in LIFTS}
        return {POPULAR: self.popularity} | scores | standardised

    def _standardised(self, scores: Floats) -> Floats:
        """Return z-scores, whose mean and deviation are taken over the recipes that anyone has tried.

        On a small site those few score far above the rest, so statistics over all recipes would inflate them.
        """
        scores = scores - (scores @ self.tried)[:, None]
        return scores / (np.sqrt(np.square(scores) @ self.tried)[:, None] + np.float32(1e-9))

    def _content_score(self, preferences: csr_array) -> Floats:
        return (
            np.zeros(preferences.shape, np.float32)
            if self.text is None
            else content_score(self.text, self.usual, preferences)
        )

    def _shares(self, signals: Signals, likes: Rows) -> Signals:
        """Return each signal's term of the score: the signal times its weight and its trust."""
        return {name: self.weights[name] * table for name, table in _trusted(signals, likes).items()}


def _trusted(signals: Signals, likes: Rows) -> Signals:
    """Return each signal times its trust, for members with these numbers of likes."""
    known = (likes / (likes + HALF_KNOWN)).astype(np.float32)[:, None]
    trust: dict[str, Floats | float] = {
        CONTENT: 1,
        MULTINOMIAL: 1,
        POPULAR: STRANGER_POPULAR + (1 - STRANGER_POPULAR) * known,
        NEWCOMERS: (1 - known) * (likes < NEWCOMER_BELOW)[:, None],
    }
    return {name: trust.get(name, known) * table for name, table in signals.items()}


def _preference_matrix(history: History) -> csr_array:
    return history.matrix(preference_weights(history.strengths, history.ratings))


def _newcomer_model(history: History, rng: np.random.Generator) -> Model | None:
    """Return k-means if it serves held-out newcomers better than popularity does, by more than the standard error."""
    kept, held = hold_out_members(history, rng)
    if np.count_nonzero(held.liked.member_counts) < FEWEST_MEMBERS or KMeans().cannot_fit_reason(kept):
        return None
    trial = Trial.of(kept, sample_members(held, rng, MOST_MEMBERS))
    clustered, popular = (ranking_figures(model.fit(kept), trial) for model in (KMeans(), Popular()))
    return KMeans().fit(history) if clustered["ndcg"] - popular["ndcg"] > popular["ndcg_error"] else None
