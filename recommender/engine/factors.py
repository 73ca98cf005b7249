"""Represent members and recipes as short vectors, and solve the least-squares step that all factor models repeat."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from recommender.engine.blocks import BLOCK_CELLS, blocks
from recommender.engine.history import Floats, History, Rows

START_SPREAD = 0.1


@dataclass(frozen=True, eq=False)
class Factors:
    """The model is r̂(u, i) = μ + b(u) + b(i) + p(u)·q(i). A row of `members` or `recipes` is a bias, then factors."""

    mean: float
    members: Floats
    recipes: Floats

    @classmethod
    def random(cls, mean: float, shape: tuple[int, int], rank: int, rng: np.random.Generator) -> Self:
        members, recipes = (START_SPREAD * rng.standard_normal((count, 1 + rank), np.float32) for count in shape)
        return cls(mean, members, recipes)

    def predict(self, members: Rows, recipes: Rows) -> Floats:
        own, other = self.members[members], self.recipes[recipes]
        return self.mean + own[:, 0] + other[:, 0] + np.einsum("nk,nk->n", own[:, 1:], other[:, 1:])

    def score(self, members: Rows | slice = slice(None)) -> Floats:
        own = self.members[members]
        return self.mean + own[:, :1] + self.recipes[:, 0] + own[:, 1:] @ self.recipes[:, 1:].T

    def residuals(self, rated: History) -> Floats:
        return rated.ratings - self.predict(rated.member_rows, rated.recipe_rows)

    def solve_members(self, ratings: csr_array, penalty: Floats, prior: Floats | float = 0) -> Self:
        """Return the same recipes, with the members who best explain a members-by-recipes matrix of ratings."""
        return replace(self, members=self._solve(ratings, self.recipes, penalty, prior, trust=1))

    def solve_recipes(
        self, ratings: csr_array, penalty: Floats, prior: Floats | float = 0, trust: Floats | float = 1
    ) -> Self:
        """Return the same members, with the recipes that best explain the ratings.

        `trust` weighs each member's ratings.
        """
        return replace(self, recipes=self._solve(ratings.T.tocsr(), self.members, penalty, prior, trust))

    def _solve(
        self, ratings: csr_array, others: Floats, penalty: Floats, prior: Floats | float, trust: Floats | float
    ) -> Floats:
        design = others.copy()
        design[:, 0] = 1
        weights = np.broadcast_to(trust, len(others))[ratings.indices]
        left = _holding(ratings, weights * (ratings.data - self.mean - others[ratings.indices, 0]))
        return solve_rows(_holding(ratings, weights), design, left @ design + penalty * prior, penalty)


def solve_rows(
    weights: csr_array, design: Floats, right: Floats, penalty: Floats | float, shared: Floats | float = 0
) -> Floats:
    """Solve (Σⱼ weights[r, j] dⱼdⱼᵀ + shared + diag(penalty[r])) x = right[r] for each row r; dⱼ is design[j]."""
    width, penalty = design.shape[1], np.broadcast_to(penalty, right.shape)
    used = np.flatnonzero(np.bincount(weights.indices))
    weights, diagonal = weights[:, used], np.arange(width)
    products = np.einsum("nk,nl->nkl", design[used], design[used]).reshape(-1, width * width)
    solved = np.empty(right.shape, np.float32)
    for block in blocks(len(right), width**2):
        left = (weights[block] @ products).reshape(-1, width, width) + shared
        left[:, diagonal, diagonal] += penalty[block]
        solved[block] = np.linalg.solve(left, right[block, :, None])[..., 0]
    return solved


def solver_bytes(history: History, width: int) -> int:
    """Return the bytes that a fit holds: a square matrix for each non-empty row, a few blocks, and the vectors."""
    used = max(np.count_nonzero(history.member_counts), np.count_nonzero(history.recipe_counts))
    return 4 * (width**2 * int(used) + 4 * BLOCK_CELLS + 10 * width * sum(history.shape))


def _holding(matrix: csr_array, values: Floats) -> csr_array:
    return csr_array((values.astype(np.float32), matrix.indices, matrix.indptr), matrix.shape)
