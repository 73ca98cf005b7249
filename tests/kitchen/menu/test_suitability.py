"""These tests plan on the starter recipes, and check that the kinds of dish which a cook would swap stay away."""

from collections import Counter
from datetime import date, timedelta
from itertools import pairwise

import pytest

from kitchen.menu.proposals import plan_days, plan_feast
from kitchen.menu.seasons import season_fit
from recommender.index.current import public_catalogue

JANUARY, JULY = date(2027, 1, 4), date(2027, 7, 5)


@pytest.fixture
def plan(member):
    """Plan some weeks one after another, after giving these answers, and return each dinner's recipes by its date."""

    def planned(first=JANUARY, weeks=3, people=3, **answers):
        household = member.household
        for name, value in answers.items():
            setattr(member if hasattr(member, name) else household, name, value)
        member.save()
        household.save()
        for week in range(weeks):
            plan_days(household, first + timedelta(7 * week), 7, people=people, soup=False, lunches=False, seed=week)
        return {meal.date: [dish.recipe for dish in meal.dishes.all()] for meal in household.meals.all()}

    return planned


def titles(dinners):
    return [recipe.title for dinner in dinners.values() for recipe in dinner if recipe]


@pytest.mark.parametrize(
    ("food", "sold", "unsold"), [("空心菜", [5, 10], [4, 11]), ("豆苗", [11, 1, 4], [5, 10]), ("大闸蟹", [10], [4])]
)
def test_a_dish_is_out_of_place_while_its_food_is_not_sold(make_recipe, food, sold, unsold):
    make_recipe(f"炒{food}", [food, "盐"], ["炒熟。"])
    fits = {month: season_fit(public_catalogue(), date(2027, month, 1))[0] for month in sold + unsold}
    assert max(fits[month] for month in unsold) < 0 <= min(fits[month] for month in sold)


def test_summer_has_neither_stewed_lamb_nor_the_greens_of_winter(starter, plan):
    assert not {"手抓羊肉", "姜母鸭", "酸菜炖白肉", "清炒豆苗", "清炒茼蒿"} & {*titles(plan(JULY))}


def test_showpieces_delicacies_and_nibbles_are_no_family_dinner(starter, plan):
    unwanted = {"龙井虾仁", "西湖醋鱼", "臭鳜鱼", "葱烧海参", "清蒸大闸蟹", "糖醋萝卜", "长寿面"}
    assert not unwanted & {*titles(plan(weeks=4, people=5, region="north"))}


def test_those_who_like_its_cuisine_get_a_showpiece_but_only_at_the_weekend(make_recipe, plan):
    fine = make_recipe("西湖醋鱼", ["草鱼", "醋", "酱油"], ["煮熟。"], cuisine="浙菜", technique="煮", minutes=30)
    for meat in ("猪肉", "鸡肉", "牛肉", "鸭肉", "羊肉", "鸡翅"):
        make_recipe(f"炒{meat}", [meat, "盐", "油"], ["炒熟。"], technique="炒", minutes=20)
    dinners = plan(weeks=1, people=2, cuisines=["浙菜"])
    assert [day.weekday() >= 5 for day, dinner in dinners.items() if fine in dinner] == [True]


def test_the_specialities_of_other_parts_of_china_stay_away(starter, plan):
    far = {"锅包肉", "手抓羊肉", "小鸡炖蘑菇", "酸菜炖白肉", "大盘鸡", "四喜丸子", "毛氏红烧肉", "粉蒸肉"}
    assert not far & {*titles(plan(cuisines=["粤菜"]))}


def test_a_household_of_hot_food_gets_it_on_short_evenings_too(starter, plan):
    dinners = plan(JULY, people=2, flavours=["麻辣"], cuisines=["川菜"], weekday_minutes=30)
    mains = [dinner[0] for day, dinner in dinners.items() if day.weekday() < 5]
    assert not [main for main in mains if main.flavour in ("清淡", "酸甜", "咸甜")]
    assert sum(main.flavour in ("麻辣", "香辣", "酸辣", "鱼香") for main in mains) >= 12


def test_one_vegetable_does_not_come_on_consecutive_days(starter, plan):
    dinners = [" ".join(recipe.title for recipe in dinner) for dinner in plan(JULY, weeks=4).values()]
    for food in ("菠菜", "莴笋", "黄瓜", "西兰花", "茄子", "西葫芦", "丝瓜"):
        assert not any(food in today and food in tomorrow for today, tomorrow in pairwise(dinners))


def test_no_dish_comes_in_more_than_half_of_the_weeks(starter, plan):
    assert max(Counter(titles(plan(weeks=10, people=2))).values()) <= 5


def test_a_table_without_eggs_meat_or_alliums_has_tofu_every_day(starter, plan):
    dinners = plan(weeks=1, people=2, diet="buddhist")
    soy = ("豆腐", "腐竹", "素鸡", "千张", "面筋")
    assert all(any(food in "".join(main.ingredients) for food in soy) for main, _side in dinners.values())


def test_a_borrowed_dish_stays_off_a_festival_table(starter, member):
    member.cuisines = ["本帮菜"]
    member.save()
    for seed in range(4):
        meal = plan_feast(member.household, date(2027, 2, 5), "dinner", "new-year", 10, seed)
        assert "罗宋汤" not in [dish.recipe.title for dish in meal.dishes.all()]
