"""These tests plan on the starter recipes, and check that the kinds of dish which a cook would swap stay away."""

from collections import Counter
from datetime import date, timedelta
from itertools import groupby, pairwise

import pytest

from accounts.models import Member
from kitchen.menu.proposals import plan_days, plan_feast, swap
from kitchen.menu.seasons import season_fit
from kitchen.models import MenuItem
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


def with_words(recipes, words):
    return [recipe.title for recipe in recipes if any(word in recipe.title for word in words.split())]


def recipes_of(dinners):
    return [recipe for dinner in dinners.values() for recipe in dinner if recipe]


@pytest.mark.parametrize(
    ("goal", "unwanted"),
    [
        ("low_purine", "虾 羊 蛤蜊 扇贝 带鱼 菇 紫菜 啤酒 火锅"),
        ("light", "红烧肉 回锅肉 扣肉 糖醋 锅包肉 地三鲜"),
        ("low_sugar", "糖醋 蜜汁 可乐 红烧肉 土豆 粉丝"),
        ("low_salt", "酱 酸菜 剁椒 皮蛋 麻婆 红烧肉"),
    ],
)
def test_nothing_that_plainly_goes_against_a_goal_is_planned(starter, plan, goal, unwanted):
    assert not with_words(recipes_of(plan(people=2, goal=goal, cuisines=["家常菜"])), unwanted)


def test_one_member_who_asks_for_mild_food_keeps_chilli_and_cumin_off_the_table(starter, plan, member):
    Member.objects.create(username="other", household=member.household, flavours=["咸鲜"], diet="vegetarian")
    dinners = plan(people=2, flavours=["清淡"], diet="vegetarian")
    assert not with_words(recipes_of(dinners), "尖椒 虎皮 孜然 老奶 地三鲜 干锅 酸辣")


def test_a_child_among_lovers_of_heat_has_a_mild_dish_and_they_have_a_hot_one(starter, plan, member):
    member.household.companions.create(name="妹妹", age_group="child")
    dinners, catalogue = plan(JULY, flavours=["香辣", "蒜香"], cuisines=["湘菜"]), public_catalogue()
    heats = [catalogue.facts.heat[catalogue.rows_of(dish.pk for dish in dinner)] for dinner in dinners.values()]
    assert all(heat.min() == 0 and heat.max() < 3 for heat in heats)
    assert sum(heat.max() > 0 for heat in heats) >= 18


def test_a_southern_table_gets_neither_sesame_paste_nor_lamb_unless_it_loves_lamb(starter, plan):
    assert not with_words(recipes_of(plan(region="south", flavours=["咸鲜"])), "麻酱 羊 孜然 老奶")
    assert len(with_words(recipes_of(plan(region="south", loved_foods=["羊肉"])), "羊")) >= 4


def test_whoever_loves_lamb_gets_it_in_summer_too(starter, plan):
    assert len(with_words(recipes_of(plan(JULY, region="north-west", loved_foods=["羊肉", "牛肉"])), "羊")) >= 4


def test_a_week_has_one_custard_and_at_most_two_steamed_fish(starter, plan):
    dinners = plan(flavours=["清淡"], cuisines=["粤菜"], loved_foods=["鱼", "鸡蛋"])
    for _week, days in groupby(sorted(dinners), lambda day: day.isocalendar().week):
        week = recipes_of({day: dinners[day] for day in days})
        assert len(with_words(week, "蒸蛋 水蛋 蛋羹")) <= 1
        assert len(with_words(week, "清蒸")) <= 2


def test_no_dish_keeps_its_weekday_for_three_weeks(starter, plan):
    dinners = plan(people=2, flavours=["清淡"], cuisines=["粤菜"], goal="low_purine")
    assert max(Counter((day.weekday(), dish) for day, dinner in dinners.items() for dish in dinner).values()) < 3


def test_noodles_have_neither_starch_nor_their_own_egg_beside_them(starter, plan, member):
    member.household.menu_rules.create(days="daily", kind="noodles")
    dinners = [dinner for dinner in plan(people=4, pantry=["土豆", "鸡蛋"]).values() if dinner[0]]
    assert with_words([dinner[0] for dinner in dinners], "鸡蛋")
    for noodles, *sides in dinners:
        assert not with_words(sides, "土豆 洋芋 芋艿 山药 粉丝" + " 蛋" * ("蛋" in noodles.title))


def test_meat_eaters_get_meat_in_their_hot_pot_and_dumplings(starter, plan, member):
    assert not with_words(recipes_of(plan(weeks=4, people=5, region="north-east")), "菌菇豆腐火锅 素饺")
    for seed in range(4):
        meal = plan_feast(member.household, date(2027, 2, 5), "dinner", "new-year", 10, seed)
        [dumplings] = with_words([dish.recipe for dish in meal.dishes.all()], "饺")
        assert "肉" in dumplings


def test_a_feast_has_one_duck(starter, member):
    for seed in range(4):
        meal = plan_feast(member.household, date(2027, 9, 15), "dinner", "mid-autumn", 8, seed)
        assert len(with_words([dish.recipe for dish in meal.dishes.all()], "鸭")) == 1


def test_a_recipe_for_a_steam_oven_is_not_for_a_kitchen_that_has_listed_its_equipment(make_recipe, plan):
    for title in ("蒸箱蒸排骨", "蒸排骨"):
        make_recipe(title, ["排骨 300克", "盐"], ["蒸熟。"], technique="蒸", minutes=30)
    assert titles(plan(weeks=1, people=2, equipment=["stove", "oven"])) == ["蒸排骨"]


def test_a_dish_that_must_go_gives_way_to_tofu_rather_than_to_a_slow_stew(make_recipe, member, put):
    dish = put(make_recipe("炒虾仁", ["虾仁", "盐"], ["炒熟。"], minutes=10))
    make_recipe("炖羊排", ["羊排", "盐"], ["炖2小时。"], minutes=120)
    tofu = make_recipe("煎豆腐", ["豆腐", "盐"], ["煎熟。"], minutes=15)
    member.allergens, member.household.weekday_minutes = ["crustacean"], 30
    member.save()
    member.household.save()
    assert swap(MenuItem.objects.get(pk=dish.pk))
    assert MenuItem.objects.get(pk=dish.pk).recipe == tofu
