"""Gaussian pLSA models p(v | u, i) = Σ P(z | u) N(v; μ(i, z), s²(i, z)), where v is on the member's own scale.

It follows Hofmann 2003, "Collaborative filtering via Gaussian probabilistic latent semantic analysis". Priors on the
mixtures, means and variances take the place of tempered EM, and a member's scale is centred on their bias.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from scipy.special import softmax

from recommender.engine.biases import Biases, shrunk_means
from recommender.engine.history import Floats, History, Rows
from recommender.engine.levels import proportions
from recommender.engine.models.base import RatingModel

SPREAD_SHRINKAGE = 10  # The prior weighs as much as this many ratings.
LEAST_VARIANCE = 0.01  # This floor is needed when everyone gives the same stars.


@dataclass
class PLSA(RatingModel):
    # These were chosen on a part of MovieLens's first training fold. Both priors are in ratings.
    aspects: int = 10
    mixture_prior: float = 0.5
    mean_prior: float = 3.0
    sweeps: int = 40

    def bytes_needed(self, history: History) -> int:
        return 8 * 9 * len(history.rated) * self.aspects

    def _fit(self, history: History, rng: np.random.Generator) -> None:
        rated = history.rated
        self.variance = max(float(rated.ratings.var()), LEAST_VARIANCE)
        self.centres, self.spreads, values = self._scales(rated, self.biases)
        by_member, by_recipe = (
            _adder(rated.member_rows, self.member_count),
            _adder(rated.recipe_rows, self.recipe_count),
        )
        shares: Floats = rng.dirichlet(np.ones(self.aspects), self.member_count)[rated.member_rows]
        for _ in range(self.sweeps):
            self.mixtures = proportions(by_member @ shares + self.mixture_prior)
            self._describe_recipes(rated, values, shares, by_recipe)
            shares = self._shares(rated, values, self.mixtures)

    def _scales(self, rated: History, biases: Biases) -> tuple[Floats, Floats, Floats]:
        """Return each member's centre and spread, and a column of the ratings on those scales."""
        centres, rows = biases.mean + biases.members, rated.member_rows
        offsets = rated.ratings - centres[rows]
        spreads = np.sqrt(
            self.variance + shrunk_means(rows, offsets**2 - self.variance, len(centres), SPREAD_SHRINKAGE)
        )
        return centres[:, None], spreads[:, None], (offsets / spreads[rows])[:, None]

    def _describe_recipes(self, rated: History, values: Floats, shares: Floats, by_recipe: csr_array) -> None:
        counts, usual = by_recipe @ shares, self.biases.recipes[:, None] / np.sqrt(self.variance)
        self.means = (by_recipe @ (shares * values) + self.mean_prior * usual) / (counts + self.mean_prior)
        errors = by_recipe @ (shares * (values - self.means[rated.recipe_rows]) ** 2)
        pooled = max(errors.sum() / len(rated), LEAST_VARIANCE)
        self.variances = (errors + SPREAD_SHRINKAGE * pooled) / (counts + SPREAD_SHRINKAGE)

    def _shares(self, rated: History, values: Floats, mixtures: Floats) -> Floats:
        """Return how much each aspect accounts for each rating. This is the E step."""
        means, variances = self.means[rated.recipe_rows], self.variances[rated.recipe_rows]
        log_density = -((values - means) ** 2 / variances + np.log(variances)) / 2
        return softmax(np.log(mixtures)[rated.member_rows] + log_density, axis=1)

    def _predict(self, members: Rows, recipes: Rows, days: Floats) -> Floats:
        values = np.vecdot(self.mixtures[members], self.means[recipes])
        return self.centres[members, 0] + self.spreads[members, 0] * values

    def _score(self, members: Rows) -> Floats:
        return self.centres[members] + self.spreads[members] * (self.mixtures[members] @ self.means.T)

    def _fold_in(self, new_history: History) -> Floats:
        rated, count = new_history.rated, len(new_history.members)
        centres, spreads, values = self._scales(rated, self.biases.folded_in(rated))
        by_member = _adder(rated.member_rows, count)
        mixtures: Floats = np.ones((count, self.aspects))
        for _ in range(self.sweeps):
            mixtures = proportions(by_member @ self._shares(rated, values, mixtures) + self.mixture_prior)
        return centres + spreads * (mixtures @ self.means.T)


def _adder(rows: Rows, count: int) -> csr_array:
    """Return the matrix that sums entries by their row."""
    return csr_array((np.ones(len(rows)), (rows, np.arange(len(rows)))), (count, len(rows)))
