"""This is implicit alternating least squares (Hu, Koren and Volinsky 2008), fitted by the package implicit.

    minimise Σ c(u, i) · (p(u, i) - x(u) · y(i))² + λ · (Σ |x|² + Σ |y|²)

p is 1 for a recipe that the member liked and 0 for any other; the confidence c is 1 for an untried recipe and more for
a tried one. Fresh feedback is folded in by solving for x(u) once, with the recipes' factors y held fixed.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, csr_matrix

from recommender.engine.content_profile import preference_weights
from recommender.engine.history import Floats, History, Rows
from recommender.engine.models.base import Model


@dataclass
class Als(Model):
    # These were chosen on a part of allrecipes's training split.
    size: int = 64
    confidence: float = 4
    shrinkage: float = 1.1
    sweeps: int = 12

    def _fit(self, history: History, rng: np.random.Generator) -> None:
        members, recipes = np.flatnonzero(history.member_counts), np.flatnonzero(history.recipe_counts)
        # λ removes patterns weaker than itself, so it follows the strongest that chance would put in such a matrix.
        chance = np.sqrt(len(history) / len(members)) + np.sqrt(len(history) / len(recipes))
        self.penalty = float(self.shrinkage * self.confidence * chance)
        self.member_factors = np.zeros((self.member_count, self.size), np.float32)
        factors = np.zeros((self.recipe_count, self.size), np.float32)
        confidences = self._confidences(history)[members][:, recipes]
        self.member_factors[members], factors[recipes] = self._factorise(confidences, rng)
        self._adopt(factors)

    def _score(self, members: Rows) -> Floats:
        return self.member_factors[members] @ self.factors.T

    def _fold_in(self, new_history: History) -> Floats:
        confidences = self._confidences(new_history)
        spans = map(slice, confidences.indptr[:-1], confidences.indptr[1:])
        members = [self._member_factors(confidences.indices[span], confidences.data[span]) for span in spans]
        return np.array(members, np.float32).reshape(-1, self.size) @ self.factors.T

    def _member_factors(self, recipes: Rows, confidences: Floats) -> Floats:
        """Return x = (YᵀY + λI + Σ (c - 1) · y yᵀ)⁻¹ · Σ c · p · y for each member."""
        factors = self.factors[recipes]
        curvature = self.gram + (factors.T * (np.abs(confidences) - 1)) @ factors
        return np.linalg.solve(curvature, confidences.clip(min=0) @ factors)

    def _adopt(self, factors: Floats) -> None:
        self.factors = factors
        self.gram = factors.T @ factors + self.penalty * np.eye(self.size, dtype=np.float32)

    def _confidences(self, history: History) -> csr_array:
        """Return the confidence of each entry, negative where p is 0, which is how implicit takes them."""
        preference = preference_weights(history.strengths, history.ratings)
        return history.matrix(np.where(preference > 0, 1, -1) * (1 + (self.confidence - 1) * np.abs(preference)))

    def _factorise(self, confidences: csr_array, rng: np.random.Generator) -> tuple[Floats, Floats]:
        from implicit.cpu.als import AlternatingLeastSquares
        from threadpoolctl import threadpool_limits

        with threadpool_limits(1):  # This leaves the other cores to the web workers.
            solver = AlternatingLeastSquares(
                self.size, self.penalty, iterations=self.sweeps, num_threads=1, random_state=rng
            )
            solver.fit(csr_matrix(confidences), show_progress=False)
        return solver.user_factors, solver.item_factors
