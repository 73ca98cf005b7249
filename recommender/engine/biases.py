"""Biases say how far each member and each recipe stands from the mean rating: r̂(u, i) = μ + b(u) + b(i)."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from recommender.engine.history import Floats, History, Rows

# In ratings: a bias counts half when it rests on this many. Chosen on a part of MovieLens's first training fold.
MEMBER_SHRINKAGE = 5
RECIPE_SHRINKAGE = 3
SWEEPS = 10


@dataclass(frozen=True, eq=False)
class Biases:
    mean: float
    members: Floats
    recipes: Floats

    @classmethod
    def of(cls, rated: History, sweeps: int = SWEEPS) -> Self:
        """Fit by regularised least squares, solving for recipes and members in turn. One sweep gives shrunk means."""
        mean = float(rated.ratings.mean(dtype=float))
        members: Floats = np.zeros(len(rated.members))
        for _ in range(sweeps):
            left = rated.ratings - mean - members[rated.member_rows]
            recipes = shrunk_means(rated.recipe_rows, left, len(rated.recipes), RECIPE_SHRINKAGE)
            members = _member_biases(rated, mean, recipes)
        return cls(mean, members, recipes)

    def folded_in(self, rated: History) -> "Biases":
        """Return biases with the same recipes, and with the members of another history."""
        return Biases(self.mean, _member_biases(rated, self.mean, self.recipes), self.recipes)

    def predict(self, members: Rows, recipes: Rows) -> Floats:
        """Return the predicted rating of each pair. An unknown row has no bias."""
        return self.mean + _known(self.members, members) + _known(self.recipes, recipes)

    def score(self, members: Rows | slice = slice(None)) -> Floats:
        return self.mean + self.members[members, None] + self.recipes

    def residuals(self, rated: History) -> Floats:
        return rated.ratings - self.predict(rated.member_rows, rated.recipe_rows)


def shrunk_means(rows: Rows, values: Floats, count: int, shrinkage: float) -> Floats:
    """Return the mean of each row's values as if it also had `shrinkage` zeros, or 0 for an empty row."""
    sizes = np.bincount(rows, minlength=count) + shrinkage
    return np.bincount(rows, values, count) / np.where(sizes > 0, sizes, 1)


def _member_biases(rated: History, mean: float, recipes: Floats) -> Floats:
    left = rated.ratings - mean - recipes[rated.recipe_rows]
    return shrunk_means(rated.member_rows, left, len(rated.members), MEMBER_SHRINKAGE)


def _known(biases: Floats, rows: Rows) -> Floats:
    return np.where((rows >= 0) & (rows < len(biases)), biases.take(rows, mode="clip"), 0)
