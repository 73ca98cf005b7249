"""Combine a query, what is at home, the filters and the restrictions into the results of a page or the API."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from browse.cards import Card, cards
from browse.filters import Filters
from browse.fridge.available import AvailableFoods
from browse.fridge.ranking import fit
from browse.fridge.shortfall import Shortfalls
from browse.listing.order import ordered_rows
from browse.search.query import Query
from browse.search.ranking import match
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
) -> Results:
    """Return the dishes that answer all that was asked. A query's refusals go through the filter of restrictions."""
    matching, scores, approximate = catalogue.live, None, False
    if query:
        scores, whole, partial = match(query.wanted, catalogue)
        if (query.refusals or query.unwanted) and not ((whole | partial) & matching).any():
            partial = matching  # The refusals are still a part of the query that dishes can answer.
        approximate = not (whole & matching).any() and bool((partial & matching).any())
        matching = matching & (partial if approximate else whole)
    if available:
        fits, uses = fit(available)
        scores, matching = (fits if scores is None else fits + QUERY_OVER_FRIDGE * scores), matching & uses
    passing = matching & filters.mask(catalogue)
    asked_for = matching & _not_refused(query, catalogue) if query else matching
    unrefused, allowed = passing & asked_for, catalogue.allowed(restrictions)
    mask, undecided = unrefused & allowed, filters.count_undecided(catalogue, asked_for & allowed)
    matched, passed, left, shown = (int(np.count_nonzero(rows)) for rows in (matching, passing, unrefused, mask))
    return Results(
        catalogue, mask, scores, passed - left, left - shown, matched - passed, undecided, approximate, available
    )


def _not_refused(query: Query, catalogue: Catalogue) -> np.ndarray:
    allowed = catalogue.allowed(query.restrictions)
    return allowed & ~catalogue.facts.sure(*(each.fact for each in query.unwanted)) if query.unwanted else allowed
