"""Biased SVD fits r̂(u, i) = μ + b(u) + b(i) + p(u)·q(i) by regularised least squares over the observed ratings.

It follows Koren 2008, "Factorization meets the neighborhood", section 2.3. Solved by alternating least squares instead
of gradient descent, with a penalty on the factors that grows as the root of a row's number of ratings.
"""

from dataclasses import dataclass

import numpy as np

from recommender.engine.biases import MEMBER_SHRINKAGE, RECIPE_SHRINKAGE
from recommender.engine.factors import Factors, solver_bytes
from recommender.engine.history import Floats, History, Rows
from recommender.engine.models.base import RatingModel


@dataclass
class SVD(RatingModel):
    # These were chosen on a part of MovieLens's first training fold.
    rank: int = 32
    member_penalty: float = 1.4
    recipe_penalty: float = 1.4
    sweeps: int = 12

    def bytes_needed(self, history: History) -> int:
        return solver_bytes(history.rated, 1 + self.rank)

    def _fit(self, history: History, rng: np.random.Generator) -> None:
        self.factors = Factors.random(self.biases.mean, history.shape, self.rank, rng)
        for _ in range(self.sweeps):
            self._sweep(history, history.rated.ratings)

    def _sweep(self, history: History, ratings: Floats) -> None:
        """Solve for recipes, then members, to explain a value for each rated entry."""
        penalty = self._penalty(history.rated.recipe_counts, RECIPE_SHRINKAGE, self.recipe_penalty)
        self.factors = self.factors.solve_recipes(history.rated.matrix(ratings), penalty)
        self.factors = self._solve_members(history, ratings)

    def _solve_members(self, history: History, ratings: Floats) -> Factors:
        penalty = self._penalty(history.rated.member_counts, MEMBER_SHRINKAGE, self.member_penalty)
        return self.factors.solve_members(history.rated.matrix(ratings), penalty, self._member_prior(history))

    def _member_prior(self, history: History) -> Floats | float:
        """Return the vector that the penalty draws each member towards."""
        return 0

    def _penalty(self, counts: Rows, on_bias: float, on_factors: float) -> Floats:
        penalty = np.outer(on_factors * np.sqrt(1 + counts), np.ones(1 + self.rank))
        penalty[:, 0] = on_bias
        return penalty

    def _predict(self, members: Rows, recipes: Rows, days: Floats) -> Floats:
        return self.factors.predict(members, recipes)

    def _score(self, members: Rows) -> Floats:
        return self.factors.score(members)

    def _fold_in(self, new_history: History) -> Floats:
        return self._solve_members(new_history, new_history.rated.ratings).score()
