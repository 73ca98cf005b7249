"""A feast holds what custom expects, within everyone's restrictions."""

from collections import Counter
from datetime import date, timedelta

import lxml.html
import pytest

from kitchen.feasts.customs import customs, of_kind
from kitchen.feasts.expectations import expectations_of
from kitchen.menu.proposals import plan_days, plan_feast, swap
from kitchen.models import Companion, Meal, MenuChange
from recipes.labels import FESTIVALS
from recommender.index.current import catalogue_for


@pytest.fixture
def feast(member, starter, monday):
    return lambda occasion, people=10: plan_feast(member.household, monday, "dinner", occasion, people, seed=1)


def titles(meal):
    return {dish.recipe.title for dish in meal.dishes.all()}


def unmet(meal):
    return {each.name: each.why_not for each in expectations_of(meal, catalogue_for(meal.household)) if not each.dish}


def test_the_starter_recipes_meet_every_custom(feast, member):
    assert set(FESTIVALS) < set(customs()["occasions"])
    for occasion in customs()["occasions"]:
        meal = feast(occasion)
        assert unmet(meal) == {}, occasion
        courses = Counter(dish.course for dish in meal.dishes.all() if dish.recipe)
        assert courses == {"cold": 3, "meat": 5, "vegetable": 2, "soup": 1, "staple": 1, "sweet": 1}, occasion
        assert any("月饼" in title for title in titles(meal)) == (occasion == "mid-autumn")


def test_every_kind_is_made_of_known_foods_and_kinds(member, starter):
    catalogue, kinds = catalogue_for(member), customs()["kinds"]
    for name, kind in kinds.items():
        assert {*kind.get("foods", ()), *kind.get("not_foods", ())} <= catalogue.lexicon.foods.keys()
        assert kind.get("instead_of", name) in kinds
    whole = {title for title, each in starter.items() if of_kind(catalogue, "whole-fish")[catalogue.row_of(each.pk)]}
    assert {"清蒸鲈鱼", "西湖醋鱼"} <= whole
    assert not whole & {"剁椒鱼头", "酸菜鱼", "红烧带鱼", "鱼香肉丝"}


def test_a_vegetarian_gets_dumplings_and_is_told_of_the_fish(feast, member):
    Companion.objects.create(household=member.household, name="外婆", diet="vegetarian", regular=True)
    meal = feast("new-year")
    assert "香菇白菜素饺子" in titles(meal)
    assert not meal.dishes.filter(course="meat")
    assert unmet(meal)["整条鱼，年年有余"] == "现有的做法有人不能吃。"


def test_a_custom_that_the_site_lacks_is_named(member, make_recipe, monday):
    make_recipe("炒青菜", ["青菜 300克", "盐 2克"], ["炒熟。"])
    assert unmet(plan_feast(member.household, monday, "dinner", "lantern", 4)) == {"汤圆": "站里还没有这样的菜谱。"}


def test_a_fish_is_swapped_for_a_fish_and_stays_whole(feast, member):
    meal, catalogue = feast("new-year"), catalogue_for(member)
    fish = meal.dishes.get(recipe__in=catalogue.ids[of_kind(catalogue, "whole-fish")].tolist())
    assert fish.batch.times in (1, 2)
    assert swap(fish, seed=1)
    assert fish.recipe.title not in titles(meal)
    assert unmet(meal) == {}


def test_a_locked_dish_stays_and_takes_no_place_of_custom(feast, put, starter):
    put(starter["回锅肉"])
    meal = feast("new-year")
    assert "回锅肉" in titles(meal)
    assert (meal.dishes.count(), unmet(meal)) == (13, {})


def test_planning_the_week_leaves_a_feast_alone(feast, member, monday):
    before = titles(feast("birthday"))
    for days in (1, 3):
        plan_days(member.household, monday, days, people=2, soup=False, lunches=False)
    assert [meal.people for meal in Meal.objects.all()] == [10, 2, 2]
    assert titles(Meal.objects.first()) == before


def test_the_menu_offers_the_next_festival_which_is_planned_and_undone(member_client, starter):
    assert "/menu/feast/?occasion=laba" in member_client.get("/menu/").text
    page = member_client.post("/menu/feast/", {"occasion": "new-year", "kind": "dinner", "people": 8}, follow=True)
    assert Meal.objects.get().date == date(2027, 2, 5)
    assert "按习俗该有" in page.text
    member_client.post("/menu/change/", {"sitting": "2027-02-05 dinner"})
    assert Meal.objects.get().dishes.count() == 11
    for change in MenuChange.objects.order_by("-pk"):
        member_client.post("/menu/undo/", {"change": change.pk})
    assert not Meal.objects.exists()


def test_a_birthday_needs_a_day_that_is_not_past(member_client, monday):
    for day in ("", monday - timedelta(1)):
        page = member_client.post("/menu/feast/", {"occasion": "birthday", "day": day, "kind": "lunch", "people": 4})
        assert list(page.context["form"].errors) == ["day"]


@pytest.mark.parametrize("address", ["/menu/meals/{pk}/feast/", "/menu/?start=2027-02-01"])
def test_a_later_meal_links_to_the_list_that_shops_for_it(member, member_client, starter, address):
    meal = plan_feast(member.household, date(2027, 2, 5), "dinner", "new-year", 10, seed=1)
    page = lxml.html.fromstring(member_client.get(address.format(pk=meal.pk)).text)
    [link] = page.xpath("//main//a[text()='买菜清单']/@href")
    listed = member_client.get(link).text
    assert [title for title in titles(meal) if title not in listed] == []
