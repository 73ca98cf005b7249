"""Treat ratings as categories, for the models that give each number of stars a probability."""

import numpy as np
from scipy.sparse import csr_array

from recommender.engine.history import Floats, History

SHARE_SHRINKAGE = 5  # The prior weighs as much as this many ratings.


def one_hot(rated: History, levels: Floats) -> csr_array:
    """Return a matrix of members by (recipe, level), recipe-major. A rating counts as its nearest level."""
    nearest = np.searchsorted((levels[1:] + levels[:-1]) / 2, rated.ratings)
    places = rated.member_rows, rated.recipe_rows * len(levels) + nearest
    return csr_array((np.ones(len(rated), np.float32), places), (len(rated.members), len(rated.recipes) * len(levels)))


def level_shares(votes: csr_array, levels: Floats) -> Floats:
    """Return how each recipe's ratings spread over the levels, shrunk towards the spread of all ratings."""
    counts = votes.sum(axis=0).reshape(-1, len(levels))
    return proportions(counts + SHARE_SHRINKAGE * proportions(counts.sum(axis=0), axis=0))


def proportions(counts: Floats, axis: int = 1) -> Floats:
    return counts / counts.sum(axis=axis, keepdims=True)
