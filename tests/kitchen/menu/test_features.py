"""These tests say which course a recipe fits, whatever its labels say, and which dishes are everyday food."""

from kitchen.menu.features import features_of, unusualness
from kitchen.menu.proposals import course_of
from recommender.index.current import public_catalogue

COURSES = [
    ("青椒肉丝", "猪肉 青椒 盐", "", "meat"),
    ("Roast Chicken", "chicken salt", "Dinner", "meat"),
    ("口水鸡", "鸡腿 辣椒油", "凉菜", "meat"),
    ("肉末四季豆", "肉末 四季豆 盐", "素菜", "meat"),
    ("干锅花菜", "花菜 五花肉 盐", "素菜", "vegetable"),
    ("虾皮冬瓜", "冬瓜 虾皮 盐", "", "vegetable"),
    ("地三鲜", "土豆 茄子 青椒 盐", "", "vegetable"),
    ("鸡蛋羹", "鸡蛋 盐", "汤羹", "protein"),
    ("西红柿豆腐汤", "西红柿 豆腐 盐", "素菜", "soup"),
    ("小米粥", "小米 南瓜", "汤羹", "staple"),
    ("台式卤肉饭", "五花肉 米饭 酱油", "荤菜", "main"),
    ("葱油拌面", "面条 葱 酱油", "主食", "staple"),
    ("牛肉炒面", "牛肉 面条 盐", "", "noodles"),
    ("清汤火锅", "羊肉 白菜 豆腐 盐", "", "hot-pot"),
    ("猪肉饺子", "猪肉 面粉 盐", "主食", "dumplings"),
    ("番茄红酱", "番茄 牛肉 盐", "荤菜", ""),
    ("拔丝土豆", "土豆 糖", "素菜", "sweet"),
    ("宝宝鱼泥", "鳕鱼 胡萝卜", "", ""),
    ("胡萝卜汁", "胡萝卜", "饮品", ""),
    ("披萨饼皮", "面粉 酵母 盐", "", ""),
]


def test_a_course_is_judged_from_category_title_and_foods(make_recipe):
    recipes = [make_recipe(title, foods.split(), ["做好。"], category=filed) for title, foods, filed, _ in COURSES]
    found = {recipe.title: course_of(recipe.pk, public_catalogue()) for recipe in recipes}
    assert found == {title: course for title, _, _, course in COURSES}


def test_an_unstated_time_is_estimated(make_recipe):
    stated = make_recipe("炖肉", ["猪肉"], ["炖。"], technique="炖", minutes=30)
    stewed = make_recipe("炖鸡", ["鸡肉"], ["炖。"], technique="炖")
    timed = make_recipe("萝卜牛腩", ["牛腩"], ["煮两小时。"], technique="煮")
    fried = make_recipe("炒肉", ["猪肉"], ["炒2分钟。"], technique="炒")
    catalogue = public_catalogue()
    minutes = features_of(catalogue).minutes[catalogue.rows_of(recipe.pk for recipe in (stated, stewed, timed, fried))]
    assert minutes[3] < minutes[0] == 30 < minutes[1] < 120 <= minutes[2]


def test_a_delicacy_is_held_back(make_recipe):
    recipes = [make_recipe(f"炒{food}", [food, "盐", "油"], ["炒。"]) for food in ("大闸蟹", "鸡腿肉")]
    catalogue = public_catalogue()
    crab, chicken = unusualness(catalogue)[catalogue.rows_of(recipe.pk for recipe in recipes)]
    assert crab > chicken
