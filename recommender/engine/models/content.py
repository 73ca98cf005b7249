"""Map content to latent factors, in order to place a recipe that nobody has cooked (Gantner and others 2010).

W = argmin Σ |y(i) - ȳ - t(i) · W|² + ridge · |W|²    over the tried recipes, with text t and ALS factors y
score(u, i) = x(u) · (ȳ + t(i) · W)
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from recommender.engine.history import Floats, History
from recommender.engine.models.als import Als
from recommender.engine.models.base import Prerequisite

RIDGE = 20  # This was chosen on recipes held out of allrecipes's training split.
STEPS = 15  # Conjugate gradients take this many steps.


@dataclass
class ContentMap(Als):
    prerequisites = (Prerequisite.HISTORY, Prerequisite.TEXT)

    def _fit(self, history: History, rng: np.random.Generator) -> None:
        super()._fit(history, rng)
        self._adopt(self.factors[history.recipe_counts > 0].mean(axis=0) + predict_from_text(history, self.factors))


def predict_from_text(history: History, values: Floats) -> Floats:
    """Predict from each recipe's text how far its row of values lies from the mean of the tried recipes."""
    text, tried = history.whole_text, history.recipe_counts > 0
    return text @ ridge_regression(text[tried], values[tried] - values[tried].mean(axis=0), RIDGE)


def ridge_regression(inputs: csr_array, targets: Floats, ridge: float) -> Floats:
    """Solve for all targets at once by conjugate gradients, which never form the features-by-features matrix."""
    residual = inputs.T @ targets
    weights, direction, size = np.zeros_like(residual), residual.copy(), _column_dots(residual, residual)
    for _ in range(STEPS):
        bent = inputs.T @ (inputs @ direction) + ridge * direction
        step = size / _column_dots(direction, bent)
        weights += step * direction
        residual -= step * bent
        before, size = size, _column_dots(residual, residual)
        direction = residual + size / before * direction
    return weights


def _column_dots(left: Floats, right: Floats) -> Floats:
    """Return the dot product of each pair of columns. It is never quite zero, so it is safe to divide by."""
    return np.einsum("ij,ij->j", left, right) + np.float32(1e-30)
