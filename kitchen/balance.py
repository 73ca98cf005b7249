"""Add up what one person gets from each day's planned dishes, for the chart on the menu page."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import numpy as np
from django.utils.translation import gettext

from kitchen.models import Meal, MenuItem
from recommender.index.catalogue import Catalogue

KCAL_A_GRAM = {"protein": 4, "fat": 9, "carbohydrate": 4}
NUTRIENTS = ("kcal", "sodium_mg", *KCAL_A_GRAM)


class DayBalance(NamedTuple):
    """These are one person's figures for one day. `unknown` counts the dishes that are missing from them."""

    date: date
    kcal: int
    sodium_mg: int
    grams: list[int]  # These are in the order of KCAL_A_GRAM, as are the ends.
    ends: list[int]  # Each says where a nutrient's part of the bar ends, in percent of the longest bar.
    unknown: int

    @property
    def description(self) -> str:
        """Return the bar in words, for a screen reader."""
        wording = gettext("Protein %(protein)d g, fat %(fat)d g, carbs %(carbohydrate)d g")
        return wording % dict(zip(KCAL_A_GRAM, self.grams, strict=True))


class Balance(NamedTuple):
    days: list[DayBalance]
    shares: list[int]  # Each is the percentage of the week's energy that one nutrient of KCAL_A_GRAM gives.
    dishes: int
    unknown: int


def balance_of(meals: Sequence[Meal], catalogue: Catalogue) -> Balance | None:
    """Return the balance of some meals whose dishes are loaded, or None if they have no dish."""
    dishes = [dish for meal in meals for dish in meal.dishes.all() if dish.recipe_id]
    if not dishes:
        return None
    rows = catalogue.rows_of(dish.recipe_id or 0 for dish in dishes)
    figures = np.full((len(dishes), len(NUTRIENTS)), np.nan)
    figures[rows >= 0] = np.column_stack([catalogue.facts.nutrient(name)[rows[rows >= 0]] for name in NUTRIENTS])
    known = ~np.isnan(figures).any(axis=1)
    eaten = np.where(known[:, None], figures, 0) * [[_servings_each(dish)] for dish in dishes]
    dates = sorted({dish.meal.date for dish in dishes})
    on_day = np.array([[dish.meal.date == day for dish in dishes] for day in dates])
    totals = on_day @ eaten
    energy = totals[:, -len(KCAL_A_GRAM) :] * list(KCAL_A_GRAM.values())
    ends = _percent(energy.cumsum(axis=1), energy.sum(axis=1).max())
    unknown = (on_day & ~known).sum(axis=1).tolist()
    days = [
        DayBalance(day, int(round(kcal, -1)), int(round(sodium, -2)), [round(each) for each in grams], end, missing)
        for day, (kcal, sodium, *grams), end, missing in zip(dates, totals.tolist(), ends, unknown, strict=True)
    ]
    return Balance(days, _percent(energy.sum(axis=0), energy.sum()), len(dishes), sum(unknown))


def _servings_each(dish: MenuItem) -> float:
    """Return how many servings of a dish each person at its meal gets. Packed lunches are not eaten there."""
    if not (dish.times or dish.meal.occasion):
        return 1
    batch = dish.batch
    return float(batch.times) * batch.written_for / (dish.meal.people + dish.packed)


def _percent(parts: np.ndarray, whole: float) -> list:
    return np.rint(100 * parts / max(whole, 1)).astype(int).tolist()
