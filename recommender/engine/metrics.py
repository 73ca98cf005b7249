"""Compute the figures by which a fitted model is judged on held-out entries."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from recommender.engine.blocks import blocks
from recommender.engine.history import UNKNOWN, History, Rows
from recommender.engine.models.base import Model
from recommender.engine.models.popular import Popular

TOP = 10
GAINS = 1 / np.log2(np.arange(TOP) + 2)

Figures = dict[str, float]


@dataclass(frozen=True, eq=False)
class Trial:
    """A trial has entries to learn from and entries to be judged on, over the same members and recipes."""

    train: History
    test: History
    candidates: Rows  # These recipes may be suggested. They are shuffled, so that their order settles no tie.

    @classmethod
    def of(cls, train: History, test: History, seed: int = 0, candidates: Rows | None = None) -> Self:
        rows = np.arange(len(train.recipes)) if candidates is None else candidates
        return cls(train, test, np.random.default_rng(seed).permutation(rows))

    @cached_property
    def obvious(self) -> Rows:
        """Return the ten most popular untried recipes for each member who liked something in the test."""
        return top_lists(Popular().fit(self.train), self, np.unique(self.test.liked.member_rows))


def rating_figures(model: Model, trial: Trial) -> Figures:
    """Return MAE and RMSE, or nothing if the model only ranks or the test has no ratings."""
    rated = trial.test.rated
    if not len(rated) or (ratings := model.predict(rated.member_rows, rated.recipe_rows, rated.days)) is None:
        return {}
    errors = np.asarray(ratings, float) - rated.ratings
    return {"mae": float(np.abs(errors).mean()), "rmse": float(np.sqrt(np.mean(errors**2)))}


def ranking_figures(model: Model, trial: Trial) -> Figures:
    """Return the figures of each member's top ten, over the members who liked something in the test."""
    liked = trial.test.liked
    members, wanted = np.unique(liked.member_rows, return_counts=True)
    if not len(members) or _is_blind(model, trial, members):
        return {}
    lists = top_lists(model, trial, members)
    listed = lists != UNKNOWN
    pairs = members[:, None] * len(liked.recipes) + lists
    hits = listed & np.isin(pairs, liked.pairs)
    obvious = (lists[:, :, None] == trial.obvious[:, None, :]).any(axis=2)
    ndcgs = hits @ GAINS / GAINS.cumsum()[wanted.clip(max=TOP) - 1]
    return {
        "precision": float(hits.mean()),
        "recall": float(np.mean(hits.sum(axis=1) / wanted)),
        "ndcg": float(ndcgs.mean()),
        "ndcg_error": float(ndcgs.std() / np.sqrt(len(members))),
        "coverage": len(np.unique(lists[listed])) / len(trial.candidates),
        "novelty": _novelty(lists[listed], trial.train),
        "serendipity": float(np.mean(hits & ~obvious)),
    }


def top_lists(model: Model, trial: Trial, members: Rows) -> Rows:
    """Return for each member the ten best untried candidates, padded with UNKNOWN if they run out."""
    lists, tried = np.full((len(members), TOP), UNKNOWN), trial.train.matrix()
    length = min(TOP, len(trial.candidates))
    for block in blocks(len(members), tried.shape[1]):
        costs = -model.score(members[block])
        costs[tried[members[block]].nonzero()] = np.inf
        costs = costs.take(trial.candidates, axis=1)
        best = np.argpartition(costs, length - 1)[:, :length]
        best = np.take_along_axis(best, np.take_along_axis(costs, best, axis=1).argsort(), axis=1)
        untried = np.take_along_axis(costs, best, axis=1) < np.inf
        lists[block, :length] = np.where(untried, trial.candidates[best], UNKNOWN)
    return lists


def _is_blind(model: Model, trial: Trial, members: Rows) -> bool:
    """Return whether all candidates are new and score alike, so that any figure would depend on their order alone."""
    if trial.train.recipe_counts[trial.candidates].any():
        return False
    scores = (model.score(members[block])[:, trial.candidates] for block in blocks(len(members), model.recipe_count))
    return not any(np.ptp(table, axis=1).any() for table in scores)


def _novelty(suggested: Rows, train: History) -> float:
    """Return the mean self-information in bits: 0 for a recipe that all have tried, 10 for one in a thousand."""
    shares = (train.recipe_counts[suggested] + 1) / (np.count_nonzero(train.member_counts) + 1)
    return float(np.log2(1 / shares).sum() / max(len(suggested), 1))
