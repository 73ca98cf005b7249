"""A catalogue is an immutable snapshot of the recipes that one viewer may see, as rows of arrays."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self, TypeVar

import numpy as np
from pydantic_core import from_json

from food.dishes.facts import LABELS
from food.lexicon import Food, Lexicon
from food.restrictions import Restrictions
from food.text.normalise import normalise
from recommender.engine.content import Vector
from recommender.engine.dishes import dish_number, plainer_names
from recommender.index.facts import FactField
from recommender.index.fields import SegmentRows, TermField, TextField
from recommender.index.lexicon_snapshot import LexiconSnapshot
from recommender.index.reading import Heading
from recommender.index.segments import BaseIndex, IndexSegment

MOST_CHANGED_NAMES = 100  # Each costs a scan of all text. With more, every recipe is in doubt until the rebuild.
MOST_REMEMBERED = 128

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Catalogue:
    """A catalogue has a row for each recipe: the base segment's, the public ones saved since, then the viewer's own.

    Rows run from 0 to size - 1 and mean nothing outside this snapshot. A deleted recipe keeps its row and a changed
    one gains a second, so every list starts from `allowed` or `live`. Arrays are shared between requests, so combine
    them with `&`, never in place.

    Each segment also has a catalogue of its own, called a part. Parts outlive the catalogues that are joined from
    them, and keep what was derived from their segment (see derived.py).
    """

    generation: str
    base: BaseIndex
    lexicon: Lexicon
    segments: tuple[IndexSegment, ...]
    weights: Mapping[str, float] = field(default_factory=dict)
    removed: tuple[int, ...] = ()  # These recipes of the base segment were deleted or made private.
    unread: tuple[int, ...] = ()  # These were changed in bulk, and keep their old rows until the rebuild.
    originals: Mapping[int, int] = field(default_factory=dict)  # This maps a private copy to the recipe it replaces.
    _parts: tuple["Catalogue", ...] = ()
    _base_part: "Catalogue | None" = None
    _fields: dict[tuple[str, str], Any] = field(default_factory=dict, init=False)
    _derived: dict[Callable[..., Any], Any] = field(default_factory=dict, init=False)
    _remembered: dict[Hashable, Any] = field(default_factory=dict, init=False)

    # Parts

    @classmethod
    def of(cls, generation: str, base: BaseIndex, lexicon: Lexicon) -> Self:
        """Return the part that holds the base segment."""
        return cls(generation, base, lexicon, (base.segment,))

    @property
    def parts(self) -> tuple["Catalogue", ...]:
        return self._parts or (self,)

    @property
    def base_part(self) -> "Catalogue":
        return self._base_part or self

    def locate(self, row: int) -> tuple["Catalogue", int]:
        """Return the part that holds a row, and the row's number within it."""
        number, within = self._rows.locate(row)
        return self.parts[number], within

    def part_for(self, segment: IndexSegment) -> "Catalogue":
        """Return the part for a further segment, which was read with this catalogue's dictionary and model."""
        return Catalogue(self.generation, self.base, self.lexicon, (segment,), _base_part=self.base_part)

    def joined(self, *added: "Catalogue", **changes: Any) -> Self:
        """Return a catalogue of this one's parts and the added ones, with the given fields changed."""
        parts = (*self.parts, *added)
        segments = tuple(part.segments[0] for part in parts)
        return replace(self, segments=segments, _parts=parts, _base_part=self.base_part, **changes)

    # Caches

    def derive(self, compute: Callable[..., T], *arguments: Hashable) -> T:
        """Return `compute(self, *arguments)`, cached. A result without arguments is never evicted."""
        if arguments:
            return self.remember((compute, arguments), lambda: compute(self, *arguments))
        if compute not in self._derived:
            self._derived[compute] = compute(self)
        return self._derived[compute]

    def derive_like(self, other: "Catalogue") -> None:
        """Compute ahead of need all that was derived from another catalogue without arguments."""
        for compute in list(other._derived):
            self.derive(compute)

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Return the result of `compute`, cached under a key until this catalogue holds too many results."""
        if (value := self._remembered.get(key)) is None:
            if len(self._remembered) >= MOST_REMEMBERED:
                self._remembered.clear()
            value = self._remembered[key] = compute()
        return value

    # Rows

    @property
    def size(self) -> int:
        return self._rows.size

    @property
    def ids(self) -> np.ndarray:
        return self._column("id")

    @cached_property
    def live(self) -> np.ndarray:
        """Return a mask of the rows that may be listed: one for each recipe, unless a private copy replaces it."""
        live = np.ones(self.size + 1, bool)  # The extra entry takes the writes to row -1.
        live[self._rows_in(0, np.array(self.removed, np.int64))] = False
        for number, segment in enumerate(self.segments):
            for earlier in range(number):
                live[self._rows_in(earlier, segment.columns["id"])] = False
        live[self.rows_of(self.originals.values())] = False
        return _frozen(live[:-1])

    def rows_of(self, ids: Iterable[int] | np.ndarray) -> np.ndarray:
        """Return the current row of each recipe id, or -1 for a recipe that is not in this catalogue."""
        wanted = np.asarray(ids if isinstance(ids, np.ndarray) else list(ids), np.int64)
        rows = self._rows_in(0, wanted)
        if self.removed:
            rows[np.isin(wanted, self.removed)] = -1
        for number in range(1, len(self.segments)):
            rows = np.maximum(rows, self._rows_in(number, wanted))
        return rows

    def row_of(self, recipe_id: int) -> int | None:
        row = int(self.rows_of([recipe_id])[0])
        return row if row >= 0 else None

    # What a row holds

    @property
    def minutes(self) -> np.ndarray:
        """Return each row's stated or sure total time. It is 0 where unknown, as are `difficulty` and `servings`."""
        return self._column("minutes")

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
        """Return the id of each row's dish, which all versions of that dish share."""
        return self._column("dish")

    def terms(self, name: str) -> TermField:
        """Return a field of terms, rare and common ones included. reading.py lists the fields."""
        if ("terms", name) not in self._fields:
            self._fields["terms", name] = TermField([segment.terms[name] for segment in self.segments], self.live)
        return self._fields["terms", name]

    def texts(self, name: str) -> TextField:
        """Return a field of texts to find substrings in. reading.py lists the fields."""
        if ("texts", name) not in self._fields:
            self._fields["texts", name] = TextField([segment.texts[name] for segment in self.segments])
        return self._fields["texts", name]

    @cached_property
    def facts(self) -> FactField:
        """Return what is known of each row as a dish, such as its season, its equipment and its fame."""
        return FactField(self.segments, self.terms("facts"), self._column)

    def heading(self, row: int) -> Heading:
        return Heading(*from_json(self.texts("heading")[row]))

    def headings_of(self, rows: np.ndarray) -> list[Heading]:
        return [Heading(*from_json(text)) for text in self.texts("heading").at(rows)]

    def labels(self, row: int) -> dict[str, str]:
        """Return a row's category, technique, flavour and cuisine. Each is stated, surely inferred, or ""."""
        return _labels(self.texts("labels")[row])

    def labels_of(self, rows: np.ndarray) -> list[dict[str, str]]:
        return list(map(_labels, self.texts("labels").at(rows)))

    def lead_foods(self, row: int) -> list[Food]:
        """Return the few foods that a dish is mainly made of."""
        return self._foods_of(self.texts("lead")[row])

    def lead_foods_of(self, rows: np.ndarray) -> list[list[Food]]:
        return list(map(self._foods_of, self.texts("lead").at(rows)))

    def _foods_of(self, keys: str) -> list[Food]:
        return list(filter(None, map(self.lexicon.foods.get, keys.split("\n"))))

    def with_food(self, name: str) -> np.ndarray:
        """Return a mask of the rows that list or mention a food or a kind of it, or else hold the name as text."""
        if not (keys := self.lexicon.kinds(name)):
            return self.texts("whole").holding(normalise(name).strip())
        return self.terms("listed").any_of(keys) | self.terms("mentioned").any_of(keys)

    # Restrictions

    def allowed(self, restrictions: Restrictions) -> np.ndarray:
        """Return a mask of the live rows that someone with these restrictions may be offered."""
        if not restrictions:
            return self.live
        return self.remember(restrictions, lambda: _frozen(self.live & self.suitable(restrictions)))

    def suitable(self, restrictions: Restrictions) -> np.ndarray:
        """Return a mask of the rows, live or not, that surely meet the restrictions."""
        if not restrictions:
            return np.ones(self.size, bool)
        return self.derive(Catalogue._suitable, restrictions)

    def _suitable(self, restrictions: Restrictions) -> np.ndarray:
        forbidden = np.concatenate([part.derive(Catalogue._forbidden, restrictions) for part in self.parts])
        return _frozen(~(forbidden | np.isin(self.ids, self.unread) if self.unread else forbidden))

    def _forbidden(self, restrictions: Restrictions) -> np.ndarray:
        excluded = restrictions.exclusions(self.lexicon)
        foods = excluded.unsafe | excluded.disliked
        forbidden = self._outdated | self._column("too_long") | self.terms("classes").any_of(excluded.classes)
        forbidden |= self.terms("listed").any_of(foods | excluded.general) | self.terms("mentioned").any_of(foods)
        forbidden |= self.terms("remarked").any_of(excluded.unsafe)
        if excluded.classes:
            forbidden |= (self.unrecognised_counts > 0) | (self.terms("listed").sizes == 0)
        for text in excluded.texts:
            forbidden |= self.texts("whole").holding(text)
        return forbidden

    @cached_property
    def _outdated(self) -> np.ndarray:
        """Return a mask of a part's rows that hold a food or a name whose dictionary entry changed since reading."""
        if self is not self.base_part:  # Other segments are always read with the current dictionary.
            return np.zeros(self.size, bool)
        then, now = self.base.lexicon_snapshot, LexiconSnapshot.of(self.lexicon)
        names, foods = then.changed_names(now), then.changed_foods(now)
        outdated = np.any([self.terms(name).any_of(foods) for name in ("listed", "mentioned", "remarked")], axis=0)
        if len(names) > MOST_CHANGED_NAMES:
            outdated[:] = True
        else:
            for name in names:
                outdated[self.texts("whole").rows(name)] = True
        return outdated

    # Similarity

    def similarity(self, rows: Sequence[int] | np.ndarray, amounts: Iterable[float] | None = None) -> np.ndarray:
        """Return every row's similarity to the given rows, summed in the given amounts, which may be negative."""
        if not len(rows):
            return np.zeros(self.size, np.float32)
        query = self._query(rows, [1.0] * len(rows) if amounts is None else list(amounts))
        return np.concatenate([segment.vectors.scores(query) for segment in self.segments])

    def shares(self, row: int, others: Iterable[int]) -> list[dict[str, float]]:
        """Return for each other row what each attribute adds to its similarity to `row`."""
        query = self._query([row], [1.0])
        return [self.base.model.shares(query, self._vector(other)) for other in others]

    def vectors(self, rows: Sequence[int] | np.ndarray) -> np.ndarray:
        """Return the embedding of each row: a unit vector, or zeros for a recipe without ingredients and steps."""
        rows = np.asarray(rows, np.intp)
        found = np.empty((len(rows), self.base.segment.vectors.kinds.shape[1]), np.float32)
        for segment, start in zip(self.segments, self._rows.starts, strict=True):
            inside = (rows >= start) & (rows < start + segment.size)
            found[inside] = segment.vectors.kinds[rows[inside] - start]
        return found

    def versions_of(self, row: int) -> np.ndarray:
        """Return a mask of the rows that are this dish or name it, as 土豆红烧肉 does for 红烧肉 and 毛氏红烧肉."""
        versions = self.dishes == self.dishes[row]
        names = plainer_names(self.texts("dish")[row], self.lexicon)
        if plainest := next((name for name in names if dish_number(name) in self.dishes), ""):
            versions |= self.texts("dish").holding(plainest) | self.texts("title").holding(plainest)
        return versions

    def _query(self, rows: Iterable[int], amounts: Sequence[float]) -> Vector:
        return self.base.model.query([self._vector(row) for row in rows], amounts, self.weights)

    def _vector(self, row: int) -> Vector:
        number, within = self._rows.locate(row)
        return self.segments[number].vectors[within]

    @cached_property
    def _rows(self) -> SegmentRows:
        return SegmentRows(segment.size for segment in self.segments)

    def _rows_in(self, number: int, ids: np.ndarray) -> np.ndarray:
        """Return the row that each id has in the segment with this number, or -1."""
        known = self.segments[number].columns["id"]
        if not len(known):
            return np.full(len(ids), -1)
        places = np.minimum(known.searchsorted(ids), len(known) - 1)
        return np.where(known[places] == ids, places + self._rows.starts[number], -1)

    def _column(self, name: str) -> np.ndarray:
        if ("column", name) not in self._fields:
            columns = [segment.columns[name] for segment in self.segments]
            self._fields["column", name] = _frozen(np.concatenate(columns) if columns[1:] else columns[0])
        return self._fields["column", name]


def _labels(lines: str) -> dict[str, str]:
    return dict(zip(LABELS, lines.split("\n"), strict=True))


def _frozen(array: np.ndarray) -> np.ndarray:
    array.flags.writeable = False
    return array
