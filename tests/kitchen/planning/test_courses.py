"""These tests say which courses a meal has."""

import pytest

from kitchen.planning.courses import Course, courses_around, courses_with_rice, dish_count


@pytest.mark.parametrize(
    ("people", "options", "courses"),
    [
        (1, {}, "meat vegetable"),
        (2, {}, "meat vegetable"),
        (4, {}, "meat vegetable side"),
        (4, {"leisurely": True}, "meat meat vegetable"),
        (6, {"meatless": True}, "protein protein vegetable side"),
        (30, {}, "meat meat meat vegetable side vegetable"),
    ],
)
def test_a_meal_has_courses_for_its_size(people, options, courses):
    options = {"meatless": False, "leisurely": False} | options
    assert courses_with_rice(dish_count(people), **options) == courses.split()


@pytest.mark.parametrize(("people", "sides"), [(2, ""), (4, "vegetable"), (6, "vegetable meat")])
def test_noodles_stand_for_two_dishes(people, sides):
    assert courses_around(Course.NOODLES, dish_count(people), meatless=False) == ["noodles", *sides.split()]
