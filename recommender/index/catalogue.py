"""The catalogue as one immutable snapshot: a generation's rows, then those of recipes saved since."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from food.lexicon import Food, Lexicon
from food.restrictions import Restrictions
from food.text.normalise import normalise
from recommender.engine.content import Vector
from recommender.engine.dishes import dish_number, plainer_names
from recommender.index.fields import TermField, TextField
from recommender.index.lexicon_snapshot import LexiconSnapshot
from recommender.index.segments import BaseIndex, IndexSegment, Overlay

MOST_CHANGED_NAMES = 100  # each costs a scan of all text; past this, every recipe is in doubt until the rebuild
MOST_REMEMBERED = 128

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Catalogue:
    """Rows run from 0 to size - 1 and mean nothing outside this snapshot.

    A deleted recipe keeps its row and a changed one gains a second, so every list starts from `allowed` or `live`.
    Arrays are shared between requests: combine them with `&`, never in place.
    """

    generation: str
    base: BaseIndex
    overlay: Overlay
    lexicon: Lexicon
    weights: Mapping[str, float]
    _fields: dict[tuple[str, str], Any] = field(default_factory=dict, init=False)
    _remembered: dict[Hashable, Any] = field(default_factory=dict, init=False)

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Keep something derived from this snapshot for as long as it serves, or until too much is kept."""
        if (value := self._remembered.get(key)) is None:
            if len(self._remembered) >= MOST_REMEMBERED:
                self._remembered.clear()
            value = self._remembered[key] = compute()
        return value

    # Rows

    @cached_property
    def size(self) -> int:
        return sum(segment.size for segment in self._segments)

    @property
    def ids(self) -> np.ndarray:
        return self._column("id")

    @cached_property
    def live(self) -> np.ndarray:
        split = self.base.segment.size
        live = ~np.isin(self.ids, self.overlay.removed)
        live[:split] &= ~np.isin(self.ids[:split], self.ids[split:])
        return _frozen(live)

    def rows_of(self, ids: Iterable[int] | np.ndarray) -> np.ndarray:
        """The live row of each recipe id, or -1."""
        wanted = np.asarray(ids if isinstance(ids, np.ndarray) else list(ids), np.int64)
        known, rows = self._rows_by_id
        if not len(known):
            return np.full(len(wanted), -1)
        places = known.searchsorted(wanted).clip(max=len(known) - 1)
        return np.where(known[places] == wanted, rows[places], -1)

    def row_of(self, recipe_id: int) -> int | None:
        row = int(self.rows_of([recipe_id])[0])
        return row if row >= 0 else None

    # What a row holds

    @property
    def minutes(self) -> np.ndarray:
        """0 where unknown, as for `difficulty` and `servings`."""
        return self._column("minutes")

    @property
    def timed_minutes(self) -> np.ndarray:
        """The times that the steps name, added up."""
        return self._column("timed_minutes")

    @property
    def difficulty(self) -> np.ndarray:
        return self._column("difficulty")

    @property
    def servings(self) -> np.ndarray:
        return self._column("servings")

    @property
    def has_photo(self) -> np.ndarray:
        return self._column("has_photo")

    @property
    def ingredient_counts(self) -> np.ndarray:
        return self._column("ingredients")

    @property
    def unrecognised_counts(self) -> np.ndarray:
        return self._column("unrecognised")

    @property
    def step_counts(self) -> np.ndarray:
        return self._column("steps")

    @property
    def dishes(self) -> np.ndarray:
        """A number that the versions of one dish share."""
        return self._column("dish")

    def terms(self, name: str) -> TermField:
        """Unpruned terms. reading.py lists the fields."""
        if ("terms", name) not in self._fields:
            self._fields["terms", name] = TermField([segment.terms[name] for segment in self._segments], self.live)
        return self._fields["terms", name]

    def texts(self, name: str) -> TextField:
        """Texts to find substrings in. reading.py lists the fields."""
        if ("texts", name) not in self._fields:
            self._fields["texts", name] = TextField([segment.texts[name] for segment in self._segments])
        return self._fields["texts", name]

    def lead_foods(self, row: int) -> list[Food]:
        """The few foods that a dish is mainly made of."""
        return [food for key in self.texts("lead")[row].split("\n") if (food := self.lexicon.foods.get(key))]

    def with_food(self, name: str) -> np.ndarray:
        """A mask of the rows that list or mention a food or a kind of it. An unknown name is looked for as text."""
        if not (keys := self.lexicon.kinds(name)):
            return self.texts("whole").holding(normalise(name).strip())
        return self.terms("listed").any_of(keys) | self.terms("mentioned").any_of(keys)

    # The one hard filter

    def allowed(self, restrictions: Restrictions) -> np.ndarray:
        """A mask of the live rows that someone with these restrictions may be offered. In doubt, a row is withheld."""
        if not restrictions:
            return self.live
        return self.remember(restrictions, lambda: _frozen(self.live & ~self._forbidden(restrictions)))

    def _forbidden(self, restrictions: Restrictions) -> np.ndarray:
        restrictions = restrictions.widened(self.lexicon)
        forbidden = self._outdated | self.terms("classes").any_of(restrictions.classes)
        if restrictions.classes:
            forbidden |= (self.unrecognised_counts > 0) | (self.terms("listed").sizes == 0)
        for name in restrictions.foods:
            forbidden |= self.with_food(name)
        return forbidden

    @cached_property
    def _outdated(self) -> np.ndarray:
        """The rows that might read differently now: their recipe has changed, or a food or a name that they hold."""
        then, now, segment = self.base.lexicon_snapshot, LexiconSnapshot.of(self.lexicon), self.base.segment
        names, foods = then.changed_names(now), then.changed_foods(now)
        outdated = self.terms("listed").any_of(foods) | self.terms("mentioned").any_of(foods)
        if len(names) > MOST_CHANGED_NAMES:
            outdated[:] = True
        else:
            for name in names:
                outdated[segment.texts["whole"].find(name)] = True
        outdated[segment.size :] = False  # the overlay was read with today's dictionary
        return outdated | np.isin(self.ids, self.overlay.unread)

    # Likeness

    def similarity(self, rows: Sequence[int] | np.ndarray, amounts: Iterable[float] | None = None) -> np.ndarray:
        """Every row's similarity to the given ones, summed in the given amounts, which may be negative."""
        if not len(rows):
            return np.zeros(self.size, np.float32)
        query = self._query(rows, [1.0] * len(rows) if amounts is None else list(amounts))
        return np.concatenate([segment.vectors.scores(query) for segment in self._segments])

    def shares(self, row: int, others: Iterable[int]) -> list[dict[str, float]]:
        """For each other row, what each attribute adds to its similarity to `row`."""
        query = self._query([row], [1.0])
        return [self.base.model.shares(query, self._vector(other)) for other in others]

    def vectors(self, rows: Sequence[int] | np.ndarray) -> np.ndarray:
        """A small dense unit vector for each row, near for like dishes; zero for a recipe with no body."""
        rows, split = np.asarray(rows, np.intp), self.base.segment.size
        found = np.empty((len(rows), self.base.segment.vectors.kinds.shape[1]), np.float32)
        found[rows < split] = self.base.segment.vectors.kinds[rows[rows < split]]
        if self.overlay.segment:
            found[rows >= split] = self.overlay.segment.vectors.kinds[rows[rows >= split] - split]
        return found

    def versions_of(self, row: int) -> np.ndarray:
        """A mask of the rows that are the same dish as this one, or name it: 土豆红烧肉 for 红烧肉 and 毛氏红烧肉."""
        versions = self.dishes == self.dishes[row]
        names = plainer_names(self.texts("dish")[row], self.lexicon)
        if plainest := next((name for name in names if dish_number(name) in self.dishes), ""):
            versions |= self.texts("dish").holding(plainest) | self.texts("title").holding(plainest)
        return versions

    def _query(self, rows: Iterable[int], amounts: Sequence[float]) -> Vector:
        return self.base.model.query([self._vector(row) for row in rows], amounts, self.weights)

    def _vector(self, row: int) -> Vector:
        split = self.base.segment.size
        return self._segments[0].vectors[row] if row < split else self._segments[1].vectors[row - split]

    @cached_property
    def _segments(self) -> list[IndexSegment]:
        return [self.base.segment, self.overlay.segment] if self.overlay.segment else [self.base.segment]

    @cached_property
    def _rows_by_id(self) -> tuple[np.ndarray, np.ndarray]:
        rows = np.flatnonzero(self.live)
        rows = rows[np.argsort(self.ids[rows], kind="stable")]
        return self.ids[rows], rows

    def _column(self, name: str) -> np.ndarray:
        if ("column", name) not in self._fields:
            self._fields["column", name] = _frozen(
                np.concatenate([segment.columns[name] for segment in self._segments])
            )
        return self._fields["column", name]


def _frozen(array: np.ndarray) -> np.ndarray:
    array.flags.writeable = False
    return array
