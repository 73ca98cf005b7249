"""Compare models by fitting each on a trial's training part alone, and judging it on the rest."""

from dataclasses import dataclass, field
from enum import StrEnum
from time import perf_counter

import numpy as np

from common.messages import Message, gettext_noop
from recommender.engine.history import History
from recommender.engine.metrics import Figures, Trial, ranking_figures, rating_figures
from recommender.engine.models.base import Model
from recommender.engine.splits import hold_out, hold_out_members, hold_out_recipes, sample_members

FIGURES = ("mae", "rmse", "precision", "recall", "ndcg", "coverage", "novelty", "serendipity", "seconds")

# With less than this held out, NDCG's standard error is as large as the usual gap between a good and a poor model.
FEWEST_MEMBERS = 10
FEWEST_ENTRIES = 100
MOST_MEMBERS = 2000  # A larger site is judged on a sample, as more would cost time and change nothing.


class Scenario(StrEnum):
    REGULARS = "regulars"
    NEWCOMERS = "newcomers"
    NEW_RECIPES = "new-recipes"


SPLITS = {Scenario.REGULARS: hold_out, Scenario.NEWCOMERS: hold_out_members, Scenario.NEW_RECIPES: hold_out_recipes}


@dataclass(frozen=True)
class ModelResult:
    """A result holds the figures that apply to a model, or the reason why it was left out."""

    figures: Figures = field(default_factory=dict)
    cannot_fit_reason: Message | None = None


def make_trial(history: History, scenario: Scenario, seed: int = 0) -> Trial:
    """Split a history into a trial for a scenario. New recipes compete only with each other."""
    rng = np.random.default_rng(seed)
    train, test = SPLITS[scenario](history, rng)
    candidates = np.unique(test.recipe_rows) if scenario is Scenario.NEW_RECIPES else None
    return Trial.of(train, sample_members(test, rng, MOST_MEMBERS), seed, candidates)


def too_little(trial: Trial) -> Message | None:
    """Return a warning if the test part is so small that the figures would be noise."""
    members, entries = np.count_nonzero(trial.test.member_counts), len(trial.test)
    if members >= FEWEST_MEMBERS and entries >= FEWEST_ENTRIES:
        return None
    template = gettext_noop(
        "Too little history to compare models: the test has %(entries)s ratings or cookings by %(members)s members, "
        "and needs at least %(fewest_entries)s by %(fewest_members)s."
    )
    return Message(
        template, entries=entries, members=int(members), fewest_entries=FEWEST_ENTRIES, fewest_members=FEWEST_MEMBERS
    )


def evaluate_model(model: Model, trial: Trial, seed: int = 0) -> ModelResult:
    if cannot_fit_reason := model.cannot_fit_reason(trial.train):
        return ModelResult(cannot_fit_reason=cannot_fit_reason)
    start = perf_counter()
    model.fit(trial.train, seed)
    figures = rating_figures(model, trial) | ranking_figures(model, trial)
    return ModelResult(figures | {"seconds": perf_counter() - start})
