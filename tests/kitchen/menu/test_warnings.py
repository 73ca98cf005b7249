import pytest

from kitchen.models import Companion
from kitchen.shopping import changes


@pytest.fixture
def kung_pao(make_recipe):
    return make_recipe("宫保鸡丁", ["鸡胸肉300克", "花生米50克"], ["炒熟"])


@pytest.fixture
def planned(member, put, kung_pao):
    dish = put(kung_pao)
    dish.meal.companions.add(Companion.objects.create(household=member.household, name="朵朵", allergens=["peanut"]))
    return dish


@pytest.mark.parametrize("page", ["", "cook/"])
def test_a_recipe_opened_from_the_menu_warns_for_the_companions(member_client, planned, page):
    address = f"{planned.recipe.get_absolute_url()}{page}"
    assert "朵朵" in member_client.get(address, {"dish": planned.pk}).text
    assert "朵朵" not in member_client.get(address).text


def test_a_stranger_learns_nothing_of_the_companions(client, make_member, planned):
    client.force_login(make_member("stranger"))
    assert "朵朵" not in client.get(planned.recipe.get_absolute_url(), {"dish": planned.pk}).text


def test_the_shopping_list_warns_but_its_link_names_nobody(member_client, member, planned):
    assert "朵朵" in member_client.get("/shopping/").text
    changes.share(member.household, on=True)
    member.household.refresh_from_db()
    shared = member_client.get(f"/shopping/shared/{member.household.shopping_token}/").text
    assert "有人不能吃" in shared
    assert "朵朵" not in shared


def test_the_shopping_list_warns_of_a_recipe_besides_the_menu(member_client, member, kung_pao):
    member_client.post(f"/shopping/recipes/{kung_pao.pk}/")
    assert "有人不能吃" not in member_client.get("/shopping/").text
    member_client.post("/accounts/restrictions/", {"avoided_foods": "花生过敏"})
    assert "有人不能吃" in member_client.get("/shopping/").text
