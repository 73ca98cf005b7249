"""Favourites are sorted into named collections."""

import pytest

from accounts.feedback import set_mark
from recipes.signals import replaced
from tests.support.forms import form_values


@pytest.fixture
def pork(make_recipe):
    return make_recipe("红烧肉", ["五花肉"])


@pytest.fixture
def guests(member_client, member, pork):
    member_client.post(f"/accounts/collections/recipes/{pork.pk}/", {"new": "请客"})
    return member.collections.get()


def test_a_collection_lists_its_own_favourites(member_client, member, guests, make_recipe):
    set_mark(member, make_recipe("拍黄瓜").pk, "favourite", True)
    page = member_client.get(guests.get_absolute_url()).text
    assert ("红烧肉" in page, "拍黄瓜" in page) == (True, False)
    assert "红烧肉" in member_client.get("/accounts/favourites/").text


def test_a_stray_tap_on_favourite_loses_no_sorting(member, guests, pork):
    set_mark(member, pork.pk, "favourite", False)
    assert not guests.favourites()
    set_mark(member, pork.pk, "favourite", True)
    assert guests.favourites().get().recipe == pork


def test_an_old_tab_keeps_a_newer_collection(member_client, member, guests, pork):
    address = f"/accounts/collections/recipes/{pork.pk}/"
    old_tab = form_values(member_client.get(address), "new")
    member_client.post(address, old_tab | {"new": "周末"})
    member_client.post(address, old_tab | {"collections": []})
    assert [each.name for each in member.collections.filter(recipes=pork)] == ["周末"]


def test_a_collection_is_renamed_and_deleted_without_its_dishes(member_client, member, guests):
    member.collections.create(name="周末")
    assert "已经有" in member_client.post(guests.get_absolute_url(), {"name": "周末"}).text
    member_client.post(guests.get_absolute_url(), {"name": "年夜饭"})
    assert member.collections.first().name == "年夜饭"
    member_client.post(guests.get_absolute_url(), {"remove": ""})
    assert (member.collections.count(), member.feedback.get().favourite) == (1, True)


def test_another_member_cannot_open_a_collection(client, make_member, guests):
    client.force_login(make_member("other"))
    assert client.get(guests.get_absolute_url()).status_code == 404


def test_a_households_version_joins_the_collections_of_its_original(member, guests, pork, make_recipe):
    version = make_recipe("我家的红烧肉", household=member.household, original=pork)
    replaced.send(None, household_id=member.household_id, old=pork, new=version)
    assert version in guests.recipes.all()
