"""SVD++ fits r̂(u, i) = μ + b(u) + b(i) + q(i)·(p(u) + |N(u)|^-½ Σ y(j) over j in N(u)), for the tried recipes N.

It follows Koren 2008, "Factorization meets the neighborhood", section 4. It is solved by alternating least squares.
Each member's whole vector, p(u) + |N(u)|^-½ Σ y(j), is fitted as in SVD, but is regularised towards the sum of y
instead of zero. Then y is fitted by a ridge regression of those vectors on the recipes that each member has tried.
"""

from dataclasses import dataclass

import numpy as np

from recommender.engine.history import Floats, History
from recommender.engine.models.svd import SVD
from recommender.engine.tfidf import unit_rows


@dataclass
class SVDPlusPlus(SVD):
    # These were chosen on a part of MovieLens's first training fold.
    member_penalty: float = 2.0
    recipe_penalty: float = 1.8
    tried_penalty: float = 20.0

    def _fit(self, history: History, rng: np.random.Generator) -> None:
        # Row j holds y(j). Its first column stays 0, since a member's vector has its bias there.
        self.tried_factors = np.zeros((self.recipe_count, 1 + self.rank), np.float32)
        super()._fit(history, rng)

    def _sweep(self, history: History, ratings: Floats) -> None:
        from sklearn.linear_model import Ridge

        super()._sweep(history, ratings)
        ridge = Ridge(self.tried_penalty, fit_intercept=False, solver="sparse_cg", tol=0.01)
        member_weights = self._penalty(history.rated.member_counts, 0, self.member_penalty)[:, 1]
        ridge.fit(unit_rows(history.matrix()), self.factors.members[:, 1:], sample_weight=member_weights)
        self.tried_factors[:, 1:] = ridge.coef_.reshape(self.rank, -1).T

    def _member_prior(self, history: History) -> Floats:
        return unit_rows(history.matrix()) @ self.tried_factors
