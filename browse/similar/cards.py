"""Present the dishes that resemble a recipe as cards with reasons."""

from functools import cache
from typing import NamedTuple

from django.utils.translation import gettext

from browse.cards import Card, cards
from browse.similar.reasons import SimilarityExplainer
from food.restrictions import Restrictions
from recommender.index.catalogue import Catalogue
from recommender.similar.neighbours import similar_rows

DISHES = 8


class Similar(NamedTuple):
    dishes: list[Card]
    versions: list[Card]  # These are other recipes for the same dish.
    hidden: int  # This many more would be listed but for the restrictions.


def similar_to(catalogue: Catalogue, recipe_id: int, restrictions: Restrictions, count: int = DISHES) -> Similar:
    """Return the cards of different dishes that resemble a recipe and, apart from them, of its other versions."""
    row = catalogue.row_of(recipe_id)
    if row is None:  # The recipe came with an import that is still running.
        return Similar([], [], 0)
    reasons = cache(SimilarityExplainer(catalogue, row).reasons)
    dishes, versions, hidden = similar_rows(catalogue, row, restrictions, count, has_reason=reasons)
    scores, same_dish = dishes | versions, gettext("another way to make this dish")
    found = cards(catalogue, scores, (reasons(other) or [same_dish] for other in scores), scores.values())
    return Similar([c for c in found if c.row in dishes], [c for c in found if c.row in versions], hidden)


def shares_of(catalogue: Catalogue, recipe_id: int, found: list[Card]) -> list[dict[str, float]]:
    """Return for each card what the attributes add to its score, largest first."""
    row = catalogue.row_of(recipe_id)
    shares = [] if row is None else catalogue.shares(row, [card.row for card in found])
    return [
        {name: parts[name] for name in sorted(parts, key=lambda name: -parts[name]) if parts[name]} for parts in shares
    ]
