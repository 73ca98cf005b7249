"""Match the trained blend, whose columns are recipe ids, to the rows of a catalogue."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from recommender.engine.content_profile import mean_text
from recommender.engine.history import UNKNOWN, Attributes, Floats, Ids, Rows
from recommender.engine.models.blend import CONTENT, PRIORS
from recommender.index.catalogue import Catalogue
from recommender.personal.item_features import segment_vectors
from recommender.personal.profile import Profile
from recommender.personal.training import TrainedBlend


@dataclass(frozen=True, eq=False)
class CollaborativeSignals:
    """These signals are what all members' feedback says about each row.

    The blend knows no private recipe, and none that was added since it was trained. A private copy of a public recipe
    takes over what is known of its original.
    """

    catalogue: Catalogue
    trained: TrainedBlend | None

    def weight(self, signal: str) -> float:
        """Return a signal's weight in the blend. Until a blend is trained, only the content profile has any."""
        return (self.trained.blend.weights if self.trained else {CONTENT: PRIORS[CONTENT].default}).get(signal, 0)

    @property
    def is_fitted(self) -> bool:
        """Return whether the site has had enough history to fit the blend's weights."""
        return bool(self.trained and self.trained.blend.weighed_on)

    @cached_property
    def likes(self) -> Floats:
        """Return how many members like each row."""
        return _likes(self.trained, self._columns)

    @property
    def mean_text(self) -> Floats:
        """Return the item vector of the average dish that members like."""
        return _of_base(self.catalogue.base_part, self.trained)[1]

    def shares(self, profile: Profile) -> dict[str, Floats]:
        """Return what each collaborative signal adds to the person's score for each row."""
        if not (trained := self.trained):
            return {}
        answers = Attributes.of([profile.answers], trained.answers.ids)
        own = profile.interactions.history(
            members=Ids([profile.member_id]), recipes=trained.recipes, attributes=answers
        )
        return {
            name: _by_row(share[0], self._columns) for name, share in trained.blend.collaborative_shares(own).items()
        }

    @cached_property
    def _columns(self) -> Rows:
        catalogue = self.catalogue
        base = _of_base(catalogue.base_part, self.trained)[0]
        added = [catalogue.originals.get(pk, pk) for pk in catalogue.ids[len(base) :].tolist()]
        return np.append(base, _columns(self.trained, np.array(added))) if added else base


@lru_cache(maxsize=1)
def _of_base(base: Catalogue, trained: TrainedBlend | None) -> tuple[Rows, Floats]:
    """Return the blend's column for each row of the base segment, and the mean text of that segment."""
    columns = _columns(trained, base.ids)
    return columns, mean_text(segment_vectors(base), _likes(trained, columns))


def _columns(trained: TrainedBlend | None, ids: np.ndarray) -> Rows:
    return trained.recipes.rows_of(ids) if trained else np.full(len(ids), UNKNOWN)


def _likes(trained: TrainedBlend | None, columns: Rows) -> Floats:
    return _by_row(trained.blend.likes, columns) if trained else np.zeros(len(columns), np.float32)


def _by_row(values: np.ndarray, columns: Rows) -> Floats:
    return np.append(values.astype(np.float32), np.float32(0)).take(columns)  # UNKNOWN is -1, and so takes the 0.
