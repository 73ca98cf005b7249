"""The dishes that are like a given one: the plain ranking, and the varied one that a cook is shown."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from browse.cards import Card, cards
from browse.similar.reasons import SimilarityExplainer
from food.restrictions import Restrictions
from food.text.normalise import has_han
from recommender.engine.dishes import SHORTEST_DISH
from recommender.engine.ranking import best_rows
from recommender.index.catalogue import Catalogue

DISHES = 8
VERSIONS = 4
FAINTEST = 0.03  # a lower score is chance, and only a small catalogue has nothing better
MOST_ENDING_ALIKE = 2
CANDIDATES = 20  # for each place in the list, to leave enough once the repeats are folded


class Similar(NamedTuple):
    dishes: list[Card]
    versions: list[Card]  # of the same dish
    hidden: int  # dishes that would be here but for the restrictions


def neighbours(catalogue: Catalogue, row: int, count: int) -> list[tuple[int, float]]:
    """The nearest rows with their scores, nothing folded or varied."""
    scores, alike = _scored(catalogue, row)
    rows = best_rows(scores, alike, count)
    return list(zip(rows.tolist(), scores[rows].tolist(), strict=True))


def similar_to(catalogue: Catalogue, recipe_id: int, restrictions: Restrictions, count: int = DISHES) -> Similar:
    """Different dishes, each once, and apart from them the other versions of this one."""
    row = catalogue.row_of(recipe_id)
    if row is None:  # it came with an import that is still running
        return Similar([], [], 0)
    scores, alike = _scored(catalogue, row)
    alike &= scores > FAINTEST
    same, allowed = catalogue.versions_of(row), catalogue.allowed(restrictions)

    def choose(offered: np.ndarray) -> tuple[list[int], list[int]]:
        candidates = best_rows(scores, offered & ~same, CANDIDATES * count)
        return list(islice(_varied(catalogue, candidates), count)), best_rows(scores, offered & same, VERSIONS).tolist()

    dishes, versions = choose(alike & allowed)
    hidden = sum(not allowed[other] for rows in choose(alike) for other in rows) if restrictions else 0
    rows = [*dishes, *versions]
    found = cards(catalogue, rows, map(SimilarityExplainer(catalogue, row).reasons, rows), scores[rows])
    return Similar([card for card in found if not same[card.row]], [card for card in found if same[card.row]], hidden)


def shares_of(catalogue: Catalogue, recipe_id: int, found: list[Card]) -> list[dict[str, float]]:
    """For each card, what the attributes add to its score, largest first."""
    row = catalogue.row_of(recipe_id)
    shares = [] if row is None else catalogue.shares(row, [card.row for card in found])
    return [
        {name: parts[name] for name in sorted(parts, key=lambda name: -parts[name]) if parts[name]} for parts in shares
    ]


def _scored(catalogue: Catalogue, row: int) -> tuple[np.ndarray, np.ndarray]:
    scores = catalogue.similarity([row])
    alike = catalogue.live & (scores > 0)
    alike[row] = False
    return scores, alike


def _varied(catalogue: Catalogue, rows: np.ndarray) -> Iterator[int]:
    """Each dish once, and only a few whose names end alike, as 板栗红烧肉 and 鲍鱼红烧肉 do."""
    seen, endings = set(), Counter[str]()
    for row in rows.tolist():
        name = catalogue.texts("dish")[row]
        ending = name[-SHORTEST_DISH:] if has_han(name) else name
        if name not in seen and endings[ending] < MOST_ENDING_ALIKE:
            seen.add(name)
            endings[ending] += 1
            yield row
