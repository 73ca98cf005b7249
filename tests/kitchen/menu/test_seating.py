"""Seats follow the household's people, and the food is never for fewer than are seated."""

from datetime import timedelta

import pytest

from kitchen.menu.seating import meal_at, save_diner
from kitchen.models import Companion, Meal
from tests.support.forms import form_values


@pytest.fixture
def household(member):
    return member.household


@pytest.fixture
def children(household):
    children = [Companion(household=household, name=name) for name in ("大宝", "二宝")]
    for child in children:
        save_diner(child)
    return children


def test_a_guest_added_from_a_meal_is_seated_at_it_alone(member_client, household, children, monday):
    dinner, other = (meal_at(household, monday + timedelta(day), "dinner") for day in (0, 1))
    address = f"/menu/household/new/?meal={dinner.pk}"
    member_client.post(address, form_values(member_client.get(address), "name") | {"name": "外婆"})
    assert list(Companion.objects.get(name="外婆").meals.all()) == [dinner]
    assert list(Meal.objects.values_list("pk", "people")) == [(dinner.pk, 4), (other.pk, 3)]


def test_someone_who_now_comes_only_sometimes_leaves_the_coming_meals(household, children, monday):
    yesterday, _ = (meal_at(household, monday + timedelta(day), "dinner") for day in (-1, 0))
    children[0].regular = False
    save_diner(children[0])
    assert list(children[0].meals.all()) == [yesterday]
    assert list(Meal.objects.values_list("people", flat=True)) == [3, 2]


def test_the_food_is_never_for_fewer_than_are_seated(member_client, children):
    member_client.post("/menu/plan/", {"people": 1})
    assert set(Meal.objects.values_list("people", flat=True)) == {3}
    address = f"/menu/meals/{Meal.objects.first().pk}/"
    member_client.post(address, form_values(member_client.get(address), "people") | {"people": 2})
    assert Meal.objects.first().people == 3


def test_planning_from_an_older_page_keeps_the_size_that_was_chosen_since(member_client, monday):
    older = form_values(member_client.get("/menu/"), "people")
    member_client.post("/menu/plan/", {"people": 5})
    member_client.post("/menu/plan/", older | {"soup": "on"})
    assert set(Meal.objects.values_list("people", "soup")) == {(5, True)}
    assert member_client.post("/menu/plan/", older | {"people": 7}).status_code == 400
    assert set(Meal.objects.values_list("people", "soup")) == {(5, True)}


def test_each_week_keeps_its_own_size_and_lunches(member_client, household, monday):
    member_client.post("/menu/plan/", {"people": 2})
    member_client.post("/menu/plan/", {"people": 6, "lunches": "on", "start": monday + timedelta(7)})
    weeks = [member_client.get("/menu/", {"start": monday + timedelta(day)}).context["habits"] for day in (0, 7)]
    assert weeks == [(2, False, False), (6, False, True)]
    assert meal_at(household, monday, "lunch").people == 2
