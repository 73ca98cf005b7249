"""The menu's pages and API, without JavaScript."""

import json
from datetime import datetime, timedelta

import lxml.html
import pytest
from django.apps import apps
from icalendar import Calendar

from accounts.feedback import record_cooking
from kitchen.models import Companion, Meal, MenuItem
from kitchen.personal_data import kitchen_data


@pytest.fixture
def shrimp(make_recipe):
    return make_recipe("白灼虾", ["虾 500克", "盐"], ["煮。"], technique="煮", servings=2)


@pytest.fixture
def greens(make_recipe):
    return make_recipe("炒青菜, 快手; 版", ["青菜 300克", "香菜", "盐"], ["炒。"], technique="炒")


@pytest.fixture
def plan(member_client, monday):
    return lambda **body: member_client.post("/api/v1/me/menu/plan", body, content_type="application/json")


def test_the_api_plans_dinners_from_today(plan, shrimp, greens):
    today, tomorrow = plan(days=2, people=2).json()["meals"]
    assert (today["date"], tomorrow["date"]) == ("2027-01-04", "2027-01-05")
    assert [(recipe["id"], recipe["key"], recipe["title"]) for recipe in today["recipes"]] == [
        (recipe.pk, recipe.key, recipe.title) for recipe in (shrimp, greens)
    ]
    assert [place["course"] for place in tomorrow["empty"]] == ["meat", "vegetable"]


@pytest.mark.parametrize("body", [{"days": 0}, {"days": 10**30}, {"people": 0}, {"people": 31}, {"days": "七"}])
def test_the_api_refuses_a_senseless_plan(plan, body):
    assert plan(**body).status_code == 422


def test_an_empty_catalogue_gives_empty_places(plan, member_client):
    assert plan(days=1).json()["meals"][0]["recipes"] == []
    assert "站里还没有这类菜" in member_client.get("/menu/").text


def test_the_week_shows_a_change_to_a_planned_recipe_at_once(member_client, put, shrimp):
    put(shrimp)
    assert "白灼虾" in member_client.get("/menu/").text
    shrimp.title, shrimp.minutes = "盐水虾", 17
    shrimp.save()
    page = member_client.get("/menu/").text
    assert "盐水虾" in page
    assert "17 分钟" in page


def test_a_place_that_restrictions_leave_empty_says_why(member_client, member, plan, shrimp, greens):
    Companion.objects.create(household=member.household, name="小明", allergens=["crustacean"])
    [empty] = plan(days=1).json()["meals"][0]["empty"]
    assert "虾蟹" in empty["reason"]
    assert empty["reason"] in member_client.get("/menu/").text


def test_a_new_regular_has_planned_dishes_flagged_and_swapped(member_client, put, shrimp, greens, make_recipe):
    put(shrimp), put(greens)
    diner = {"name": "小明", "regular": "on", "allergens": "crustacean", "disliked_foods": "香菜"}
    member_client.post("/menu/household/new/", diner)
    page = member_client.get("/menu/").text
    assert "小明不能吃：虾（虾蟹）" in page
    assert "小明不爱吃：香菜" in page
    pork = make_recipe("炒肉", ["猪肉", "盐"], ["炒。"])
    MenuItem.objects.update(locked=False)
    member_client.post("/menu/swap-unsuitable/")
    assert [dish.recipe for dish in MenuItem.objects.all()] == [pork, None]


def test_a_guest_counts_only_at_the_meals_they_are_ticked_for(member_client, member, put, shrimp):
    guest = Companion.objects.create(household=member.household, name="外婆", regular=False, diet="buddhist")
    meal = put(shrimp).meal
    assert "外婆不能吃" not in member_client.get("/menu/").text
    member_client.post(f"/menu/meals/{meal.pk}/", {"companions": guest.pk, "people": 2})
    assert "外婆不能吃" in member_client.get("/menu/").text
    assert Meal.objects.get().people == 3


def test_a_dish_is_flagged_when_the_member_or_the_recipe_changes(member_client, member, put, greens):
    put(greens)
    member.allergens = ["peanut"]
    member.save()
    assert "不能吃" not in member_client.get("/menu/").text
    greens.ingredients.append("花生油")
    greens.save()
    assert "你不能吃：花生油" in member_client.get("/menu/").text


def test_a_dish_is_added_moved_unlocked_and_removed(member_client, monday, shrimp):
    member_client.post(f"/menu/recipes/{shrimp.pk}/", {"sitting": "2027-01-05 dinner"})
    dish = MenuItem.objects.get(locked=True, course="meat")
    moved = member_client.post(f"/menu/dishes/{dish.pk}/", {"sitting": "2027-01-12 lunch"})
    assert moved.url == "/menu/?start=2027-01-11#day-2027-01-12"
    member_client.post("/menu/change/", {"unlock": dish.pk})
    assert MenuItem.objects.filter(locked=False, meal__date="2027-01-12", meal__kind="lunch").exists()
    member_client.post("/menu/change/", {"remove": dish.pk})
    assert not MenuItem.objects.exists()


def test_a_search_for_a_dish_to_add_keeps_to_the_table(member_client, member, put, shrimp, greens):
    address = f"/menu/meals/{put(greens).meal_id}/add/"
    assert "白灼虾" in member_client.get(address).text
    assert "白灼虾" in member_client.get(address, {"q": "虾"}).text
    Companion.objects.create(household=member.household, name="小明", allergens=["crustacean"]).meals.add(
        Meal.objects.get()
    )
    assert "白灼虾" not in member_client.get(address, {"q": "虾"}).text


def test_marking_cooked_feeds_the_history_once_and_can_be_taken_back(member_client, member, put, shrimp, monday):
    dish = put(shrimp, monday - timedelta(1))
    for _ in range(2):
        member_client.post("/menu/change/", {"cooked": dish.pk})
    assert member.cookings.get().date == monday - timedelta(1)
    member_client.post("/menu/change/", {"uncooked": dish.pk})
    assert not member.cookings.exists()


def test_cooking_noted_elsewhere_shows_on_that_days_menu(member, put, shrimp, monday):
    put(shrimp), put(shrimp, monday + timedelta(1))
    cooking = record_cooking(member, shrimp.pk)
    assert [dish.cooking for dish in MenuItem.objects.all()] == [cooking, None]


def test_a_deleted_recipe_leaves_a_place_that_says_so(member_client, put, shrimp):
    put(shrimp)
    shrimp.delete()
    assert "这份菜谱已被删除" in member_client.get("/menu/").text


def test_the_calendar_holds_an_event_a_meal(member_client, put, shrimp, greens, monday):
    put(shrimp), put(greens), put(shrimp, monday + timedelta(1), "lunch")
    dinner, lunch = Calendar.from_ical(member_client.get("/menu/menu.ics").content).walk("VEVENT")
    assert dinner["summary"] == "晚餐 · 白灼虾、炒青菜, 快手; 版"
    assert f"http://testserver/recipes/{shrimp.pk}/" in dinner["description"]
    assert lunch.decoded("dtstart") == datetime.fromisoformat("2027-01-05T12:00")


def test_going_back_to_a_removed_meal_leads_on_to_the_menu(member_client, put, shrimp):
    dish = put(shrimp)
    meal = f"/menu/meals/{dish.meal_id}/"
    member_client.post(meal, {"remove": ""})
    for address in (f"/menu/dishes/{dish.pk}/", meal, f"{meal}add/", f"{meal}timeline/", f"{meal}feast/"):
        page = member_client.get(address)
        assert page.status_code == 404
        assert '<a class="button primary" href="/menu/">' in page.text


def test_another_members_menu_is_out_of_reach(client, make_member, member, put, shrimp):
    dish, companion = put(shrimp), Companion.objects.create(household=member.household, name="小明")
    client.force_login(make_member("other"))
    for address in (f"dishes/{dish.pk}/", f"meals/{dish.meal_id}/", f"household/{companion.pk}/"):
        assert client.post(f"/menu/{address}", {"remove": ""}).status_code == 404
    client.post("/menu/change/", {"remove": dish.pk})
    assert MenuItem.objects.exists()


@pytest.mark.parametrize(
    ("address", "sent"),
    [
        ("plan/", {"people": 0}),
        ("plan/", {"people": 2, "start": "9999-12-31"}),
        ("change/", {}),
        ("change/", {"swap": "\0"}),
        ("change/", {"sitting": "0001-01-01 dinner"}),
        ("change/", {"sitting": "2027-01-04 tea"}),
    ],
)
def test_bad_input_is_refused(member_client, monday, address, sent):
    assert member_client.post(f"/menu/{address}", sent).status_code == 400


def test_pages_make_a_fixed_number_of_queries(member_client, plan, shrimp, greens, django_assert_num_queries):
    plan(days=7)
    with django_assert_num_queries(8):
        member_client.get("/menu/")
    with django_assert_num_queries(8):
        assert "炒青菜" in member_client.get(f"/recipes/{shrimp.pk}/goes-with/").text


def test_a_members_data_can_be_downloaded_and_leaves_with_them(member_client, member, put, shrimp):
    Companion.objects.create(household=member.household, name="小明", allergens=["egg"])
    put(shrimp)
    member_client.post("/shopping/", {"lines": "牙膏"})
    member_client.post(f"/shopping/recipes/{shrimp.pk}/")
    data = json.loads(json.dumps(kitchen_data(member)))
    assert data["companions"][0]["allergens"] == ["egg"]
    assert (data["meals"][0]["companions"], data["meals"][0]["dishes"][0]["title"]) == (["小明"], "白灼虾")
    assert data["shopping"]["own_lines"] == [{"text": "牙膏", "ticked": False}]
    member.delete()
    assert not any(model.objects.exists() for model in apps.get_app_config("kitchen").get_models())


def test_a_companions_allergy_is_not_said_to_hide_dishes_that_stay_listed(member_client, shrimp):
    assert "都会隐藏" not in member_client.get("/menu/household/new/").text
    page = member_client.post("/menu/household/new/", {"name": "小明", "allergens": "crustacean"}, follow=True).text
    assert "虾蟹：有 1 道菜不会排给这位" in page
    assert "已隐藏" not in page
    assert shrimp.title in member_client.get("/recipes/").text


def test_a_long_warning_on_the_shopping_list_is_folded_and_names_every_dish(member_client, member, put, make_recipe):
    titles = ["白灼虾", "油焖虾", "椒盐虾", "蒜蓉虾", "茄汁虾"]
    for title in titles:
        put(make_recipe(title, ["虾 500克"]))
    member_client.post("/menu/household/new/", {"name": "小明", "regular": "on", "allergens": "crustacean"})
    [warning] = lxml.html.fromstring(member_client.get("/shopping/").text).xpath("//*[@id='list']/*[@role='alert']")
    assert sorted(warning.xpath(".//li/a/text()")) == sorted(titles)
    assert (len(warning.xpath("ul/li")), warning.findtext("details/summary")) == (3, "还有 2 道这样的菜")
