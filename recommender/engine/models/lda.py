"""Latent Dirichlet allocation takes members as documents and likes as words, and scores Σ P(z | u) P(i | z).

It follows Blei, Ng and Jordan 2003, "Latent Dirichlet allocation", by scikit-learn's variational Bayes. The Dirichlet
priors are fixed, and a member's mixture is the fixed point of the paper's update with each topic at its mean.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import digamma

from recommender.engine.history import Floats, History, Rows
from recommender.engine.levels import proportions
from recommender.engine.models.base import Model

MIXTURE_STEPS = 20


@dataclass
class LDA(Model):
    # These were chosen on parts of the training data of allrecipes and foodcom.
    topic_count: int = 8
    mixture_prior: float = 0.5
    topic_prior: float = 0.5
    sweeps: int = 30

    def bytes_needed(self, history: History) -> int:
        return 8 * self.topic_count * (4 * len(history.recipes) + 2 * len(history))

    def _fit(self, history: History, rng: np.random.Generator) -> None:
        from sklearn.decomposition import LatentDirichletAllocation

        allocation = LatentDirichletAllocation(
            self.topic_count,
            doc_topic_prior=self.mixture_prior,
            topic_word_prior=self.topic_prior,
            max_iter=self.sweeps,
            max_doc_update_iter=MIXTURE_STEPS,
            random_state=rng.integers(2**31),
        )
        with np.errstate(divide="ignore"):  # The fit ends by taking the perplexity per like, and there may be none.
            allocation.fit(history.liked.matrix(history.liked.strengths))
        self.topics = proportions(allocation.components_).T.copy()
        self.mixtures = self._mixtures(history.liked)

    def _mixtures(self, liked: History) -> Floats:
        """Return each member's mixture of topics. It is computed here because web workers do not load scikit-learn."""
        counts, chances = np.ones((len(liked.members), self.topic_count)), self.topics[liked.recipe_rows]
        for _ in range(MIXTURE_STEPS):
            preference_weights = np.exp(digamma(counts))
            surprise = liked.matrix(liked.strengths / np.vecdot(preference_weights[liked.member_rows], chances))
            counts = self.mixture_prior + preference_weights * (surprise @ self.topics)
        return proportions(counts)

    def _score(self, members: Rows) -> Floats:
        return self.mixtures[members] @ self.topics.T

    def _fold_in(self, new_history: History) -> Floats:
        return self._mixtures(new_history.liked) @ self.topics.T
