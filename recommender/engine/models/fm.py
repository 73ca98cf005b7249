"""A Bayesian factorisation machine averages r̂(x) = μ + Σ w(j) x(j) + Σ v(j)·v(k) x(j) x(k) over Gibbs samples.

It follows Rendle 2012, "Factorization machines with libFM". A member's features are who they are, what they tried and
their answers; a recipe's are which it is, who tried it and its text; time has linear terms. Three simplifications:
only pairs of a member's feature and a recipe's feature interact, each group of features is cut to its main axes, and a
whole member or recipe is drawn at once, as in Bayesian matrix factorisation. The penalties are sampled too, and beyond
the paper each member has a noise level of their own.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from recommender.engine.drift import Drift
from recommender.engine.factors import Factors, solver_bytes
from recommender.engine.history import Floats, History, Rows
from recommender.engine.models.base import RatingModel
from recommender.engine.regression import Regression, perturb, weighted_sum
from recommender.engine.tfidf import unit_rows

TRUST_COUNT = 10  # The prior that a member is as steady as everyone else weighs as much as this many ratings.


@dataclass(frozen=True, eq=False)
class Sample:
    """A sample is one state of the Markov chain, with what is needed to fold another member into it."""

    factors: Factors
    member_weights: list[Floats]
    member_penalty: Floats


@dataclass
class FactorisationMachine(RatingModel):
    # These were chosen on a part of MovieLens's first training fold.
    rank: int = 12
    axes: int = 128  # This many principal axes are kept of each group of features.
    burn_in: int = 30
    sample_count: int = 48
    thinning: int = 6

    def bytes_needed(self, history: History) -> int:
        per_row = 4 * self.sample_count * (1 + self.rank) + 8 * 4 * self.axes
        return solver_bytes(history.rated, 1 + self.rank) + per_row * sum(history.shape)

    def _fit(self, history: History, rng: np.random.Generator) -> None:
        rated, width = history.rated, 1 + self.rank
        self.drift = Drift.of(rated)
        self.member_axes = self._main_axes(_member_groups(history), rng)
        about_recipes = _recipe_groups(history)
        chain = Chain(
            rated,
            Factors.random(self.biases.mean, history.shape, self.rank, rng),
            members=Regression(_project(_member_groups(history), self.member_axes), width),
            recipes=Regression(_project(about_recipes, self._main_axes(about_recipes, rng)), width),
            time=Regression(self.drift.features(rated.member_rows, rated.recipe_rows, rated.days), 1),
            trust=np.ones(self.member_count),
        )
        chain.advance(self.burn_in, rng)
        self.samples, time_weights = [], []
        for _ in range(self.sample_count):
            chain.advance(self.thinning, rng)
            self.samples.append(chain.sample())
            time_weights.append(list(chain.time.weights))
        self.time_biases = [np.mean(drawn, axis=0).ravel() for drawn in zip(*time_weights, strict=True)]

    def _main_axes(self, groups: dict[str, csr_array], rng: np.random.Generator) -> dict[str, Floats]:
        from sklearn.utils.extmath import randomized_svd

        seed = rng.integers(2**31)
        return {name: randomized_svd(group, self.axes, random_state=seed)[2].T for name, group in groups.items()}

    def _predict(self, members: Rows, recipes: Rows, days: Floats) -> Floats:
        moved = weighted_sum(self.drift.features(members, recipes, days), self.time_biases)
        return moved + sum(sample.factors.predict(members, recipes) for sample in self.samples) / self.sample_count

    def _score(self, members: Rows) -> Floats:
        return np.divide(sum(sample.factors.score(members) for sample in self.samples), self.sample_count)

    def _fold_in(self, new_history: History) -> Floats:
        features, ratings = (
            _project(_member_groups(new_history), self.member_axes),
            new_history.rated.matrix(new_history.rated.ratings),
        )
        placed = (
            sample.factors.solve_members(ratings, sample.member_penalty, weighted_sum(features, sample.member_weights))
            for sample in self.samples
        )
        return np.divide(sum(factors.score() for factors in placed), self.sample_count)


@dataclass
class Chain:
    """This is the Gibbs sampler.

    Least squares on perturbed ratings and priors is an exact draw from their posterior.
    """

    rated: History
    factors: Factors
    members: Regression  # This regresses the members' vectors on their features.
    recipes: Regression
    time: Regression  # This regresses what the vectors leave of the ratings. Its noise is the ratings' noise.
    trust: Floats  # This is each member's precision, as a multiple of the common one.

    def advance(self, sweeps: int, rng: np.random.Generator) -> None:
        for _ in range(sweeps):
            self._draw_noise(rng)
            ratings, penalty, prior = self._perturbed(self.members, rng)
            self.factors = self.factors.solve_members(ratings, penalty / self.trust[:, None], prior)
            self.factors = self.factors.solve_recipes(*self._perturbed(self.recipes, rng), self.trust)
            self.members.draw(self.factors.members, rng)
            self.recipes.draw(self.factors.recipes, rng)

    def sample(self) -> Sample:
        """Return the current state, with members at their conditional mean, which is less noisy than their draws."""
        ratings, penalty = self.rated.matrix(self._timeless()), self.members.precision / self.time.precision
        factors = self.factors.solve_members(ratings, penalty / self.trust[:, None], self.members.fitted)
        return Sample(factors, list(self.members.weights), penalty)

    def _draw_noise(self, rng: np.random.Generator) -> None:
        left, rows = self.factors.residuals(self.rated), self.rated.member_rows
        self.time.draw(left[:, None], rng, self.trust[rows, None])
        squares = np.bincount(rows, self.time.precision * (left - self.time.fitted[:, 0]) ** 2, len(self.trust))
        self.trust = rng.gamma((TRUST_COUNT + self.rated.member_counts) / 2, 2 / (TRUST_COUNT + squares))

    def _perturbed(self, side: Regression, rng: np.random.Generator) -> tuple[csr_array, Floats, Floats]:
        precision = self.time.precision * self.trust[self.rated.member_rows]
        ratings = self.rated.matrix(perturb(self._timeless(), precision, rng))
        return ratings, side.precision / self.time.precision, perturb(side.fitted, side.precision, rng)

    def _timeless(self) -> Floats:
        return self.rated.ratings - self.time.fitted[:, 0]


def _member_groups(history: History) -> dict[str, csr_array]:
    return _groups(history.matrix(), history.attributes.matrix if history.attributes else None)


def _recipe_groups(history: History) -> dict[str, csr_array]:
    return _groups(history.matrix().T.tocsr(), history.text)


def _groups(tried: csr_array, described: csr_array | None) -> dict[str, csr_array]:
    groups = {"constant": csr_array(np.ones((tried.shape[0], 1))), "tried": unit_rows(tried)}
    return groups | {"described": described} if described is not None and described.nnz else groups


def _project(groups: dict[str, csr_array], axes: dict[str, Floats]) -> list[Floats]:
    """Project each group of features onto its principal axes. A group that these rows lack is all zeros."""
    count = groups["constant"].shape[0]
    return [groups.get(name, csr_array((count, len(along)))) @ along for name, along in axes.items()]
