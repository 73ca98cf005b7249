"""Choose the dishes of several meals together.

Each slot gets the dish of a shortlist that has the lowest cost:

    clashes and repeats + new perishables + overtime − taste − appeal − fit − the needs that it meets

A dish's fit to a meal covers the season, the diners, and whether the weekly rotation of dishes favours it
(kitchen/menu/rotation.py).

Slots are filled in turn and then revisited, each in the light of all the others (coordinate ascent), so that Monday
can use up what Wednesday buys. Taste is a weighted mean over the members at the meal, in which whoever has had less to
their liking weighs more. Those weights are the gradient of a soft minimum of the members' satisfaction.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from kitchen.planning.courses import Course
from kitchen.planning.features import DishFeatures
from kitchen.planning.pairs import WEEK, PairCosts
from kitchen.planning.requests import Gap, MealRequest, Preferences, Slot

SHORTLIST = 100  # dishes for each slot
PASSES = 3
FAVOURITE_SHARE = 1 / 3
SHARED_MINUTES = 5  # Each further dish of a meal shares so much of its work, such as setting up, with the others.
QUICKEST_MINUTES = 10  # A slot that is still empty is expected to add so much work.

# These costs were set by reading the menus of benchmarks/menus.py. For scale, the rotation costs a dish up to 120.
STAND_IN = 450.0  # A dish that is not what the slot asks for costs this, so it is a last resort.
SLOW = 260.0  # A dish that takes longer than the meal allows costs this, and as much again for each doubling.
SLOWEST = 1.5  # No dish takes over so many times the minutes that the household itself has set.
# Each minute of work beyond the meal's limit costs OVERTIME, or PAST_DEADLINE if the household set that limit.
OVERTIME, PAST_DEADLINE = 0.5, 20.0
TASTE = 8.4  # Except at a feast, taste is multiplied by this, so that it can outweigh the rotation and new perishables.
NEW_PERISHABLE = 24.0  # This is the cost of having to buy one more perishable food.
WILTING = 0.02  # A food loses this share of its worth as a leftover each day.
# A favourite gains FAVOURITE until favourites make up FAVOURITE_SHARE, and then costs TOO_MANY_FAVOURITES.
FAVOURITE, TOO_MANY_FAVOURITES = 12.0, 130.0
FAIRNESS = 0.15  # A member's weight falls by a factor of e for each 1 / FAIRNESS of taste that they are ahead.
OTHER_MEALS = 0.4  # The week's other meals count this much toward a member's satisfaction, and the same meal 1.
LEAST_SHORTFALL = 0.6  # An optional slot is filled for a need of which at least this much is unmet.


class Choice(NamedTuple):
    """A choice is the row that fills a slot, or the reason why none does."""

    slot: Slot
    row: int | Gap


@dataclass
class _OpenSlot:
    meal: int
    slot: Slot
    costs: np.ndarray  # This is the cost of each shortlisted dish here, before the other dishes count.
    dish: int | None = None


def plan(features: DishFeatures, meals: Sequence[MealRequest], preferences: Preferences) -> list[list[Choice]]:
    """Return for each meal a choice for each of its slots, but for the optional ones that were not needed."""
    search = _Search(features, meals, preferences)
    in_order = sorted(search.slots, key=lambda each: (each.slot.optional, _good_choices(each.costs)))
    for _ in range(PASSES):
        if not sum(search.refill(each) for each in in_order):
            break
    chosen: list[list[Choice]] = [[] for _ in meals]
    for each in search.slots:
        if each.dish is not None:
            chosen[each.meal].append(Choice(each.slot, int(search.rows[each.dish])))
        elif not each.slot.optional:
            chosen[each.meal].append(Choice(each.slot, _gap(features, meals[each.meal], each.slot)))
    return chosen


def _added_minutes(hands_on_minutes: np.ndarray) -> np.ndarray:
    return np.maximum(hands_on_minutes.astype(float) - SHARED_MINUTES, 0)


def _good_choices(costs: np.ndarray) -> int:
    """Return how many dishes are nearly as good as a slot's best. Slots with few are filled first."""
    return int(np.sum(costs < costs.min(initial=np.inf) + SLOW / 2))


def _allowed(meal: MealRequest, slot: Slot) -> np.ndarray:
    assert meal.allowed is not None
    return meal.allowed if slot.allowed is None else meal.allowed & slot.allowed


def _gap(features: DishFeatures, meal: MealRequest, slot: Slot) -> Gap:
    """Return why no dish fills a slot."""
    if not features.courses[slot.course].any():
        return Gap.NONE
    return Gap.USED if (features.courses[slot.course] & _allowed(meal, slot)).any() else Gap.RESTRICTED


def _candidates(features: DishFeatures, meal: MealRequest, slot: Slot, preferences: Preferences) -> np.ndarray:
    """Return a mask of the rows that may fill a slot. Any dish without meat may stand in for one of egg or tofu."""
    fitting = features.courses[Course.SIDE if slot.course is Course.PROTEIN else slot.course]
    return (fitting if slot.among is None else fitting | slot.among) & _allowed(meal, slot) & preferences.welcome


def _own_costs(
    features: DishFeatures, meal: MealRequest, slot: Slot, preferences: Preferences, rows: np.ndarray
) -> np.ndarray:
    """Return the part of each row's cost in a slot that depends on no other dish."""
    minutes = features.minutes[rows].astype(float)
    slowness = SLOW * (minutes > meal.minutes) * np.log2(np.maximum(2 * minutes / meal.minutes, 1))
    if meal.is_deadline:
        slowness[minutes > SLOWEST * meal.minutes] = np.inf
    wanted = features.courses[slot.course] if slot.among is None else slot.among
    return slowness + STAND_IN * ~wanted[rows] - preferences.appeal[rows] - (0 if meal.fit is None else meal.fit[rows])


def _shortlist(features: DishFeatures, meals: Sequence[MealRequest], preferences: Preferences) -> np.ndarray:
    """Return the kept rows and, for each slot, the most promising rows overall and for each need."""
    taste = np.max(list(preferences.tastes.values()), axis=0) if preferences.tastes else 0
    liking = TASTE * taste + FAVOURITE * preferences.favourite
    found = [np.array([row for meal in meals for row in meal.kept], np.intp)]
    for meal in meals:
        for slot in meal.slots:
            rows = np.flatnonzero(_candidates(features, meal, slot, preferences))
            excess = np.maximum(features.hands_on_minutes[rows] - meal.hands_on_minutes / len(meal.slots), 0)
            costs = _own_costs(features, meal, slot, preferences, rows) - liking[rows] + excess / QUICKEST_MINUTES
            found.append(rows[_lowest(costs, SHORTLIST)])
            found += [rows[_lowest(costs - need.weight * need.met[rows], SHORTLIST // 3)] for need in meal.needs]
    return np.unique(np.concatenate(found))


def _lowest(costs: np.ndarray, count: int) -> np.ndarray:
    return np.argpartition(costs, count)[:count] if len(costs) > count else np.arange(len(costs))


class _Search:
    """This class holds the state of the search. A dish is a position in `rows`, the shortlist."""

    def __init__(self, features: DishFeatures, meals: Sequence[MealRequest], preferences: Preferences) -> None:
        self.meals = meals
        self.rows = rows = _shortlist(features, meals, preferences)
        self.days = np.array([meal.day for meal in meals])
        self.pairs = PairCosts(features, rows)
        self.favourite = preferences.favourite[rows]
        self.tastes = {member: taste[rows] for member, taste in preferences.tastes.items()}
        self.added_minutes = _added_minutes(features.hands_on_minutes[rows])
        perishables = features.perishables[rows].toarray()
        self.to_buy = perishables[:, perishables.any(axis=0) & ~preferences.at_home].astype(np.float32)
        self.kept = [(number, int(rows.searchsorted(row))) for number, meal in enumerate(meals) for row in meal.kept]
        self.slots = []
        for number, meal in enumerate(meals):
            for slot in meal.slots:
                costs = _own_costs(features, meal, slot, preferences, rows)
                costs[~_candidates(features, meal, slot, preferences)[rows]] = np.inf
                self.slots.append(_OpenSlot(number, slot, costs))

    def refill(self, target: _OpenSlot) -> bool:
        """Give a slot its best dish, and return whether that is a change."""
        before, target.dish = target.dish, None
        placed = self.kept + [(each.meal, each.dish) for each in self.slots if each.dish is not None]
        numbers, dishes = np.array(placed, np.intp).reshape(-1, 2).T
        meal, same_meal = self.meals[target.meal], numbers == target.meal
        days_apart = np.abs(self.days[numbers] - meal.day)
        others = [each for each in self.slots if each.meal == target.meal and each is not target]
        empty = sum(each.dish is None and not each.slot.optional for each in others)
        closeness = np.where(same_meal, 1, OTHER_MEALS * (days_apart < WEEK))
        shortfalls = self._shortfalls(meal, dishes[same_meal])
        costs = (
            target.costs
            + self.pairs.beside(dishes, days_apart, same_meal, meal.is_feast)
            + (0 if meal.is_feast else self._perishables(dishes, days_apart))
            + self._overtime(meal, dishes[same_meal], empty)
            - (1 if meal.is_feast else TASTE) * self._taste(meal, dishes, closeness)
            - self._favourites(dishes)
            # A slot that is still empty may yet meet a need, so the gain is shared with it.
            - np.array([need.weight for need in meal.needs]) @ shortfalls / (1 + empty)
        )
        if target.slot.optional:
            served = [need.reason.kind in target.slot.only_for for need in meal.needs]
            costs[~(shortfalls[served] >= LEAST_SHORTFALL).any(axis=0) | (costs >= STAND_IN)] = np.inf
        if np.isfinite(costs).any():
            target.dish = int(costs.argmin())
        return target.dish != before

    def _shortfalls(self, meal: MealRequest, beside: np.ndarray) -> np.ndarray:
        """Return for each need how much better each dish meets it than the meal's other dishes do."""
        met = np.array([need.met[self.rows] for need in meal.needs], float).reshape(len(meal.needs), len(self.rows))
        return np.maximum(met - met[:, beside].max(axis=1, initial=0, keepdims=True), 0)

    def _perishables(self, dishes: np.ndarray, days_apart: np.ndarray) -> np.ndarray:
        """Return each dish's cost for the perishable foods that the placed dishes do not leave over."""
        freshness = np.maximum(1 - WILTING * days_apart, 0).astype(np.float32)
        left_over = (self.to_buy[dishes] * freshness[:, None]).max(axis=0, initial=0)
        return NEW_PERISHABLE * (self.to_buy @ (1 - left_over))

    def _overtime(self, meal: MealRequest, beside: np.ndarray, empty_slots: int) -> np.ndarray:
        """Return each dish's cost for taking the meal past its limit of hands-on time."""
        others = SHARED_MINUTES + self.added_minutes[beside].sum() + QUICKEST_MINUTES * empty_slots
        return (PAST_DEADLINE if meal.is_deadline else OVERTIME) * np.maximum(
            others + self.added_minutes - meal.hands_on_minutes, 0
        )

    def _taste(self, meal: MealRequest, dishes: np.ndarray, closeness: np.ndarray) -> np.ndarray | float:
        """Return the members' mean taste for each dish, in which the less satisfied weigh more."""
        if not self.tastes:
            return 0
        tastes = np.array([self.tastes[pk] for pk in meal.members if pk in self.tastes] or list(self.tastes.values()))
        satisfaction = tastes[:, dishes] @ closeness
        weights = np.exp(FAIRNESS * (satisfaction.min() - satisfaction))
        return weights @ tastes / weights.sum()

    def _favourites(self, dishes: np.ndarray) -> np.ndarray:
        """Return a gain for each favourite dish, or a loss once the menu has its share of them."""
        wanted = self.favourite[dishes].sum() < FAVOURITE_SHARE * (len(self.kept) + len(self.slots))
        return self.favourite * (FAVOURITE if wanted else -TOO_MANY_FAVOURITES)
