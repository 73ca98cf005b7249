"""Score recipes by a kernel density (Parzen 1962) of a member's likes among the recipes' latent factors y.

    kernel(i, j) = exp(SHARPNESS · cos(y(i), y(j)))    or 1 where i is j
    vote(u, j) = strength(u, j) / (1 + likes(j))^RARITY
    density(u, i) = (Σ vote(u, j) · kernel(i, j) / usual(i) + DAMPING) / (Σ vote(u, j) + DAMPING)

usual(i) is the kernel's mean over the votes of everyone, so a density of 1 says nothing about the member. The mean of
a member's factors blurs several tastes into one, whereas the density is high near each of them.
"""

import numpy as np
from scipy.sparse import csr_array

from recommender.engine.blocks import blocks
from recommender.engine.history import Floats, Rows

# These were chosen on parts of allrecipes's training split.
SHARPNESS = 7
RARITY = 0.3
DAMPING = 6  # This is in votes.
SHORT = 0.3  # Factors much shorter than this have learnt little, so their cosines are shrunk toward 0.


def usual_kernel(factors: Floats, counts: Floats, recipes: Rows) -> Floats:
    """Return the kernel's mean at each of `recipes`, over all likes of those recipes. `counts` has every recipe's."""
    everyone = csr_array((counts[recipes], recipes, [0, len(recipes)]), shape=(1, len(counts)))
    sums, votes = _kernel_sums(factors, counts, recipes, everyone)
    return (sums / votes)[0]


def log_density(factors: Floats, counts: Floats, recipes: Rows, usual: Floats, likes: csr_array) -> Floats:
    """Return the logarithm of the density as members by `recipes`, given strengths as members by all recipes."""
    sums, votes = _kernel_sums(factors, counts, recipes, likes)
    return np.log((sums / usual + DAMPING) / (votes + DAMPING))


def _kernel_sums(factors: Floats, counts: Floats, recipes: Rows, likes: csr_array) -> tuple[Floats, Floats]:
    """Return Σ vote · kernel as members by `recipes`, and Σ vote as a column."""
    liked, columns = np.unique(likes.indices, return_inverse=True)
    weights = likes.data / (1 + counts[likes.indices]) ** RARITY
    votes = csr_array((weights, columns, likes.indptr), shape=(likes.shape[0], len(liked)))
    targets, sums = _directions(factors[recipes]), np.zeros((likes.shape[0], len(recipes)), np.float32)
    for block in blocks(len(liked), len(recipes)):
        exponents = (SHARPNESS * _directions(factors[liked[block]])) @ targets.T
        exponents[liked[block, None] == recipes] = 0
        sums += votes[:, block] @ np.exp(exponents, out=exponents)
    return sums, votes.sum(axis=1)[:, None]


def _directions(factors: Floats) -> Floats:
    return factors / np.sqrt(np.einsum("ij,ij->i", factors, factors) + SHORT**2)[:, None]
