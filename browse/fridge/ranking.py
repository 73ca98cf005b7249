"""Rank dishes by what is at home: how little is missing, and how much gets used."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from browse.fridge.available import AvailableFoods
from browse.search.ranking import tie_breaker
from food.lexicon import Food
from food.text.normalise import normalise
from recommender.index.catalogue import Catalogue

# Set by reading results, not by a benchmark. One main food used is worth 1; having to shop for one undoes more.
USED = {"main": 1.0, "staple": 0.7, "seasoning": 0.3}
MISSING = {"main": 1.6, "staple": 1.1, "seasoning": 0.45}
MISSING_UNKNOWN = 1.1
NOTHING_MISSING = 0.5
PANTRY_SHARE = 0.25  # of USED: what is always there need not be used up
IN_TITLE = 0.3  # the dish is about a food at home
ABSENT_FROM_TITLE = 0.6  # or about a main food that is not, which a careless list may have left out


def fit(available: AvailableFoods) -> tuple[np.ndarray, np.ndarray]:
    """Every row's score, and a mask of the rows that use something."""
    catalogue, needs = available.catalogue, _needs_of(available.catalogue)
    costs = needs.costs.copy()
    costs[needs.met_by(available.at_home)] = 0
    missing = needs.matrix @ costs
    used, uses = _used(available, needs)
    scores = tie_breaker(catalogue) + used - missing + np.float32(NOTHING_MISSING) * (missing == 0)
    return scores + _title_fit(available, needs), uses


def missing_foods(available: AvailableFoods, row: int) -> list[Food | str]:
    """What there is to buy for a row, main foods first; an unknown food by its name."""
    needs = _needs_of(available.catalogue)
    columns = needs.matrix.indices[needs.matrix.indptr[row] : needs.matrix.indptr[row + 1]].tolist()
    missing = [column for column in columns if available.at_home.isdisjoint(needs.keys[column])]
    missing.sort(key=lambda column: -needs.costs[column])
    return list(dict.fromkeys(needs.foods[column] for column in missing))


def _used(available: AvailableFoods, needs: "_Needs") -> tuple[np.ndarray, np.ndarray]:
    """An egg counts once for yolk and white, and two vegetables once for a recipe's 蔬菜: the lesser of both sums."""
    catalogue = available.catalogue
    by_food, by_need = np.zeros(catalogue.size, np.float32), np.zeros(len(needs.terms), np.float32)
    uses = np.zeros(catalogue.size, bool)
    for name in dict.fromkeys((*available.have, *available.pantry)):
        food, columns = catalogue.lexicon.food(name), needs.met_by(available.answers(name))
        wanted = name in available.have or not available.have
        worth = np.float32(USED.get(food.role if food else "main", 0) * (1 if wanted else PANTRY_SHARE))
        rows = catalogue.terms("needs").any_of(needs.terms[column] for column in columns)
        by_food += worth * rows
        by_need[columns] = np.maximum(by_need[columns], worth)
        if wanted:
            uses |= rows
    return np.minimum(by_food, needs.matrix @ by_need), uses


def _title_fit(available: AvailableFoods, needs: "_Needs") -> np.ndarray:
    worth = needs.absent_from_title.copy()
    answered = set().union(*map(available.answers, available.have or available.pantry))
    for key in available.at_home & needs.title_columns.keys():
        worth[needs.title_columns[key]] = IN_TITLE * (key in answered)
    # Capped, or a title would gain by reciting the ingredients.
    return np.minimum(available.catalogue.terms("named").matrix @ worth, np.float32(2 * IN_TITLE))


class _Needs:
    """The columns of the index's "needs": each is a food, several alternatives, or an unknown name."""

    def __init__(self, catalogue: Catalogue) -> None:
        known = catalogue.lexicon.foods
        self.matrix, self.terms = catalogue.terms("needs").matrix, catalogue.terms("needs").vocabulary.tolist()
        self.keys = [[normalise(term)] if term.startswith("?") else term.split("|") for term in self.terms]
        self.foods: list[Food | str] = [
            known.get(keys[0]) or term.removeprefix("?") for term, keys in zip(self.terms, self.keys, strict=True)
        ]
        costs = [MISSING_UNKNOWN if isinstance(food, str) else MISSING.get(food.role, 0) for food in self.foods]
        self.costs = np.array(costs, np.float32)
        self._columns = defaultdict(list)
        for column, keys in enumerate(self.keys):
            for key in keys:
                self._columns[key].append(column)

        self.title_columns = {key: column for column, key in enumerate(catalogue.terms("named").vocabulary.tolist())}
        is_main = [key in known and known[key].role == "main" for key in self.title_columns]
        self.absent_from_title = -ABSENT_FROM_TITLE * np.array(is_main, np.float32)

    def met_by(self, keys: Iterable[str]) -> list[int]:
        return [column for key in keys for column in self._columns.get(key, ())]


@lru_cache(maxsize=1)
def _needs_of(catalogue: Catalogue) -> _Needs:
    return _Needs(catalogue)
