"""These tests plan for households with a taste, rules or a small kitchen, and judge the menus by the recipes' text."""

from datetime import date, timedelta

import pytest

from accounts.feedback import rate, set_mark
from kitchen.menu.changes import move_dish
from kitchen.menu.proposals import plan_days
from kitchen.menu.seating import save_diner
from kitchen.menu.warnings import unsafe_dishes
from kitchen.models import Companion, MenuItem
from recommender.index.current import public_catalogue
from tests.support.forms import form_values

HOT = ("麻辣", "香辣", "酸辣")


@pytest.fixture
def plan(member, monday):
    """Plan dinners after giving the member and the household these answers, and return each dinner's recipes."""

    def planned(days=7, people=3, first=monday, recipe_ids=(), **answers):
        household = member.household
        for name, value in answers.items():
            setattr(member if hasattr(member, name) else household, name, value)
        member.save()
        household.save()
        plan_days(household, first, days, people=people, soup=False, lunches=False, recipe_ids=recipe_ids, seed=0)
        meals = household.meals.filter(date__gte=first)
        return [[dish.recipe for dish in meal.dishes.exclude(recipe=None)] for meal in meals]

    return planned


def lists(recipe, *words):
    return any(word in line for line in recipe.ingredients for word in words)


def dinners_with(dinners, test):
    return sum(any(map(test, dinner)) for dinner in dinners)


def has_meat(recipe):
    return recipe.category in ("荤菜", "水产") or lists(recipe, "肉", "里脊", "虾", "排骨", "鸡腿", "牛腱")


def add_companion(member, name, **answers):
    save_diner(Companion(household=member.household, name=name, **answers))


def test_a_loved_food_leads_the_week_and_is_given_as_the_reason(starter, plan, member_client):
    assert dinners_with(plan(loved_foods=["牛肉", "羊肉"]), lambda recipe: lists(recipe, "牛", "羊")) >= 4
    assert "你爱吃牛肉" in member_client.get("/menu/").text


def test_delicate_food_is_not_hot_and_hot_food_is(starter, plan):
    assert dinners_with(plan(flavours=["清淡"]), lambda recipe: recipe.flavour in HOT) == 0
    assert dinners_with(plan(flavours=["麻辣", "香辣"]), lambda recipe: recipe.flavour in HOT) >= 5


def test_low_stars_carry_over_to_like_dishes(starter, member, plan):
    for title in ("清蒸鲈鱼", "白灼虾", "油焖大虾", "红烧带鱼", "酸菜鱼"):
        rate(member, starter[title].pk, 1)
    assert dinners_with(plan(days=14), lambda recipe: recipe.category == "水产") <= 1


def test_another_member_learns_whose_taste_a_dish_follows_but_not_their_ratings(
    starter, member, make_member, plan, client
):
    partner = make_member("partner", household=member.household)
    rate(member, starter["青椒肉丝"].pk, 5)
    plan()
    client.force_login(partner)
    page = client.get("/menu/").text
    assert f"合{member}的口味" in page
    assert "你喜欢" not in page


def test_every_planned_dish_has_a_reason(starter, plan, member_client):
    plan(goal="light", cooks_for=["child"], pantry=["茄子"])
    assert member_client.get("/menu/").text.count('class="why"') == MenuItem.objects.count() == 21


def test_a_northern_household_has_nights_of_noodles_dumplings_and_hot_pot(starter, plan):
    plan()
    assert not MenuItem.objects.filter(course__in=["noodles", "dumplings"]).exists()
    plan(region="north")
    courses = list(MenuItem.objects.values_list("course", flat=True))
    assert (courses.count("noodles"), courses.count("dumplings")) == (2, 1)
    assert MenuItem.objects.get(course="hot-pot").meal.date.weekday() == 5


def test_rules_hold_on_their_days(starter, member, plan):
    """The lunar month begins on Friday, 8 January 2027, when no meat outranks fish."""
    for days, kind, minutes in [("4", "fish", None), ("lunar", "meatless", None), ("2", "minutes", 20)]:
        member.household.menu_rules.create(days=days, kind=kind, minutes=minutes)
    dinners = plan(days=14)
    assert len(dinners[4]) == 3
    assert not any(map(has_meat, dinners[4]))
    assert any(recipe.category == "水产" and lists(recipe, "鱼") for recipe in dinners[11])
    assert all(len(dinner) == 2 and max(recipe.minutes for recipe in dinner) <= 20 for dinner in dinners[2::7])


def test_a_rule_for_one_day_outranks_one_for_every_day(starter, member, plan):
    member.household.menu_rules.create(days="daily", kind="rice")
    member.household.menu_rules.create(days="0", kind="noodles")
    plan(region="north")
    assert [dish.meal.date.weekday() for dish in MenuItem.objects.filter(course="noodles")] == [0]


def test_nothing_is_planned_that_the_kitchen_cannot_make(make_recipe, plan):
    make_recipe("烤鸡翅", ["鸡翅", "盐"], ["放入烤箱，200度烤20分钟。"])
    assert plan(days=1, equipment=["stove"]) == [[]]
    assert len(plan(days=1, equipment=["stove", "oven"])[0]) == 1


def test_an_acquired_taste_is_planned_only_when_asked_for(make_recipe, member, plan):
    recipe = make_recipe("麻辣脑花", ["猪脑", "辣椒", "盐"], ["煮10分钟。"])
    assert plan(days=1) == [[]]
    set_mark(member, recipe.pk, "favourite", True)
    assert plan(days=1) == [[recipe]]


@pytest.mark.parametrize(
    ("age_group", "facts"), [("toddler", ["suits:elderly", "trait:soft"]), ("child", ["suits:children"])]
)
def test_a_young_diner_gets_a_mild_dish_at_a_hot_table(starter, member, plan, age_group, facts):
    add_companion(member, "朵朵", age_group=age_group)
    dinners, catalogue = plan(flavours=["麻辣", "香辣"]), public_catalogue()
    suiting = set(catalogue.ids[catalogue.facts.sure(*facts) & (catalogue.facts.heat == 0)].tolist())
    assert dinners_with(dinners, lambda recipe: recipe.pk in suiting) == 7


def test_a_goal_moves_the_menu_toward_it(starter, plan):
    def kcal(dinners):
        catalogue = public_catalogue()
        return catalogue.facts.nutrient("kcal")[catalogue.rows_of(dinner[0].pk for dinner in dinners)].mean()

    assert kcal(plan(days=14, goal="")) > kcal(plan(days=14, goal="light"))


def test_bamboo_shoots_wait_for_spring(starter, plan):
    shoots = starter["油焖春笋"]
    assert dinners_with(plan(days=28), shoots.__eq__) == 0
    assert dinners_with(plan(days=28, first=date(2027, 4, 5)), shoots.__eq__) > 0


def test_lunch_is_packed_from_the_dinners_before_working_days(starter, plan, monday):
    plan(packed_lunches=2)
    packed = MenuItem.objects.filter(packed=2)
    assert {dish.meal.date.weekday() for dish in packed} == {0, 1, 2, 3, 6}
    assert {dish.batch.servings for dish in packed} == {5}
    move_dish(moved := packed[0], monday + timedelta(4), "dinner")
    assert MenuItem.objects.get(pk=moved.pk).batch.servings == 3


def test_a_collection_is_planned_from_first(starter, plan):
    chosen = {starter[title] for title in ("青椒肉丝", "木须肉", "葱爆羊肉", "拍黄瓜", "地三鲜")}
    assert chosen <= {recipe for dinner in plan(recipe_ids={recipe.pk for recipe in chosen}) for recipe in dinner}


def test_a_vegetarian_has_a_dish_of_their_own_and_the_others_keep_their_meat(starter, member, plan, member_client):
    add_companion(member, "小静", diet="vegetarian")
    assert dinners_with(plan(), has_meat) == 0
    dinners = plan(dish_for_each=True)
    assert dinners_with(dinners, has_meat) == MenuItem.objects.filter(course="protein").count() == 7
    page = member_client.get("/menu/").text
    assert page.count("小静不吃这道") == MenuItem.objects.filter(course="meat").count()
    assert "不能吃" not in page
    assert not unsafe_dishes(member.household, date.min, date.max, [], member, public_catalogue())


def test_with_a_dish_for_each_allergens_hold_for_all_unless_the_household_says_otherwise(make_recipe, member, plan):
    add_companion(member, "朵朵", allergens=["peanut"])
    kung_pao = make_recipe("宫保鸡丁", ["鸡腿", "花生", "盐"], ["炒熟。"])
    make_recipe("拍黄瓜", ["黄瓜", "盐"], ["拌匀。"])
    assert kung_pao not in plan(days=1, dish_for_each=True)[0]
    assert kung_pao in plan(days=1, allergens_for_all=False)[0]


def test_an_allergen_added_by_hand_is_still_a_warning_with_a_dish_for_each(starter, member, plan, put, member_client):
    add_companion(member, "朵朵", allergens=["peanut"])
    plan(days=1, dish_for_each=True)
    put(starter["宫保鸡丁"])
    assert "朵朵不能吃" in member_client.get("/menu/").text


def test_rules_are_added_replaced_and_removed_on_their_page(member, member_client):
    def add(**rule):
        return member_client.post("/menu/rules/", {"add": "", "days": "2", "kind": "minutes", **rule}, follow=True).text

    assert "请填写有多少分钟" in add()
    add(minutes=30)
    assert "每周三：20分钟内开饭" in add(minutes=20)
    member_client.post("/menu/rules/", {"remove": member.household.menu_rules.get().pk})
    assert not member.household.menu_rules.exists()


@pytest.mark.parametrize("button", ["add", "save"])
def test_either_button_of_the_rules_page_saves_all_that_was_filled_in(member, member_client, button):
    filled = form_values(member_client.get("/menu/rules/"), "kind") | {button: "", "days": "4", "packed_lunches": 2}
    unfinished = member_client.post("/menu/rules/", filled)
    assert list(unfinished.context["rule_form"].errors) == ["kind"]
    member_client.post("/menu/rules/", form_values(unfinished, "kind") | {button: "", "kind": "fish"})
    member.household.refresh_from_db()
    assert list(member.household.menu_rules.values_list("days", "kind")) == [("4", "fish")]
    assert member.household.packed_lunches == 2


def test_sharing_is_saved_on_the_rules_page(member, member_client):
    member_client.post(
        "/menu/rules/", {"save": "", "packed_lunches": 1, "dish_for_each": "on", "allergens_for_all": "on"}
    )
    member.household.refresh_from_db()
    assert (member.household.packed_lunches, member.household.dish_for_each) == (1, True)
