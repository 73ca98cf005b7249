"""Turn scores into a short, varied list. This is the last stage of the pipeline."""

import numpy as np

from recommender.engine.history import Floats, Mask
from recommender.engine.ranking import best_rows
from recommender.engine.variety import capped, varied
from recommender.index.catalogue import Catalogue
from recommender.index.groups import dish_groups, families
from recommender.personal.item_features import item_vectors

# Each is subtracted, in log-odds, for every dish above that has the same family or label. They were chosen on
# allrecipes's training split and by reading suggestions.
FAMILY_PENALTY = 0.3
LABEL_PENALTIES = {"category": 0.08, "flavour": 0.05, "cuisine": 0.05}

# Of the LONG_LIST best rows, at most PER_FAMILY of one family and SHORT_LIST in all are reranked.
LONG_LIST = 1500
PER_FAMILY = 12
SHORT_LIST = 200

# These were chosen on allrecipes's training split. benchmarks/ranking.py shows what exploring costs and covers.
BEST_KNOWN = 0.12  # This share of the recipes that anyone likes is too well known to be explored.
EXPLORATION_NOISE = 0.6

Ranking = dict[int, float]  # The rows are in their order, each with its score after the penalties for repeats.


def diversify(catalogue: Catalogue, scores: Floats, candidates: Mask, count: int, variety: float = 1) -> Ranking:
    """Return `count` high-scoring candidates, each of another dish. `variety` scales the penalties for repeats."""
    rows = best_rows(scores, candidates, LONG_LIST)
    rows = rows[capped(dish_groups(catalogue)[rows], 1)]
    rows = rows[capped(families(catalogue)[rows], max(count, PER_FAMILY))[:SHORT_LIST]]
    labels = np.array([families(catalogue)[rows], *(catalogue.terms(name).firsts[rows] for name in LABEL_PENALTIES)])
    penalties = np.array([FAMILY_PENALTY, *LABEL_PENALTIES.values()], np.float32)
    chosen = varied(scores[rows] / variety, item_vectors(catalogue)[rows], labels, penalties, count)
    return {int(rows[place]): variety * score for place, score in chosen.items()}


def explore(scores: Floats, noise: Floats, candidates: Mask, likes: Floats) -> Ranking:
    """Draw one little-known candidate by its score. The result is empty if there is none."""
    little_known = likes <= np.quantile(likes[likes > 0], 1 - BEST_KNOWN) if likes.any() else candidates
    drawn = best_rows(scores + EXPLORATION_NOISE * noise, candidates & little_known, 1)
    return {row: float(scores[row]) for row in drawn.tolist()}
