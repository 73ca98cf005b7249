"""These tests check the planner's trade-offs on sets of dishes that are small enough to work out by hand."""

import numpy as np
from scipy.sparse import csr_array

from kitchen.planning.courses import Course
from kitchen.planning.features import DishFeatures
from kitchen.planning.planner import plan
from kitchen.planning.requests import Gap, MealNeed, MealRequest, Preferences, Reason, Slot

SLOT, OPTIONAL = Slot(Course.VEGETABLE), Slot(Course.VEGETABLE, only_for=["greens"])


def planned(days, appeal, *, perishables=None, techniques=None, times=None, at_home=(0, 0), tastes=None, **meal):
    """Plan vegetable dishes that have nothing in common but what is given. Each day is its slots or their number."""
    size = len(appeal)
    everything, apart, minutes = np.ones(size, bool), csr_array(np.eye(size)), np.array(times or [10] * size)
    features = DishFeatures(
        courses={Course.VEGETABLE: everything},
        dishes=np.arange(size),
        kinds=np.zeros(size),
        techniques=np.array(techniques or [0] * size),
        flavours=np.zeros(size),
        minutes=minutes,
        hands_on_minutes=minutes,
        leads=apart,
        occasional_leads=apart,
        mains=apart,
        perishables=csr_array(np.array(perishables or [[0, 0]] * size)),
        foods=np.array(["celery", "leek"]),
        vectors=lambda rows: np.eye(size)[rows],
        names=str,
    )
    slots = [[SLOT] * day if isinstance(day, int) else day for day in days]
    meals = [MealRequest(day, (), wanted, everything, **meal) for day, wanted in enumerate(slots)]
    tastes = {member: np.array(taste, float) for member, taste in enumerate(tastes or [])}
    preferences = Preferences(np.array(appeal, float), everything, ~everything, np.array(at_home, bool), tastes)
    return [[choice.row for choice in choices] for choices in plan(features, meals, preferences)]


def need(*met):
    return [MealNeed(Reason("greens"), np.array(met), 5)]


def test_a_perishable_food_is_used_up_on_another_day():
    assert planned([1, 1], [2, 0.3, 0]) == [[0], [1]]
    assert planned([1, 1], [2, 0.3, 0], perishables=[[1, 0], [0, 1], [1, 0]]) == [[0], [2]]


def test_an_earlier_day_gives_way_to_what_a_later_one_buys():
    """The first day takes the celery of dish 0, until the second has brought leek for dish 3 to use up."""
    assert planned([1, 2], [0.2, 0, 0.1, -0.1], perishables=[[1, 0], [0, 1], [0, 1], [0, 1]]) == [[3], [2, 1]]


def test_what_is_at_home_costs_nothing():
    assert planned([1], [0.3, 0], perishables=[[1, 0], [0, 1]], at_home=(0, 1)) == [[1]]


def test_taste_outweighs_thrift():
    assert planned([1], [0, 0], perishables=[[1, 1], [0, 0]], tastes=[[6, 0]]) == [[0]]


def test_a_technique_is_doubled_only_at_a_feast_or_rather_than_leave_a_slot_empty():
    assert planned([2], [9, 8, 0], techniques=[1, 1, 2]) == [[0, 2]]
    assert planned([2], [9, 8, 0], techniques=[1, 1, 2], is_feast=True) == [[0, 1]]
    assert planned([3], [9, 8], techniques=[1, 1]) == [[0, 1, Gap.USED]]


def test_a_slow_dish_waits_for_a_day_with_time():
    assert planned([1], [5, 0], times=[90, 20], minutes=45) == [[1]]
    assert planned([1], [5, 0], times=[90, 20], minutes=180) == [[0]]


def test_the_work_of_the_whole_meal_is_limited():
    """Two dishes of 25 minutes take 45 together, and one of them beside a dish of 10 takes 30."""
    assert planned([2], [5, 4, 0], times=[25, 25, 10], hands_on_minutes=45) == [[0, 1]]
    assert planned([2], [5, 4, 0], times=[25, 25, 10], hands_on_minutes=30, is_deadline=True) == [[2, 0]]


def test_a_member_with_milder_likings_gets_their_turn():
    """The mean of the two tastes would choose dishes 0 to 3, which are all the first member's."""
    week = planned([2, 2], [0] * 8, tastes=[[6] * 4 + [0] * 4, [0] * 4 + [4] * 4])
    assert [sorted(dish < 4 for dish in meal) for meal in week] == [[False, True], [False, True]]


def test_only_the_taste_of_those_at_the_meal_counts():
    assert planned([1], [0, 0], tastes=[[6, 0], [0, 1]], members=[1]) == [[1]]


def test_one_dish_meets_a_need_and_the_others_are_free():
    assert sorted(planned([2], [3, 2, 1, 0], needs=need(0, 0, 1, 1))[0]) == [0, 2]


def test_an_optional_slot_is_filled_only_for_an_unmet_need():
    assert planned([[SLOT, OPTIONAL]], [9, 2, 1], needs=need(0, 0, 1)) == [[0, 2]]
    assert planned([[SLOT, OPTIONAL]], [9, 2, 1], needs=need(1, 0, 1)) == [[0]]


def test_a_required_dish_is_taken_before_any_other_of_its_course():
    required = Slot(Course.VEGETABLE, among=np.array([False, True]))
    assert planned([[required], [required]], [9, 0]) == [[1], [0]]
