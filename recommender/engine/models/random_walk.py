"""This part of the blend scores how much more a recipe is liked by members who share one's likes than by everyone.

    overlap(u, v) = mean of [v likes j] / √likes(j)    over the recipes j that u likes
    affinity(u, v) = (overlap(u, v) - overlap(everyone, v)) / likes(v)
    score(u, i) = Σ affinity(u, v) · ([v likes i] - chance(v, i)) / √(likes(i) + damping)    over the members v

chance is what v's activity and i's popularity would lead one to expect. It is a walk of three steps on the graph of
likes (Cooper and others 2014), set against everyone's walk. It sees the small circles that latent factors smooth away.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from recommender.engine.history import Floats, History, Rows
from recommender.engine.models.base import Model


@dataclass
class RandomWalk(Model):
    damping: float = 10  # This is in likes, and was chosen on parts of allrecipes's training split.

    def _fit(self, history: History, rng: np.random.Generator) -> None:
        self.likes, counts = history.liked.matrix(), self.fallback_scores
        self.likers, self.shares = csr_array(self.likes.T), counts / max(self.likes.nnz, 1)
        self.rarity = 1 / np.sqrt(counts.clip(min=1))
        self.usual = self.likes @ (self.shares * self.rarity)
        self.activity = history.liked.member_counts.clip(min=1).astype(np.float32)
        # In units of the usual affinity of a like, which shrinks as a site grows.
        self.scales = self.likes.nnz / (float(self.usual.sum()) or 1) / np.sqrt(counts + self.damping)

    def _score(self, members: Rows) -> Floats:
        return self._lift(self.likes[members])

    def _fold_in(self, new_history: History) -> Floats:
        return self._lift(new_history.liked.matrix())

    def _lift(self, asked: csr_array) -> Floats:
        counts = asked.sum(axis=1)[:, None]
        asked.data *= self.rarity[asked.indices]
        excess = ((asked @ self.likers).toarray() - counts * self.usual) / counts.clip(min=1)
        walked = (self.likers @ (excess / self.activity).T).T
        return (walked - np.outer(excess.sum(axis=1), self.shares)) * self.scales
