"""Say what it costs to have two dishes at one meal, or some days apart."""

import numpy as np
from scipy.sparse import csr_array

from kitchen.planning.features import DishFeatures

WEEK = 7  # No dish comes twice within so many days.
SHORTEST_NAME = 3  # Names are compared from this many characters, and so are their endings.

# These costs are on the scale of planner.py, and were set by reading the menus of benchmarks/menus.py.
# These costs are so high that such a pair is chosen only where a slot would otherwise stay empty.
VARIANT, SAME_TECHNIQUE = 900.0, 500.0
SAME_MAIN_FOOD, SAME_ENDING = 22.0, 25.0
SAME_FLAVOUR, SAME_BEGINNING = 0.3, 25.0  # The second is for two names at one meal such as 鱼香肉丝 and 鱼香茄子.
FEAST_SAME_LEAD, FEAST_SAME_TECHNIQUE = 8.0, 1.5
REPEAT = 48.0  # A dish costs this much if it also comes a week or more apart.
SAME_LEAD, SAME_LEAD_NEXT_DAY = 1.5, 4.0
SAME_LEAD_AND_TECHNIQUE = 3.0  # 蒸水蛋 and 鸡蛋羹 are nearly one dish.
TWO_SAME_LEADS = 10.0  # So are 番茄牛腩 and 西红柿土豆炖牛肉.
# A pair costs this much more on consecutive days if it shares two main foods, an occasional one, or any one and a
# technique at this cosine.
NEARLY_ONE_NEXT_DAY, NEARLY_ONE_FROM = 130.0, 0.55
THIRD_TIME = 25.0  # An occasional food costs this much when it leads a third dish in a week.
ALIKE, ALIKE_FROM = 250.0, 0.72  # Two dishes in one week cost ALIKE for each unit of cosine above ALIKE_FROM.


class PairCosts:
    """This class prices pairs of dishes. A dish is a position in the rows that it was given."""

    def __init__(self, features: DishFeatures, rows: np.ndarray) -> None:
        self.dishes, self.vectors = features.dishes[rows], features.vectors(rows)
        self.techniques, self.flavours = features.techniques[rows], features.flavours[rows]
        self.leads, self.mains = _by_food(features.leads[rows]), _by_food(features.mains[rows])
        self.occasional_leads = _by_food(features.occasional_leads[rows])
        self.names = np.array([features.names(row) for row in rows.tolist()], str)
        self.beginnings = _beginnings(self.names)
        self.known: dict[int, np.ndarray] = {}

    def beside(self, placed: np.ndarray, days_apart: np.ndarray, same_meal: np.ndarray, is_feast: bool) -> np.ndarray:
        """Return every dish's summed cost beside the placed dishes."""
        distances = np.where(same_meal, int(is_feast), 2 + (days_apart > 1) + (days_apart >= WEEK))
        pairs = zip(placed.tolist(), distances.tolist(), strict=True)
        had_twice = self.occasional_leads[:, placed[days_apart < WEEK]].sum(axis=1) > 1
        third_time = THIRD_TIME * self.occasional_leads[had_twice].any(axis=0)
        return sum((self._beside_one(dish)[distance] for dish, distance in pairs), third_time)

    def _beside_one(self, dish: int) -> np.ndarray:
        """Return every dish's cost beside one: at its meal, at its feast, within a day, within the week, and later."""
        if dish not in self.known:
            same = self.dishes == self.dishes[dish]
            shared_leads, technique = self.leads[self.leads[:, dish]].sum(axis=0), _same_label(self.techniques, dish)
            lead, two_leads = shared_leads > 0, shared_leads > 1
            cosines = self.vectors @ self.vectors[dish]
            nearly_one = two_leads | (lead & technique & (cosines > NEARLY_ONE_FROM))
            nearly_one |= self.occasional_leads[self.occasional_leads[:, dish]].any(axis=0)
            in_week = np.where(same, np.inf, ALIKE * np.maximum(cosines - ALIKE_FROM, 0))
            in_week += self._name_costs(dish)
            in_week += SAME_LEAD_AND_TECHNIQUE * (lead & technique) + TWO_SAME_LEADS * two_leads
            at_meal = in_week + SAME_FLAVOUR * _same_label(self.flavours, dish)
            at_meal += SAME_BEGINNING * _same_label(self.beginnings, dish)
            mains = SAME_MAIN_FOOD * self.mains[self.mains[:, dish]].sum(axis=0)
            self.known[dish] = np.array(
                [
                    at_meal + np.where(lead, np.inf, mains) + SAME_TECHNIQUE * technique,
                    at_meal + FEAST_SAME_LEAD * lead + FEAST_SAME_TECHNIQUE * technique,
                    in_week + SAME_LEAD_NEXT_DAY * lead + NEARLY_ONE_NEXT_DAY * nearly_one,
                    in_week + SAME_LEAD * lead,
                    REPEAT * same,
                ]
            )
        return self.known[dish]

    def _name_costs(self, dish: int) -> np.ndarray | float:
        """Return the cost of each name: 微波炉鸡蛋羹 is a variant of 鸡蛋羹, and 南派红烧肉 ends as 简易红烧肉 does."""
        name = str(self.names[dish])
        if len(name) < SHORTEST_NAME:
            return 0
        is_variant = (np.char.find(self.names, name) >= 0) | (np.char.find(name, self.names) >= 0)
        ends_alike = np.char.endswith(self.names, name[-SHORTEST_NAME:]) & (not name.isascii())
        return np.where(is_variant, VARIANT, SAME_ENDING * ends_alike) * (np.char.str_len(self.names) >= SHORTEST_NAME)


def _beginnings(names: np.ndarray) -> np.ndarray:
    """Return a number from 1 for the first two characters of each Chinese name, and 0 for any other name."""
    is_chinese = np.array([not name.isascii() for name in names.tolist()], bool)
    return (np.unique(names.astype("U2"), return_inverse=True)[1] + 1) * is_chinese


def _by_food(matrix: csr_array) -> np.ndarray:
    """Return a mask of the dishes for each food that any of them has."""
    return matrix[:, np.unique(matrix.indices)].T.toarray().astype(bool)


def _same_label(labels: np.ndarray, dish: int) -> np.ndarray:
    return (labels == labels[dish]) & (labels > 0)
