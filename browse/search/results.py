"""Combine a query, what is at home, the filters and the restrictions into the results of a page or the API."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from accounts.models import Member
from browse.cards import Card, cards
from browse.filters import Filters
from browse.fridge.available import AvailableFoods
from browse.fridge.ranking import fit
from browse.fridge.shortfall import Shortfalls
from browse.listing.order import ordered_rows
from browse.search.answering import answer, with_versions_apart
from browse.search.query import Query
from food.restrictions import Restrictions
from recommender.engine.ranking import best_rows
from recommender.index.catalogue import Catalogue

QUERY_OVER_FRIDGE = 10  # given both, the query says which dishes, and the fridge decides between equals


@dataclass(frozen=True)
class Results:
    catalogue: Catalogue
    mask: np.ndarray
    scores: np.ndarray | None  # None where nothing was asked for, and the list's own order holds
    refused: int  # left out by the query's own refusals
    hidden: int  # further dishes that the person's restrictions leave out
    filtered_out: int
    undecided: int  # of those filtered out, the ones that only lack a fact that a filter asks about
    approximate: bool  # no dish answers the whole query, and these answer part of it
    available: AvailableFoods | None

    @property
    def count(self) -> int:
        return int(np.count_nonzero(self.mask))

    def rows(self, window: slice) -> np.ndarray:
        if self.scores is not None:
            return best_rows(self.scores, self.mask, window.stop)[window]
        rows = ordered_rows(self.catalogue)
        return rows[self.mask[rows]][window]

    def cards(self, window: slice) -> list[Card]:
        rows = self.rows(window)
        return cards(self.catalogue, rows, self.shortfalls.notes(rows.tolist()) if self.shortfalls else ())

    @cached_property
    def shortfalls(self) -> Shortfalls | None:
        """Return what tells each dish's missing foods, or None where nothing was said to be at home."""
        return Shortfalls(self.available) if self.available else None


def find_recipes(
    catalogue: Catalogue,
    restrictions: Restrictions,
    filters: Filters,
    query: Query | None = None,
    available: AvailableFoods | None = None,
    member: Member | None = None,
) -> Results:
    """Return the dishes that answer all that was asked. The member's taste decides between dishes that fit a need."""
    matching, scores, approximate, unrefused = catalogue.live, None, False, catalogue.live
    if query:
        (scores, whole, partial), unrefused = answer(query, catalogue, member)
        approximate = not (whole & matching).any() and bool((partial & matching).any())
        matching = matching & (partial if approximate else whole)
    if query and query.at_home:
        available = available or AvailableFoods(catalogue, (), restrictions=restrictions | query.restrictions)
        available = replace(available, have=(*available.have, *query.at_home))
    if available:
        fits, uses = fit(available)
        scores, matching = (fits if scores is None else fits + QUERY_OVER_FRIDGE * scores), matching & uses
    passing = matching & filters.mask(catalogue)
    asked_for = matching & unrefused
    remaining, allowed = passing & asked_for, catalogue.allowed(restrictions)
    mask, undecided = remaining & allowed, filters.count_undecided(catalogue, asked_for & allowed)
    if query and query.needs and scores is not None:
        scores = with_versions_apart(scores, mask, catalogue)
    matched, passed, left, shown = (int(np.count_nonzero(rows)) for rows in (matching, passing, remaining, mask))
    return Results(
        catalogue, mask, scores, passed - left, left - shown, matched - passed, undecided, approximate, available
    )
