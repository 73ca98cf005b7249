"""Say how well each dish suits a month, from its facts and from the months in which its foods are sold."""

from datetime import date

import numpy as np

from food.dishes.calendar import season_of
from food.dishes.facts import SURE
from kitchen.menu.features import features_of
from kitchen.menu.foods import conventions, food_matrices
from kitchen.planning.courses import Course
from recipes.labels import SEASONS
from recommender.index.catalogue import Catalogue
from recommender.index.derived import per_segment

# These are on the scale of the planner's costs, and were set by reading the menus of benchmarks/menus.py.
IN_SEASON, OUT_OF_SEASON, FAR_OUT_OF_SEASON = 2.0, -2.0, -9.0
COLD_MAIN = 5.0  # A cold meat dish loses this much, unless it is summer.

SHORT_SEASON = 0.845  # From this confidence in a season, as for 腌笃鲜, a dish is far out of place in another.
WARMING = 0.75  # From this confidence in winter, as for stewed lamb, a dish is far out of place in warm weather.


def season_fit(catalogue: Catalogue, day: date) -> np.ndarray:
    """Return what each row gains in its season and loses outside it. Most dishes have no season."""
    return _month_fit(catalogue, day.month, season_of(day))


@per_segment
def _month_fit(catalogue: Catalogue, month: int, season: str) -> np.ndarray:
    """Return each row's gain by the first case that fits it. A food on sale outweighs the dish's usual season."""
    facts, courses, foods = catalogue.facts, features_of(catalogue).courses, food_matrices(catalogue)
    unsold = [key for key, (first, last) in conventions()["months"].items() if not _is_within(month, first, last)]
    warming = (facts.confidence("season:winter") >= WARMING) & ~courses[Course.STAPLE]
    likeliest = np.max([facts.confidence(f"season:{other}") for other in SEASONS], axis=0)
    cases = [
        (foods.has(foods.named, foods.kind_of(unsold)), FAR_OUT_OF_SEASON),
        (facts.sure(f"season:{season}"), IN_SEASON),
        (foods.has(foods.named, foods.kind_of(conventions()["months"])), 0),
        (likeliest >= SHORT_SEASON, FAR_OUT_OF_SEASON),
        (warming & _is_within(month, *conventions()["weather"]["warm"]), FAR_OUT_OF_SEASON),
        (likeliest >= SURE, OUT_OF_SEASON),
    ]
    fit = np.select([mask for mask, _ in cases], [gain for _, gain in cases])
    cold_main = (facts.sure("trait:cold") | courses[Course.COLD]) & courses[Course.MEAT]
    return (fit - COLD_MAIN * (cold_main & (season != "summer"))).astype(np.float32)


def _is_within(month: int, first: int, last: int) -> bool:
    """Return whether a month lies in a range of months, which may run over the end of the year."""
    return (month - first) % 12 <= (last - first) % 12
