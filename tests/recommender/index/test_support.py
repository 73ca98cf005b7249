import pytest

from common.fixtures import read_toml
from recipes.labels import FACTS
from recommender.index.current import public_catalogue
from recommender.index.kinds import has_firm_time, ready_within
from recommender.index.support import is_citable, is_made_of, is_supported


def indexed(recipe):
    catalogue = public_catalogue()
    return catalogue, catalogue.row_of(recipe.pk)


def test_the_rules_name_only_known_foods_and_facts(lexicon):
    tables = dict(read_toml("support.toml"))
    groups = tables.pop("groups")
    foods, facts = " ".join(groups.values()).split(), list(tables)
    for table in tables.values():
        foods += " ".join([*table.get("foods", ()), table.get("without_foods", "")]).split()
        facts += f"{table.get('facts', '')} {table.get('without_facts', '')}".split()
    assert [name for name in foods if name not in groups and not lexicon.kinds(name)] == []
    assert [fact for fact in facts if fact.partition(":")[2] not in FACTS[fact.partition(":")[0]]] == []


@pytest.mark.parametrize(
    ("flavour", "lines", "is_reason"),
    [
        ("麻辣", "牛肉 干辣椒 花椒粉", True),
        ("麻辣", "牛肉 干辣椒", False),
        ("酸辣", "金针菇 香醋 小米椒", True),
        ("酸辣", "金针菇 香醋 辣椒油（可选）", False),
        ("酸甜", "番茄 白糖", True),
        ("酸甜", "番茄 盐", False),
        ("清淡", "冬瓜 盐", True),
        ("清淡", "羊排 盐", False),
    ],
)
def test_even_a_stated_flavour_needs_its_foods(make_recipe, flavour, lines, is_reason):
    recipe = make_recipe("某菜", lines.split(), flavour=flavour)
    assert is_citable(*indexed(recipe), f"flavour:{flavour}") is is_reason


@pytest.mark.parametrize(
    ("step", "is_reason"), [("送入烤箱，200度20分钟。", True), ("煎至金黄。", False), ("煎熟，撒烧烤料。", False)]
)
def test_a_technique_must_stand_in_more_than_the_title(make_recipe, step, is_reason):
    recipe = make_recipe("烤鸡腿", ["鸡腿"], [step], technique="烤")
    assert is_citable(*indexed(recipe), "technique:烤") is is_reason


@pytest.mark.parametrize(
    ("title", "line", "step", "fact", "supported"),
    [
        ("冰粉", "冰粉粉", "冷藏至凝固。", "category:饮品", False),
        ("柠檬水", "柠檬", "冲泡。", "category:饮品", True),
        ("炸薯条", "薯条", "放入空气炸锅。", "technique:炸", False),
        ("炸薯条", "薯条", "下油锅炸至金黄。", "technique:炸", True),
        ("拌面", "生抽", "拌匀。", "goal:low_salt", False),
        ("牛肉汤", "番茄", "煮开。", "goal:low_purine", False),
        ("番茄汤", "番茄", "煮开。", "goal:low_purine", True),
        ("菜饭", "大米", "炒香后倒入电饭煲。", "trait:rice-cooker-friendly", False),
        ("菜饭", "大米", "倒入电饭煲。", "trait:rice-cooker-friendly", True),
        ("菜饭", "大米", "放入砂锅，小火焖熟。", "trait:rice-cooker-friendly", False),
        ("煮豆苗", "豆苗", "煮开。", "goal:low_purine", False),
        ("拔丝土豆", "土豆", "下油锅炸至金黄。", "goal:low_purine", False),
        ("银耳粥", "银耳", "煮开。", "style:粥", False),
        ("白粥", "大米", "煮开。", "style:粥", True),
        ("蒜蓉西兰花", "西兰花", "炒熟。", "suits:children", False),
        ("炒鸡蛋", "鸡蛋", "炒熟。", "suits:children", True),
    ],
)
def test_other_facts_foods_and_words_speak_against_a_fact(make_recipe, title, line, step, fact, supported):
    assert is_supported(*indexed(make_recipe(title, [line], [step])), fact) is supported


@pytest.mark.parametrize(("food", "is_pork"), [("五花肉", True), ("排骨", True), ("火腿肠", False), ("猪肝", False)])
def test_a_dish_is_made_of_a_food_as_a_cook_would_say(make_recipe, food, is_pork):
    assert is_made_of(*indexed(make_recipe(f"炒{food}", [food])), "猪肉") is is_pork


@pytest.mark.parametrize(("step", "is_quick"), [("煮5分钟。", True), ("腌1小时，煮5分钟。", False)])
def test_a_stated_time_that_the_steps_belie_is_not_quick(make_recipe, step, is_quick):
    catalogue, row = indexed(make_recipe("某菜", ["鸡肉"], [step], minutes=10))
    assert ready_within(catalogue, 30)[row] == is_quick


@pytest.mark.parametrize(
    ("added", "for_toddler", "for_elderly"),
    [
        ("盐 1克", True, True),
        ("白胡椒粉 5克", False, True),
        ("料酒 10克", False, True),
        ("盐 10克", False, False),
        ("鲫鱼 100克", False, False),
        ("莲藕 100克", False, False),
    ],
)
def test_a_soft_dish_suits_the_frail_only_by_its_other_foods(make_recipe, added, for_toddler, for_elderly):
    found = indexed(make_recipe("蒸蛋", ["鸡蛋 2个", added], ["蒸10分钟。"], servings=2))
    assert (is_supported(*found, "suits:infants"), is_supported(*found, "suits:elderly")) == (for_toddler, for_elderly)


@pytest.mark.parametrize(
    ("stated", "step", "minutes", "is_firm"),
    [
        (15, "煮10分钟。", 15, True),
        (15, "煮15分钟。", 30, False),  # This leaves no time to prepare.
        (30, "煮2分钟。", 45, False),
        (None, "煮10分钟。", 30, False),
    ],
)
def test_a_time_is_an_upper_bound_unless_it_is_stated_and_borne_out(make_recipe, stated, step, minutes, is_firm):
    catalogue, row = indexed(make_recipe("某菜", ["玉米"], [step], minutes=stated))
    assert (catalogue.facts.ample_minutes[row], has_firm_time(catalogue, row)) == (minutes, is_firm)
