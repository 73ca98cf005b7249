from datetime import timedelta

import pytest

from accounts.feedback import record_cooking
from kitchen.models import MenuItem


@pytest.fixture
def stew(make_recipe):
    return make_recipe("红烧肉", ["五花肉 500克"], ["炖40分钟。"])


def cooked_meals():
    return set(MenuItem.objects.exclude(cooking=None).values_list("meal__kind", flat=True))


@pytest.mark.parametrize(("first", "second"), [("lunch", "dinner"), ("dinner", "lunch")])
def test_one_dish_at_two_meals_of_a_day_is_ticked_apart(member_client, member, put, stew, first, second):
    dishes = {kind: put(stew, kind=kind).pk for kind in (first, second)}
    member_client.post("/menu/change/", {"cooked": dishes[first]})
    assert cooked_meals() == {first}
    member_client.post("/menu/change/", {"cooked": dishes[second]})
    member_client.post("/menu/change/", {"uncooked": dishes[first]})
    assert (cooked_meals(), member.cookings.count()) == ({second}, 1)


def test_noting_a_cooking_twice_ticks_only_the_earlier_meal(member, put, stew):
    put(stew, kind="dinner")
    put(stew, kind="lunch")
    for note in ("", "少放糖"):
        record_cooking(member, stew.pk, note=note)
    assert cooked_meals() == {"lunch"}


def test_taking_back_cooked_keeps_the_note_and_says_so(member_client, member, put, stew):
    dish = put(stew)
    record_cooking(member, stew.pk, note="少放糖")
    assert "笔记还在" in member_client.post("/menu/change/", {"uncooked": dish.pk}, follow=True).text
    assert cooked_meals() == set()
    member_client.post("/menu/change/", {"cooked": dish.pk})
    assert member.cookings.get().note == "少放糖"


def test_finishing_dates_the_cooking_on_the_day_of_the_tap(member_client, member, make_recipe, put, monday):
    recipe = make_recipe("红烧肉", ["五花肉"])
    dish = put(recipe, monday - timedelta(2))
    member_client.post(f"/recipes/{recipe.pk}/cook/done/", {"dish": dish.pk})
    assert member.cookings.get().date == monday
