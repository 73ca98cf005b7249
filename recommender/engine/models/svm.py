"""Each member gets a support vector machine, r̂(u, i) = baseline(u, i) + Σ a(u, j) x(j)·x(i) over the rated j.

It follows Grčar, Fortuna, Mladenič and Grobelnik 2006, "kNN versus SVM in the collaborative filtering framework". A
recipe's features x are what the other members gave it. Linear support vector regression, on what the bias baseline
leaves of the ratings, which also stands in for the intercept. Fresh feedback needs a new fit.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from recommender.engine.blocks import blocks, pick_pairs
from recommender.engine.history import Floats, History, Rows
from recommender.engine.models.base import RatingModel


@dataclass
class SVM(RatingModel):
    # These were chosen on a part of MovieLens's first training fold.
    cost: float = 0.4
    margin: float = 0.3  # The margin is in stars.
    shrinkage: float = 20.0  # This is added to a recipe's squared length, so that few ratings make a short vector.

    def bytes_needed(self, history: History) -> int:
        return 8 * 4 * int(history.rated.member_counts.max(initial=0)) ** 2

    def _fit(self, history: History, rng: np.random.Generator) -> None:
        rated = history.rated
        left = self.biases.residuals(rated)
        lengths = np.sqrt(np.bincount(rated.recipe_rows, left**2, self.recipe_count) + self.shrinkage)
        values = left / lengths[rated.recipe_rows]
        self.features = rated.matrix(values).T.tocsr()
        duals = np.zeros(len(rated))
        for start, stop in pairwise(np.unique(np.cumsum([0, *rated.member_counts]))):
            own = slice(start, stop)
            duals[own] = self._duals(self.features[rated.recipe_rows[own]], values[own], left[own])
        self.duals = rated.matrix(duals)

    def _duals(self, recipes: csr_array, own_feature: Floats, targets: Floats) -> Floats:
        from sklearn.svm import SVR

        # The member's own ratings are taken out, or the features would hold the answers.
        kernel = (recipes @ recipes.T).toarray() - np.outer(own_feature, own_feature)
        machine = SVR(kernel="precomputed", C=self.cost, epsilon=self.margin).fit(kernel, targets)
        duals = np.zeros(len(targets))
        duals[machine.support_] = machine.dual_coef_[0]
        return duals

    def _predict(self, members: Rows, recipes: Rows, days: Floats) -> Floats:
        return pick_pairs(self._score, members, recipes, self.recipe_count)

    def _score(self, members: Rows) -> Floats:
        preference_weights = [
            self._preference_matrix(members[block]) for block in blocks(len(members), self.member_count)
        ]
        return self.biases.score(members) + np.vstack(preference_weights)

    def _preference_matrix(self, members: Rows) -> Floats:
        weights = (self.duals[members] @ self.features).toarray()
        weights[np.arange(len(members)), members] = 0
        return weights @ self.features.T
