"""The item mean predicts the mean rating of a recipe, or of all recipes if it has none. It serves as a reference."""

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

    def _fold_in(self, new_history: History) -> Floats:
        return self.means
