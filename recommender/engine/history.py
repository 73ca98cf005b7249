"""A history records who cooked or rated what, as arrays. Every model learns from one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array, hstack

Rows = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]
Answers = Mapping[str, str | Sequence[str]]

UNKNOWN = -1  # This is the row of an id that is not in the map.
LIKED_FROM = 3.5  # A rating of at least this many stars is a like.


class Ids:
    """This maps between distinct ids (all numbers or all strings) and rows 0, 1, 2…, in the order given."""

    def __init__(self, ids: ArrayLike) -> None:
        self.ids = np.asarray(ids)

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def _order(self) -> Rows:
        return np.argsort(self.ids)

    def rows_of(self, ids: ArrayLike) -> Rows:
        ids = np.asarray(ids)
        if not len(self) or not ids.size:
            return np.full(ids.shape, UNKNOWN)
        rows = self._order[np.searchsorted(self.ids, ids, sorter=self._order) % len(self)]
        return np.where(self.ids[rows] == ids, rows, UNKNOWN)


@dataclass(frozen=True, eq=False)
class Attributes:
    """Members' answers form a one-hot matrix, with a row for each member and a column for "attribute=value"."""

    matrix: csr_array
    columns: Ids

    @classmethod
    def of(cls, answers: Sequence[Answers], columns: ArrayLike | None = None) -> Self:
        """Encode answers of one value or several. Given the `columns` of a fitted model, other values are dropped."""
        given = [(row, column) for row, member in enumerate(answers) for column in _columns_of(member)]
        members, labels = np.array([row for row, _ in given], int), np.array([label for _, label in given], str)
        ids = Ids(np.unique(labels) if columns is None else columns)
        places = ids.rows_of(labels)
        known = places != UNKNOWN
        ones = np.ones(known.sum(), np.float32)
        return cls(csr_array((ones, (members[known], places[known])), shape=(len(answers), len(ids))), ids)

    @property
    def groups(self) -> Rows:
        """Return for each column the number of its attribute."""
        return np.unique([column.partition("=")[0] for column in self.columns.ids], return_inverse=True)[1]


def _columns_of(answers: Answers) -> Iterable[str]:
    for name, answer in answers.items():
        yield from (f"{name}={value}" for value in ({answer} if isinstance(answer, str) else set(answer)) if value)


@dataclass(frozen=True, eq=False)
class History:
    """A history has one entry for each member and recipe that they tried, sorted by member, then recipe.

    `members` and `recipes` may hold rows without any entry: newcomers, and recipes nobody has tried.
    """

    members: Ids
    recipes: Ids
    member_rows: Rows
    recipe_rows: Rows
    ratings: Floats  # NaN means cooked but not rated.
    days: Floats  # Days count from 1970-01-01, and are NaN where unknown.
    strengths: Floats  # This is the evidence of liking, for models that ignore stars. It is 0 for a dislike.
    text: csr_array | None = None  # This has a row of unit length for each recipe.
    attributes: Attributes | None = None
    steps: csr_array | None = None  # This has the words of each recipe's steps, which `text` leaves out.

    @classmethod
    def of(
        cls,
        member_ids: ArrayLike,
        recipe_ids: ArrayLike,
        ratings: ArrayLike | None = None,
        days: ArrayLike | None = None,
        strengths: ArrayLike | None = None,
        *,
        members: Ids | None = None,
        recipes: Ids | None = None,
        text: csr_array | None = None,
        attributes: Attributes | None = None,
        steps: csr_array | None = None,
    ) -> Self:
        """Gather events. Those outside the given maps are dropped, and a repeated pair keeps its last rated event."""
        members = Ids(np.unique(np.asarray(member_ids))) if members is None else members
        recipes = Ids(np.unique(np.asarray(recipe_ids))) if recipes is None else recipes
        member_rows, recipe_rows = members.rows_of(member_ids), recipes.rows_of(recipe_ids)
        stars, dates = _column(ratings, len(member_rows)), _column(days, len(member_rows))
        liking = np.asarray(~(stars < LIKED_FROM) if strengths is None else strengths, np.float32)
        events = cls(members, recipes, member_rows, recipe_rows, stars, dates, liking, text, attributes, steps)
        events = events.take((member_rows != UNKNOWN) & (recipe_rows != UNKNOWN))
        order = np.lexsort((np.nan_to_num(events.days), ~np.isnan(events.ratings), events.pairs))
        return events.take(order[np.diff(events.pairs[order], append=UNKNOWN) != 0])

    def __len__(self) -> int:
        return len(self.member_rows)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.members), len(self.recipes)

    @property
    def pairs(self) -> Rows:
        """Return for each entry a number that identifies its pair of member and recipe."""
        return self.member_rows.astype(np.int64) * len(self.recipes) + self.recipe_rows

    def take(self, entries: Mask | Rows) -> Self:
        """Return some of the entries, over the same members and recipes."""
        columns = ("member_rows", "recipe_rows", "ratings", "days", "strengths")
        return replace(self, **{name: getattr(self, name)[entries] for name in columns})

    @cached_property
    def rated(self) -> Self:
        return self.take(~np.isnan(self.ratings))

    @cached_property
    def liked(self) -> Self:
        return self.take(self.strengths > 0)

    @cached_property
    def levels(self) -> Floats:
        """Return the distinct ratings, ascending."""
        return np.unique(self.rated.ratings)

    @property
    def whole_text(self) -> csr_array:
        """Return `text` and `steps` side by side. Without either, the matrix has no columns."""
        nothing = csr_array((len(self.recipes), 0), dtype=np.float32)
        return hstack([nothing if part is None else part for part in (self.text, self.steps)], format="csr")

    def matrix(self, values: ArrayLike = 1.0) -> csr_array:
        """Return a matrix of members by recipes with a value for each entry. Zeros are kept as stored entries."""
        data = np.broadcast_to(values, len(self)).astype(np.float32)
        return csr_array((data, (self.member_rows.astype(np.int32), self.recipe_rows.astype(np.int32))), self.shape)

    @property
    def member_counts(self) -> Rows:
        return np.bincount(self.member_rows, minlength=len(self.members))

    @property
    def recipe_counts(self) -> Rows:
        return np.bincount(self.recipe_rows, minlength=len(self.recipes))


def _column(values: ArrayLike | None, length: int) -> Floats:
    return np.full(length, np.nan, np.float32) if values is None else np.asarray(values, np.float32)
