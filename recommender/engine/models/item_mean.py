"""The item mean: r̂(u, i) = the mean rating of recipe i, or of all recipes if it has none. The yardstick."""

from dataclasses import dataclass

import numpy as np

from recommender.engine.biases import shrunk_means
from recommender.engine.history import Floats, History, Rows
from recommender.engine.models.base import RatingModel


@dataclass
class ItemMean(RatingModel):
    def _fit(self, history: History, rng: np.random.Generator) -> None:
        rated, mean = history.rated, self.biases.mean
        self.means = mean + shrunk_means(rated.recipe_rows, rated.ratings - mean, self.recipe_count, shrinkage=0)

    def _predict(self, members: Rows, recipes: Rows, days: Floats) -> Floats:
        return self.means[recipes]

    def _score(self, members: Rows) -> Floats:
        return self.means

    def _fold_in(self, fresh: History) -> Floats:
        return self.means
