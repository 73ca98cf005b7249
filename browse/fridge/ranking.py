"""Rank dishes by what is at home: the less is missing and the more gets used, the better."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from browse.fridge.available import AvailableFoods
from browse.search.ranking import tie_breaker
from food.lines.ingredients import WHOLE
from food.text.normalise import normalise
from recommender.index.catalogue import Catalogue
from recommender.index.derived import stack_rows

# These were set by reading results. Using one main food is worth 1, and having to shop for one costs more.
USED = {"main": 1.0, "staple": 0.7, "seasoning": 0.3}
MISSING = {"main": 1.6, "staple": 1.1, "seasoning": 0.45}
MISSING_UNKNOWN = 1.1
NOTHING_MISSING = 0.5
NEARLY_MET_SHARE = 0.15  # of MISSING, where the recipe asks for 嫩豆腐 and there is 豆腐
SUBSTITUTED_SHARE = 0.5  # of MISSING, where a substitute is at home
PANTRY_SHARE = 0.25  # of USED, since what is always there need not be used up
IN_TITLE = 0.3  # The title names a food that is at home.
ABSENT_FROM_TITLE = 0.6  # The title names a main food that is not, which a careless list may have left out.
ROUNDING = 0.001  # A smaller sum of costs is zero.


def fit(available: AvailableFoods) -> tuple[np.ndarray, np.ndarray]:
    """Return every row's score, and a mask of the rows that use something at home."""
    catalogue = available.catalogue
    scores, uses = zip(*(_fit_part(available, part.derive(_Needs)) for part in catalogue.parts), strict=True)
    return tie_breaker(catalogue) + stack_rows(scores), stack_rows(uses)


class _Needs:
    """This holds the needs of the recipes in one segment.

    Each column is a food, several alternatives, or an unknown name.
    """

    def __init__(self, part: Catalogue) -> None:
        known = part.lexicon.foods
        self.field = part.terms("needs")
        self.terms = self.field.vocabulary.tolist()
        self.costs = np.full(len(self.terms), MISSING_UNKNOWN, np.float32)
        self._columns = defaultdict(list)
        for column, term in enumerate(self.terms):
            keys = need_keys(term)
            if food := known.get(keys[0].removeprefix(WHOLE)):
                self.costs[column] = MISSING.get(food.role, 0)
            for key in keys:
                self._columns[key].append(column)

        # A request starts from what is missing with only the basics at home, and corrects it for its own few foods.
        self.basic_costs = self.costs_with(AvailableFoods(part, have=()))
        self.basic_missing = self.field.counts().matrix @ self.basic_costs

        self.named = part.terms("named")
        keys = self.named.vocabulary.tolist()
        self.main_in_titles = {key for key in keys if key in known and known[key].role == "main"}
        self.all_absent = self.named.total(dict.fromkeys(self.main_in_titles, -ABSENT_FROM_TITLE))

    def met_by(self, keys: Iterable[str]) -> list[int]:
        """Return the columns of the needs that any of the keys meets."""
        return [column for key in keys for column in self._columns.get(key, ())]

    def costs_with(self, available: AvailableFoods) -> np.ndarray:
        """Return what each need costs someone who has these foods."""
        shares = np.ones_like(self.costs)
        shares[self.met_by(available.substitutes)] = SUBSTITUTED_SHARE
        shares[self.met_by(available.nearly_at_home)] = NEARLY_MET_SHARE
        shares[self.met_by(available.at_home)] = 0
        return self.costs * shares

    def total(self, weights: np.ndarray) -> np.ndarray:
        """Return for each row the summed weights of its needs. Few of the columns should have a weight."""
        columns = np.flatnonzero(weights)
        return self.field.total({self.terms[column]: weights[column] for column in columns.tolist()})


def need_keys(term: str) -> list[str]:
    """Return the keys, any of which meets a need term of the index."""
    return [normalise(term)] if term.startswith("?") else term.split("|")


def _fit_part(available: AvailableFoods, needs: _Needs) -> tuple[np.ndarray, np.ndarray]:
    missing = needs.basic_missing + needs.total(needs.costs_with(available) - needs.basic_costs)
    used, uses = _used(available, needs)
    return used - missing + np.float32(NOTHING_MISSING) * (missing < ROUNDING) + _title_fit(available, needs), uses


def _used(available: AvailableFoods, needs: _Needs) -> tuple[np.ndarray, np.ndarray]:
    """Return the worth of what each row uses, and a mask of the rows that use a wanted food.

    The worth is the lesser of the sums over foods and over needs. So an egg counts once for yolk and white, and two
    vegetables count once for a recipe's 蔬菜.
    """
    size = len(needs.basic_missing)
    by_food, by_need, uses = np.zeros(size, np.float32), np.zeros_like(needs.costs), np.zeros(size, bool)
    for name in dict.fromkeys((*available.have, *available.pantry)):
        food = available.catalogue.lexicon.food(name)
        columns = needs.met_by(available.meets(name) | available.nearly_meets(name))
        wanted = name in available.have or not available.have
        worth = np.float32(USED.get(food.role if food else "main", 0) * (1 if wanted else PANTRY_SHARE))
        rows = needs.field.any_of(needs.terms[column] for column in columns)
        by_food += worth * rows
        by_need[columns] = np.maximum(by_need[columns], worth)
        if wanted:
            uses |= rows
    return np.minimum(by_food, needs.total(by_need)), uses


def _title_fit(available: AvailableFoods, needs: _Needs) -> np.ndarray:
    wanted = set[str]().union(*map(available.meets, available.have or available.pantry))
    present = (available.at_home | available.nearly_at_home) & needs.main_in_titles
    worth = {key: ABSENT_FROM_TITLE * (key in present) + IN_TITLE * (key in wanted) for key in present | wanted}
    # Without the cap, a title would gain by reciting the ingredients.
    return np.minimum(needs.all_absent + needs.named.total(worth), np.float32(2 * IN_TITLE))
