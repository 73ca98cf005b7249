"""Define the interface that all collaborative models share.

A model is a dataclass whose fields are its settings. `_fit` leaves what it learns in attributes that `packing` can
save. The public methods deal with unknown rows, so the hooks see only rows of the fitted history, though some of
those have no entry. Only `_fit` may import more than numpy and scipy.
"""

from abc import ABC, abstractmethod
from enum import Enum
from typing import ClassVar, Self

import numpy as np

from common.messages import BadInputError, Message, gettext_noop
from recommender.engine.biases import Biases
from recommender.engine.history import Floats, History, Mask, Rows

MEMORY_LIMIT = 2**30  # One fit may ask for this many bytes.


class Prerequisite(Enum):
    """A prerequisite is something that a model cannot do without. The value is the message shown when it is missing."""

    HISTORY = gettext_noop("There is no history to learn from.")
    RATINGS = gettext_noop("Needs star ratings, and the history has none.")
    DATES = gettext_noop("Needs dated ratings, and the history has none.")
    TEXT = gettext_noop("Needs the recipes' text, and there is none.")
    ATTRIBUTES = gettext_noop("Needs members' answers about themselves, and there are none.")

    def met_by(self, history: History) -> bool:
        match self:
            case Prerequisite.HISTORY:
                return len(history) > 0
            case Prerequisite.RATINGS:
                return len(history.rated) > 0
            case Prerequisite.DATES:
                return not np.isnan(history.rated.days).all()
            case Prerequisite.TEXT:
                return history.text is not None and history.text.nnz > 0
            case Prerequisite.ATTRIBUTES:
                return history.attributes is not None and history.attributes.matrix.nnz > 0


class Model(ABC):
    """A model ranks recipes for members. Both are rows of the fitted history, and any other row is unknown."""

    prerequisites: ClassVar[tuple[Prerequisite, ...]] = (Prerequisite.HISTORY,)

    def cannot_fit_reason(self, history: History) -> Message | None:
        """Return why the model cannot be fitted on this history, or None if it can."""
        for prerequisite in self.prerequisites:
            if not prerequisite.met_by(history):
                return Message(prerequisite.value)
        if (size := self.bytes_needed(history)) > MEMORY_LIMIT:
            template = gettext_noop("Would need %(needed)s MB of memory; the limit is %(limit)s MB.")
            return Message(template, needed=size >> 20, limit=MEMORY_LIMIT >> 20)
        return None

    def bytes_needed(self, history: History) -> int:
        """Return the peak memory of a fit. Models that need much more than the history itself override this."""
        return 0

    def fit(self, history: History, seed: int = 0) -> Self:
        if cannot_fit_reason := self.cannot_fit_reason(history):
            raise BadInputError(cannot_fit_reason.template, **cannot_fit_reason.values)
        self.member_count, self.recipe_count = history.shape
        self._fit_fallback(history)
        self._fit(history, np.random.default_rng(seed))
        return self

    def predict(self, members: Rows, recipes: Rows, days: Floats | None = None) -> Floats | None:
        """Return the rating of each pair, on the given days if known. A model that only ranks returns None."""
        return None

    def score(self, members: Rows) -> Floats:
        """Return scores as members by recipes, tried ones included. Higher is better. Ask for a block at a time."""
        known = _within(members, self.member_count)
        scores = np.empty((len(members), self.recipe_count), np.float32)
        scores[~known] = self.fallback_scores
        if known.any():
            scores[known] = self._score(members[known])
        return scores

    @classmethod
    def can_fold_in(cls) -> bool:
        """Return whether the model offers `fold_in`."""
        return cls._fold_in is not Model._fold_in

    def fold_in(self, new_history: History) -> Floats:
        """Return scores like `score` for every member of a new history over the fitted recipes, without retraining."""
        return np.array(np.broadcast_to(self._fold_in(new_history), new_history.shape), np.float32)

    def _knows(self, members: Rows, recipes: Rows) -> Mask:
        return _within(members, self.member_count) & _within(recipes, self.recipe_count)

    def _fit_fallback(self, history: History) -> None:
        self.fallback_scores: Floats = history.liked.recipe_counts.astype(np.float32)

    @abstractmethod
    def _fit(self, history: History, rng: np.random.Generator) -> None: ...

    @abstractmethod
    def _score(self, members: Rows) -> Floats: ...

    def _fold_in(self, new_history: History) -> Floats:
        raise NotImplementedError(f"{type(self).__name__} must be retrained to take in feedback")


class RatingModel(Model):
    """This model predicts ratings within the range it saw, and ranks by them. Unknown rows get the bias baseline."""

    prerequisites: ClassVar[tuple[Prerequisite, ...]] = (Prerequisite.HISTORY, Prerequisite.RATINGS)

    def predict(self, members: Rows, recipes: Rows, days: Floats | None = None) -> Floats:
        known = self._knows(members, recipes)
        days = np.full(len(members), np.nan) if days is None else days
        ratings = self.biases.predict(members, recipes)
        if known.any():
            ratings[known] = self._predict(members[known], recipes[known], days[known])
        return ratings.clip(self.levels[0], self.levels[-1])

    def _fit_fallback(self, history: History) -> None:
        self.levels = history.levels
        self.biases = Biases.of(history.rated)
        self.fallback_scores = self.biases.mean + self.biases.recipes

    @abstractmethod
    def _predict(self, members: Rows, recipes: Rows, days: Floats) -> Floats:
        """Return the rating of each pair of known rows. A day is NaN where it is unknown."""

    def _score(self, members: Rows) -> Floats:
        recipes, days = np.arange(self.recipe_count), np.full(self.recipe_count, np.nan)
        return np.array([self._predict(np.full_like(recipes, member), recipes, days) for member in members])


def _within(rows: Rows, count: int) -> Mask:
    return (rows >= 0) & (rows < count)
