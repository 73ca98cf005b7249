"""Score every dish against a whole query: its terms, then its needs, then the member's taste."""

import numpy as np

from accounts.models import Member
from browse.search.fit import fit_of, without_objections
from browse.search.query import Query
from browse.search.ranking import Matches, match
from browse.search.terms import Wanted
from common.fixtures import word_lists
from recommender.index.catalogue import Catalogue
from recommender.index.groups import dish_groups
from recommender.personal.pipeline import Pipeline

# A term in the title scores about 1, and so does a perfect fit.
INCIDENTAL_SHARE = 0.4  # The terms count this much where the query has needs and names no food or dish.
NEED_SHARE = 0.5  # The needs count this much where it names one, so that 便宜的海鲜 is first of all seafood.
NAMED_BONUS = 1.0  # This is added where a title holds the whole query, as 快手葱油饼 does.
FURTHER_VERSION_PENALTY = 0.15
TASTE_BONUS = 0.08  # Taste moves a score by less than this, so it orders only the dishes that fit about equally.
TASTE_SCALE = 2  # A member's score of this many log-odds earns three quarters of that bonus.


def answer(query: Query, catalogue: Catalogue, member: Member | None) -> tuple[Matches, np.ndarray]:
    """Return how the rows match a query, and a mask of the rows that it does not refuse."""
    (scores, whole, partial), live = match(query.wanted, catalogue), catalogue.live
    unrefused = catalogue.allowed(query.restrictions)
    if query.wanted.terms and (whole & live).any() and not (whole & unrefused).any():
        nearest = (partial | _of_the_same_kind(query.wanted, catalogue)) & ~whole
        if (nearest & unrefused).any():
            whole, partial = np.zeros_like(whole), nearest | whole
    foods = {term.food.key for term in query.wanted.terms if term.food}
    if needs := [without_objections(asked, foods, catalogue.lexicon) for asked in query.needs + query.implied]:
        names_something = not all(term.incidental for term in query.wanted.terms)
        if query.needs and query.wanted.terms and not names_something:
            scores, whole = INCIDENTAL_SHARE * scores, live
        fit = fit_of(needs, catalogue, is_whole_query=not (names_something or query.refusals))
        share = NEED_SHARE if names_something else 1
        scores, unrefused = scores + share * fit.scores, unrefused & ~fit.ruled_out
        partial = whole if (whole & live).any() else partial
        whole = whole & fit.meeting
        if query.name:
            named = catalogue.texts("title").holding(query.name)
            scores, whole = scores + NAMED_BONUS * named, whole | named
        if member:
            scores = scores + TASTE_BONUS * np.tanh(Pipeline.of(member, catalogue).scorer.scores / TASTE_SCALE)
    if (query.refusals or query.needs) and not ((whole | partial) & live).any():
        partial = live  # The refusals and needs are still a part of the query that dishes can answer.
    return Matches(scores, whole, partial), unrefused


def _of_the_same_kind(wanted: Wanted, catalogue: Catalogue) -> np.ndarray:
    """Return a mask of the rows whose title ends as the wanted dish does: 葱油饼 is of the same kind as 煎饼."""
    endings = [ending for ending in word_lists("needs")["kinds_of_dish"] if wanted.text.endswith(ending)]
    return catalogue.texts("title").holding(endings[0], end=True) if endings else np.zeros(catalogue.size, bool)


def with_versions_apart(scores: np.ndarray, mask: np.ndarray, catalogue: Catalogue) -> np.ndarray:
    """Return the scores lowered for all but the best version of each dish, so that a need shows different dishes."""
    rows = np.flatnonzero(mask)
    groups, best = dish_groups(catalogue)[rows], np.full(catalogue.size, -np.inf, scores.dtype)
    np.maximum.at(best, groups, scores[rows])
    lowered = scores.copy()
    lowered[rows[scores[rows] < best[groups]]] -= FURTHER_VERSION_PENALTY
    return lowered
