"""These tests say what the planner proposes."""

from datetime import timedelta

import pytest

from accounts.feedback import record_cooking, set_mark
from food.restrictions import Restrictions
from kitchen.menu.proposals import goes_well_with, plan_days, plan_meals, swap
from kitchen.models import Meal, MenuItem
from recommender.index.current import public_catalogue


@pytest.fixture
def plan(member, monday):
    def planned(days=7, people=2, soup=False, lunches=False, seed=0):
        plan_days(member.household, monday, days, people=people, soup=soup, lunches=lunches, seed=seed)
        return [[dish.recipe for dish in meal.dishes.all()] for meal in member.household.meals.all()]

    return planned


@pytest.fixture
def make_dish(make_recipe):
    def make(title, foods, technique="炒"):
        return make_recipe(title, [*foods.split(), "盐", "油"], ["做好。"], technique=technique, minutes=20)

    return make


def titles(week):
    return [recipe.title for meal in week for recipe in meal if recipe]


def test_meals_are_balanced_and_quick_on_weekdays(starter, plan):
    week = plan(people=4, soup=True)
    for meat, vegetable, *_, soup in week[:5]:
        assert meat.category in ("荤菜", "水产", "凉菜")
        assert vegetable.category in ("素菜", "凉菜")
        assert soup.category == "汤羹"
    assert all(len({recipe.technique for recipe in meal}) == 4 for meal in week)
    assert max(recipe.minutes for meal in week[:5] for recipe in meal) <= 60


def test_a_main_ingredient_is_not_doubled_even_if_a_place_stays_empty(make_dish, plan):
    make_dish("土豆烧肉", "土豆 五花肉", "烧"), make_dish("炒土豆丝", "土豆")
    assert len(titles(plan(days=1))) == 1
    assert MenuItem.objects.get(recipe=None).gap == "used"


def test_a_variant_of_a_dish_does_not_come_in_the_same_week(make_dish, plan):
    make_dish("红烧肉", "五花肉"), make_dish("毛氏红烧肉", "五花肉"), make_dish("炒甲鱼", "甲鱼 秘制料包")
    assert all("炒甲鱼" in titles(plan(days=2, seed=seed)) for seed in range(4))


def test_noodles_are_a_main_dish_only_for_one_person_on_a_weekday(make_dish, plan):
    make_dish("牛肉炒面", "牛肉 面条")
    assert titles(plan(days=1, people=2)) == []
    assert titles(plan(days=1, people=1)) == ["牛肉炒面"]


def test_favourites_and_new_dishes_mix(starter, member, plan):
    favourites = [recipe for recipe in starter.values() if recipe.technique == "炒" and recipe.minutes <= 30]
    for recipe in favourites:
        set_mark(member, recipe.pk, "favourite", True)
    assert 3 <= sum(recipe in favourites for meal in plan() for recipe in meal) <= 6


def test_what_is_in_the_pantry_is_preferred(starter, member, plan):
    def with_them():
        return sum(
            any(food in title for food in ("茄子", "西兰花", "芹菜"))
            for seed in range(5)
            for title in titles(plan(seed=seed))
        )

    without = with_them()
    member.household.pantry = ["茄子", "西兰花", "芹菜"]
    member.household.save()
    assert with_them() > without


def test_a_dish_just_cooked_or_refused_is_left_out(make_dish, member, plan):
    record_cooking(member, make_dish("炒肉", "猪肉").pk)
    set_mark(member, make_dish("炒鸡", "鸡肉").pk, "refused", True)
    make_dish("炒牛肉", "牛肉")
    assert titles(plan()) == ["炒牛肉"]


def test_planning_again_keeps_locked_dishes_in_their_course(starter, plan, put):
    put(starter["东坡肉"])
    first, second = plan(), plan(seed=1)
    assert [len(meal) for meal in second] == [2] * 7
    assert first[0][0] == second[0][0] == starter["东坡肉"]
    assert titles(first) != titles(second)


def test_planning_one_meal_repeats_nothing_from_its_week(make_dish, member, plan, monday):
    make_dish("炒肉", "猪肉"), make_dish("炒鸡", "鸡肉")
    plan(days=2)
    plan_meals(member.household, [(monday + timedelta(6), "lunch")])
    assert MenuItem.objects.exclude(recipe=None).count() == 2


def test_a_meal_set_for_guests_keeps_its_size_and_dropped_lunches_go(starter, plan, monday):
    plan(lunches=True)
    Meal.objects.filter(date=monday, kind="dinner").update(people=8)
    assert [len(meal) for meal in plan(people=3)] == [5] + [3] * 6


def test_planning_one_week_leaves_the_size_of_another(member, plan, monday):
    plan(people=2)
    plan_days(member.household, monday + timedelta(7), 7, people=6, soup=False, lunches=False)
    assert [meal.people for meal in member.household.meals.all()] == [2] * 7 + [6] * 7
    plan(people=3)
    assert [meal.people for meal in member.household.meals.all()] == [3] * 7 + [6] * 7


def test_a_vegetarian_table_is_full_without_meat(starter, member, plan):
    member.diet = "vegetarian"
    member.save()
    assert len(titles(plan())) == 14


def test_a_vegetable_stands_in_only_once_the_tofu_has_run_out(make_dish, member, plan):
    member.diet = "vegan"
    member.save()
    make_dish("烧豆腐", "豆腐", "烧"), make_dish("炒白菜", "白菜")
    make_dish("蒸茄子", "茄子", "蒸"), make_dish("拌黄瓜", "黄瓜", "拌")
    assert "烧豆腐" in titles(plan(days=1))
    assert len(titles(plan(days=2))) == 4
    assert sorted(MenuItem.objects.values_list("course", flat=True)) == ["protein", "side", "vegetable", "vegetable"]


def test_swapping_goes_through_the_others_before_it_comes_back(make_dish, put):
    dishes = [make_dish(f"炒{meat}", meat) for meat in ("猪肉", "鸡肉", "牛肉", "羊肉")]
    dish, seen = put(dishes[0]), [dishes[0]]
    for _ in range(3):
        assert swap(dish)
        dish = MenuItem.objects.get()
        seen.append(dish.recipe)
    assert set(seen) == set(dishes)


def test_with_nothing_to_swap_for_only_a_dish_that_suits_stays(make_dish, member, put):
    put(make_dish("炒肉", "猪肉"))
    assert not swap(MenuItem.objects.get())
    assert MenuItem.objects.get().recipe
    member.allergens = ["pork"]
    member.save()
    swap(MenuItem.objects.get())
    assert (MenuItem.objects.get().recipe, MenuItem.objects.get().gap) == (None, "restricted")


def test_what_goes_well_with_a_dish_completes_it_rather_than_resembles_it(starter):
    catalogue, by_id = public_catalogue(), {recipe.pk: recipe for recipe in starter.values()}
    rows = goes_well_with(catalogue.row_of(starter["红烧肉"].pk), catalogue, Restrictions.of(["egg"]), None)
    others = [by_id[recipe_id] for recipe_id in catalogue.ids[rows]]
    assert {"素菜", "汤羹"} <= {recipe.category for recipe in others}
    assert not any(recipe.technique == "烧" for recipe in others)
    assert not any(food in "".join(recipe.ingredients) for recipe in others for food in ("五花肉", "排骨", "蛋"))
