"""Say what it costs to have two dishes at one meal, or some days apart."""

import numpy as np
from scipy.sparse import csr_array

from kitchen.planning.features import DishFeatures

WEEK = 7  # No dish comes twice within so many days.
SHORTEST_NAME = 3  # Names are compared from this many characters, and so are their endings.

# These costs are on the scale of planner.py, and were set by reading the menus of benchmarks/menus.py.
# These costs are so high that such a pair is chosen only where a slot would otherwise stay empty.
VARIANT, SAME_TECHNIQUE = 900.0, 500.0
SAME_MAIN_FOOD, SAME_ENDING = 28.0, 25.0
SAME_FLAVOUR, SAME_BEGINNING = 0.3, 25.0  # The second is for two names at one meal such as 鱼香肉丝 and 鱼香茄子.
FEAST_SAME_LEAD, FEAST_SAME_TECHNIQUE = 12.0, 1.5
FEAST_SAME_OCCASIONAL_LEAD = 30.0  # A feast may have pork twice, but hardly duck or shrimp.
REPEAT, SAME_WEEKDAY = 55.0, 45.0  # A dish that also comes in another week costs the first, and on the same day both.
THIRD_REPEAT = 110.0  # It costs this much more if it comes in two other weeks.
SAME_KIND = 90.0  # Two dishes of one kind cost this much in one week.
SAME_LEAD, SAME_LEAD_NEXT_DAY = 1.5, 4.0
SAME_LEAD_AND_TECHNIQUE = 4.0  # 清蒸鲈鱼 and 清蒸鳜鱼 are nearly one dish.
TWO_SAME_LEADS = 18.0  # So are 番茄牛腩 and 西红柿土豆炖牛肉.
# A pair costs this much more on consecutive days if it shares two main foods, an occasional one, or any one and a
# technique at this cosine.
NEARLY_ONE_NEXT_DAY, NEARLY_ONE_FROM = 130.0, 0.55
# The third dish in a week costs this much, if an occasional food leads it, or any food cooked in the same way.
THIRD_TIME = 50.0
ALIKE, ALIKE_FROM = 250.0, 0.72  # Two dishes in one week cost ALIKE for each unit of cosine above ALIKE_FROM.

_IS_IN_WEEK = np.array([1, 1, 1, 1, 0, 0], bool)[:, None]  # This has an entry for each distance between two dishes.


class PairCosts:
    """This class prices pairs of dishes. A dish is a position in the rows that it was given."""

    def __init__(self, features: DishFeatures, rows: np.ndarray) -> None:
        self.dishes, self.vectors = features.dishes[rows], features.vectors(rows)
        self.techniques, self.flavours = features.techniques[rows], features.flavours[rows]
        self.kinds = features.kinds[rows]
        self.leads, self.mains = _by_food(features.leads[rows]), _by_food(features.mains[rows])
        self.occasional_leads = _by_food(features.occasional_leads[rows])
        self._nothing = np.zeros((3, len(rows)), np.float32)
        self.names = np.array([features.names(row) for row in rows.tolist()], str)
        self.beginnings = _beginnings(self.names)
        self.known: dict[int, np.ndarray] = {}

    def beside(self, placed: np.ndarray, days_apart: np.ndarray, same_meal: np.ndarray, is_feast: bool) -> np.ndarray:
        """Return every dish's summed cost beside the placed dishes."""
        distances = np.where(same_meal, int(is_feast), 2 + (days_apart > 1) + (days_apart >= WEEK))
        distances += (days_apart >= WEEK) & (days_apart % WEEK == 0)
        had_twice = self.occasional_leads[:, placed[days_apart < WEEK]].sum(axis=1) > 1
        pairs = zip(placed.tolist(), distances.tolist(), strict=True)
        costs, same_way, repeats = sum((self._beside_one(dish)[distance] for dish, distance in pairs), self._nothing)
        is_third = self.occasional_leads[had_twice].any(axis=0) | (same_way > 1)
        return costs + THIRD_TIME * is_third + THIRD_REPEAT * (repeats > 1)

    def _beside_one(self, dish: int) -> np.ndarray:
        """Return each dish's cost beside one, whether it is its food cooked its way, and whether it is that dish.

        These are given at its meal, at its feast, within a day, within the week, later, and later on the same weekday.
        """
        if dish not in self.known:
            same = self.dishes == self.dishes[dish]
            shared_leads, technique = self.leads[self.leads[:, dish]].sum(axis=0), _same_label(self.techniques, dish)
            lead, two_leads = shared_leads > 0, shared_leads > 1
            cosines = self.vectors @ self.vectors[dish]
            nearly_one = two_leads | (lead & technique & (cosines > NEARLY_ONE_FROM))
            occasional = self.occasional_leads[self.occasional_leads[:, dish]].any(axis=0)
            nearly_one |= occasional
            in_week = np.where(same, np.inf, ALIKE * np.maximum(cosines - ALIKE_FROM, 0))
            in_week += self._name_costs(dish) + SAME_KIND * _same_label(self.kinds, dish)
            in_week += SAME_LEAD_AND_TECHNIQUE * (lead & technique) + TWO_SAME_LEADS * two_leads
            at_meal = in_week + SAME_FLAVOUR * _same_label(self.flavours, dish)
            at_meal += SAME_BEGINNING * _same_label(self.beginnings, dish)
            mains = SAME_MAIN_FOOD * self.mains[self.mains[:, dish]].sum(axis=0)
            feast_leads = FEAST_SAME_LEAD * lead + FEAST_SAME_OCCASIONAL_LEAD * occasional
            costs = np.array(
                [
                    at_meal + np.where(lead, np.inf, mains) + SAME_TECHNIQUE * technique,
                    at_meal + feast_leads + FEAST_SAME_TECHNIQUE * technique,
                    in_week + SAME_LEAD_NEXT_DAY * lead + NEARLY_ONE_NEXT_DAY * nearly_one,
                    in_week + SAME_LEAD * lead,
                    REPEAT * same,
                    (REPEAT + SAME_WEEKDAY) * same,
                ]
            )
            counts = np.broadcast_arrays(costs, _IS_IN_WEEK * (lead & technique), same)
            self.known[dish] = np.stack(counts, axis=1, dtype=np.float32)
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
