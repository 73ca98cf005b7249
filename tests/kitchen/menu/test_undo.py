"""Removing, moving, swapping and planning again can be undone."""

import pytest

from kitchen.models import Companion, Meal, MenuChange, MenuItem
from kitchen.personal_data import kitchen_data


@pytest.fixture
def dish(member_client, member, starter):
    Companion.objects.create(household=member.household, name="外婆")
    member_client.post("/menu/plan/", {"people": 3})
    return MenuItem.objects.first()


def undo(client, change):
    return client.post("/menu/undo/", {"change": change.pk}, follow=True).text


def test_each_change_offers_undo_and_is_put_back(member_client, member, dish):
    before = kitchen_data(member)
    for address, sent in [
        ("/menu/change/", {"remove": dish.pk}),
        ("/menu/change/", {"swap": dish.pk}),
        (f"/menu/dishes/{dish.pk}/", {"sitting": "2027-01-12 lunch"}),
        (f"/menu/meals/{dish.meal_id}/", {"remove": ""}),
        ("/menu/change/", {"sitting": "2027-01-04 dinner"}),
        ("/menu/plan/", {"people": 6, "lunches": "on"}),
    ]:
        page = member_client.post(address, sent, follow=True).text
        change = MenuChange.objects.latest("pk")
        assert f'form="undo" name="change" value="{change.pk}"' in page
        assert kitchen_data(member)["meals"] != before["meals"]
        assert "已撤销" in undo(member_client, change)
        assert kitchen_data(member)["meals"] == before["meals"]


def test_undo_does_not_overwrite_a_later_change(member_client, dish):
    member_client.post("/menu/change/", {"swap": dish.pk})
    change = MenuChange.objects.latest("pk")
    member_client.post("/menu/change/", {"lock": dish.pk})
    assert "不能撤销" in undo(member_client, change)
    assert MenuItem.objects.get(pk=dish.pk).locked


def test_a_dish_whose_recipe_was_deleted_meanwhile_comes_back_empty(member_client, dish):
    member_client.post(f"/menu/meals/{dish.meal_id}/", {"remove": ""})
    dish.recipe.delete()
    undo(member_client, MenuChange.objects.latest("pk"))
    assert MenuItem.objects.get(pk=dish.pk).recipe is None


def test_another_household_cannot_undo_a_change(member_client, make_member, dish):
    member_client.post(f"/menu/meals/{dish.meal_id}/", {"remove": ""})
    member_client.force_login(make_member("other"))
    undo(member_client, MenuChange.objects.latest("pk"))
    assert not Meal.objects.filter(pk=dish.meal_id).exists()


def test_swapping_all_unsuitable_dishes_keeps_the_locked_ones(member_client, member, starter, put):
    locked = put(starter["宫保鸡丁"])
    member.allergens = ["peanut"]
    member.save()
    assert "锁定的菜没有换" in member_client.post("/menu/swap-unsuitable/", follow=True).text
    assert MenuItem.objects.get().recipe == locked.recipe
