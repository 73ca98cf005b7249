"""Rank recipes by their similarity to one: plainly for `zhiwei similar`, and without repeats for a cook."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from food.restrictions import Restrictions
from food.text.normalise import has_han
from recommender.engine.dishes import SHORTEST_DISH
from recommender.engine.ranking import best_rows
from recommender.index.catalogue import Catalogue
from recommender.index.kinds import acquired_tastes, sweets

VERSIONS = 4
LEAST_SCORE = 0.03  # A lower score is due to chance, and only a small catalogue has nothing better.
MOST_ENDING_ALIKE = 2
CANDIDATES = 20  # This many rows are considered for each place in the list, so that enough remain without repeats.


class SimilarRows(NamedTuple):
    """Both mappings give rows with their scores, best first."""

    dishes: dict[int, float]
    versions: dict[int, float]  # These are other recipes for the same dish.
    hidden: int  # This many more would be listed but for the restrictions.


def neighbours(catalogue: Catalogue, row: int, count: int) -> list[tuple[int, float]]:
    """Return the nearest rows with their scores, including repeats of one dish."""
    scores, alike = _scored(catalogue, row)
    rows = best_rows(scores, alike, count)
    return list(zip(rows.tolist(), scores[rows].tolist(), strict=True))


def similar_rows(
    catalogue: Catalogue, row: int, restrictions: Restrictions, count: int, has_reason: Callable[[int], object]
) -> SimilarRows:
    """Return `count` different dishes that resemble a row and, apart from them, a few other versions of its dish.

    Sweet and savoury dishes are kept apart, an acquired taste comes only after another, and a dish is passed over
    unless `has_reason` is true of its row.
    """
    scores, alike = _scored(catalogue, row)
    alike &= scores > LEAST_SCORE
    same, allowed = catalogue.versions_of(row), catalogue.allowed(restrictions)
    fitting = ~same & (sweets(catalogue) == sweets(catalogue)[row])
    fitting &= acquired_tastes(catalogue) <= acquired_tastes(catalogue)[row]

    def choose(offered: np.ndarray) -> tuple[list[int], list[int]]:
        candidates = filter(has_reason, best_rows(scores, offered & fitting, CANDIDATES * count).tolist())
        return list(islice(_varied(catalogue, candidates), count)), best_rows(scores, offered & same, VERSIONS).tolist()

    dishes, versions = ({other: float(scores[other]) for other in rows} for rows in choose(alike & allowed))
    hidden = sum(not allowed[other] for rows in choose(alike) for other in rows) if restrictions else 0
    return SimilarRows(dishes, versions, hidden)


def _scored(catalogue: Catalogue, row: int) -> tuple[np.ndarray, np.ndarray]:
    scores = catalogue.similarity([row])
    alike = catalogue.live & (scores > 0)
    alike[row] = False
    return scores, alike


def _varied(catalogue: Catalogue, rows: Iterator[int]) -> Iterator[int]:
    """Yield each dish once, and only a few whose names end alike, as 板栗红烧肉 and 鲍鱼红烧肉 do."""
    seen, endings = set(), Counter[str]()
    for row in rows:
        name = catalogue.texts("dish")[row]
        ending = name[-SHORTEST_DISH:] if has_han(name) else name
        if name not in seen and endings[ending] < MOST_ENDING_ALIKE:
            seen.add(name)
            endings[ending] += 1
            yield row
