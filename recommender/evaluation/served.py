"""Wrap the pipeline that the site serves as a model, so that it is judged in the same way as the others."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from food.restrictions import Restrictions
from recommender.engine.history import Answers, Floats, History, Ids, Rows
from recommender.engine.models.base import Model
from recommender.engine.models.blend import Blend
from recommender.index.catalogue import Catalogue
from recommender.personal.history import Interactions
from recommender.personal.pipeline import Pipeline
from recommender.personal.profile import Profile
from recommender.personal.training import TrainedBlend


@dataclass
class ForYou(Model):
    """This model runs the home page's "For you", with its candidates, scores and reranking, on a given history.

    A member is known by the training history and their taste answers alone, as on the last day of that history.
    """

    catalogue: Catalogue
    blend: Blend

    def _fit(self, history: History, rng: np.random.Generator) -> None:
        answers = history.attributes.columns if history.attributes else Ids([])
        self.trained = TrainedBlend(self.blend.fit(history, int(rng.integers(2**31))), history.recipes, answers, {})
        self.history, self.rows = history, self.catalogue.rows_of(history.recipes.ids)
        self.today = int(np.nan_to_num(history.days).max())

    def _score(self, members: Rows) -> Floats:
        return np.array([self._ranked(member)[self.rows] for member in members.tolist()])

    def _ranked(self, member: int) -> Floats:
        """Return scores for the catalogue's rows that put the served list first, in its order."""
        interactions = Interactions.from_history(self.history.take(self.history.member_rows == member))
        member_id = int(self.history.members.ids[member])
        profile = Profile(self.catalogue, member_id, self._answers(member), interactions, self.today)
        pipeline = Pipeline(profile, self.trained, Restrictions())
        served, scores = list(pipeline.for_you()), pipeline.list_scores.copy()
        scores[served] = scores.max() + np.arange(len(served), 0, -1)
        return scores

    def _answers(self, member: int) -> Answers:
        answers = defaultdict(list)
        if attributes := self.history.attributes:
            for column in attributes.columns.ids[attributes.matrix[[member]].indices].tolist():
                name, _, value = column.partition("=")
                answers[name].append(value)
        return answers
