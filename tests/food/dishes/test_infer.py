import pytest

from food.contents import read_contents
from food.dishes.facts import SURE, RecipeText
from food.dishes.infer import infer_facts
from food.dishes.main_foods import lead_foods
from food.lexicon import Cue, Food, Lexicon
from recipes.dictionary.shipped import shipped_lexicon


def labels(title, ingredients="", steps=""):
    return infer_facts(RecipeText(title, ingredients.split(), steps.split()), shipped_lexicon()).labels


def test_a_classic_gets_all_four_labels():
    found = labels("麻婆豆腐", "豆腐 牛肉末 郫县豆瓣酱 花椒", "炒香肉末 小火烧五分钟")
    assert found == {"flavour": "麻辣", "technique": "烧", "category": "荤菜", "cuisine": "川菜"}


def test_no_evidence_gives_no_label():
    assert labels("外婆的味道") == labels("") == {"flavour": "", "technique": "", "category": "", "cuisine": ""}


@pytest.mark.parametrize(
    ("title", "ingredients", "category"),
    [
        ("香菇牛肉酱", "牛肉 香菇 盐", "酱料"),
        ("酱牛肉", "牛腱 酱油", "凉菜"),
        ("冬瓜排骨汤（电饭锅版）", "排骨 冬瓜 盐", "汤羹"),
        ("银耳莲子羹", "银耳 莲子 冰糖", "甜品"),
        ("酸梅汤", "乌梅 冰糖", "饮品"),
        ("披萨面团", "高筋面粉 酵母 盐", "烘焙"),
        ("肉松面包", "高筋面粉 肉松 黄油", "烘焙"),
        ("红烧牛肉面🍜", "牛肉 面条 酱油", "主食"),
        ("鱼香茄子", "茄子 泡椒 酱油 盐", "素菜"),
        ("蚝油生菜", "生菜 蚝油 盐", "素菜"),
        ("Chicken Noodle Soup", "chicken noodles salt", "汤羹"),
    ],
)
def test_the_category_follows_what_the_dish_is(title, ingredients, category):
    assert labels(title, ingredients)["category"] == category


def test_steps_tell_the_technique_where_the_title_does_not():
    assert labels("金玉满堂", "玉米 盐", "玉米焯水 下锅翻炒，炒熟出锅")["technique"] == "炒"


def flavour(cues, title="", ingredients=(), steps=()):
    foods = [Food("chilli", "辣椒"), Food("dried", "干辣椒", parent="chilli"), Food("pepper", "花椒")]
    lexicon = Lexicon(foods, cues=[Cue("flavour", *cue) for cue in cues])
    return infer_facts(RecipeText(title, ingredients, steps), lexicon).labels["flavour"]


def test_a_cue_of_foods_needs_each_food_or_a_kind_of_it():
    cues = [("麻辣", "花椒+辣椒", 1, "foods")]
    assert flavour(cues, ingredients=["花椒", "干辣椒"]) == "麻辣"
    assert flavour(cues, ingredients=["花椒"]) == ""


def test_the_last_word_of_a_title_decides():
    cues = [("甲", "红", 2, "title"), ("乙", "白", 2, "title")]
    assert (flavour(cues, "红白"), flavour(cues, "白红")) == ("乙", "甲")


def test_a_later_step_counts_for_more():
    cues = [("甲", "红", 2, "steps"), ("乙", "白", 2, "steps")]
    assert (flavour(cues, steps=["红", "白"]), flavour(cues, steps=["白", "红"])) == ("乙", "甲")


def test_a_negative_cue_speaks_against_its_value():
    assert flavour([("甲", "红", 2, "title"), ("甲", "花椒", -1.5, "foods")], "红", ["花椒"]) == ""


def facts(title, ingredients="", steps="", **stated):
    return infer_facts(RecipeText(title, ingredients.split(), steps.split(), **stated), shipped_lexicon())


@pytest.mark.parametrize(
    ("title", "ingredients", "cuisine"),
    [
        ("超好吃的水煮鱼（家常版）", "草鱼", "川菜"),
        ("川味红烧肉", "五花肉 酱油", "川菜"),
        ("義式番茄燉牛肉", "牛肉 番茄", "西式"),
        ("煮萝卜", "萝卜 味淋 木鱼花", "日式"),
        ("红烧日本豆腐", "日本豆腐 酱油 料酒", "家常菜"),
        ("Thai Green Curry", "", "东南亚"),
    ],
)
def test_the_cuisine_comes_from_the_dish_a_region_or_the_foods(title, ingredients, cuisine):
    assert labels(title, ingredients)["cuisine"] == cuisine


def test_a_dish_inside_another_gives_its_cuisine_but_not_its_course():
    found = facts("麻婆豆腐拌面", "豆腐 面条")
    assert (found.labels["cuisine"], found.labels["category"], found.known_dish) == ("川菜", "主食", None)


def test_a_stated_label_wins_and_is_certain():
    found = facts("麻婆豆腐", "豆腐", cuisine="日式", minutes=7, difficulty=5)
    assert (found.labels["cuisine"], found.minutes, found.difficulty) == ("日式", 7, 5)
    assert found.confidence["cuisine:日式"] == 1
    assert "cuisine:川菜" not in found.sure


def test_a_weak_guess_has_a_confidence_but_is_not_sure():
    found = facts("炒莴笋", "莴笋")
    assert 0 < found.confidence["season:spring"] < facts("炒春笋", "春笋").confidence["season:spring"]
    assert "season:spring" not in found.sure


def test_a_trace_of_sichuan_pepper_is_not_numbing():
    assert labels("炖肉", "猪肉 干辣椒5克 花椒0.5克")["flavour"] != "麻辣"
    assert labels("炒肉", "猪肉 干辣椒20克 花椒10克 豆瓣酱30克 辣椒油10克")["flavour"] == "麻辣"


def test_an_optional_line_is_no_main_food_and_brings_no_heat(lexicon):
    lines = ["面条 1碗", "牛肉（可选）", "鸡蛋 2个", "小米椒（可选）"]
    assert [food.name for food in lead_foods(read_contents("家常小炒", lines, [], lexicon))] == ["面条", "鸡蛋"]
    assert infer_facts(RecipeText("炒饭", lines), lexicon).heat == 0


@pytest.mark.parametrize("spice", ["干辣椒面", "青花椒面", "白胡椒面"])
def test_a_ground_spice_is_no_noodle(lexicon, spice):
    contents = read_contents("烤肉", ["羊肉", spice], [f"撒{spice}"], lexicon)
    assert [food.role for food in (*contents.listed, *contents.mentioned) if food.role == "staple"] == []


def test_a_soup_is_not_stir_fried():
    assert labels("番茄蛋汤", "番茄 鸡蛋", "番茄下锅翻炒，炒至出沙，加水，淋蛋液，炒匀")["technique"] == "煮"


@pytest.mark.parametrize(
    ("title", "steps", "has", "lacks"),
    [
        ("脆皮鸡", "下油锅炸至金黄", "trait:deep-fried", "trait:no-stove"),
        ("青菜", "蒜末炸香，下青菜翻炒", "equipment:stove", "trait:deep-fried"),
        ("炸鸡翅", "放入空气炸锅，炸至金黄", "equipment:air-fryer", "trait:deep-fried"),
        ("免烤芝士蛋糕", "冷藏至凝固", "trait:no-stove", "equipment:oven"),
        ("电饭煲蛋糕", "倒入电饭煲，按煮饭键", "equipment:rice-cooker", "equipment:oven"),
        ("曲奇", "180度烤15分钟", "equipment:oven", "equipment:stove"),
    ],
)
def test_equipment_and_deep_frying(title, steps, has, lacks):
    assert {has, lacks} & {*facts(title, "", steps).sure} == {has}


@pytest.mark.parametrize(
    ("title", "steps", "low", "high"),
    [
        ("某菜", "翻炒2分钟", 5, 15),
        ("某菜", "腌30分钟 蒸1小时", 90, 110),
        ("某菜", "翻炒2分钟 冷藏可保存3天", 5, 15),
        ("某菜", "黄豆泡8小时 花生泡8小时 煮20分钟", 480, 540),
        ("某菜", "揉成面团 发酵至两倍大 蒸10分钟", 80, 120),
        ("十分钟早餐", "煎蛋 烤面包", 10, 10),
    ],
)
def test_the_time_adds_up_named_times_and_untimed_waits(title, steps, low, high):
    assert low <= facts(title, "", steps).minutes <= high


@pytest.mark.parametrize(
    ("steps", "likely"), [("烤10分钟", 20), ("烤12分钟 同时煮10分钟", 20), ("煮5分钟 冷却1小时", 60)]
)
def test_a_stated_time_is_kept_but_is_not_likely_where_the_steps_take_longer(steps, likely):
    found = facts("某菜", "", steps, minutes=20)
    assert (found.minutes, found.likely_minutes) == (20, likely)


@pytest.mark.parametrize(
    ("title", "steps", "wrong"),
    [
        ("微波炉蛋糕", "拌匀，微波炉高火2分钟", "烤"),
        ("微波炉荷包蛋", "微波80秒", "煎"),
        ("煎烤鸡腿", "平底锅煎至金黄，撒烧烤料", "烤"),
        ("冻芝士蛋糕", "拌匀，冷藏至凝固", "烤"),
    ],
)
def test_a_technique_that_only_the_name_suggests_gives_way(title, steps, wrong):
    assert labels(title, "", steps)["technique"] != wrong


def test_a_soup_is_not_soft_for_its_category_alone():
    assert "trait:soft" not in facts("蛤蜊汤", "蛤蜊", "煮开", category="汤羹").sure


def test_an_editors_negative_minutes_are_ignored():
    cues = [Cue("minutes", "rest", "醒", -500, "steps"), Cue("minutes", "kind", "面", -500, "title")]
    recipe = RecipeText("面", steps=["醒一下", "煮10分钟"])
    assert infer_facts(recipe, Lexicon(cues=cues)).minutes == infer_facts(recipe, Lexicon()).minutes


def test_waiting_is_not_hands_on_time():
    found = facts("炖肉", "猪肉", "小火炖2小时")
    assert found.hands_on_minutes <= 15 < 120 <= found.minutes


def test_without_steps_only_a_known_dish_has_a_sure_time():
    known, unknown = facts("蛋炒饭"), facts("炒某物")
    assert known.minutes_confidence >= SURE > unknown.minutes_confidence
    assert "trait:quick" not in unknown.sure


@pytest.mark.parametrize(
    ("title", "ingredients", "months"),
    [
        ("宝宝辅食南瓜泥", "南瓜", 6),
        ("10个月宝宝小饼", "面粉", 10),
        ("8个月宝宝辅食面", "面条 盐", 12),
        ("宝宝辅食蜂蜜糕", "蜂蜜 面粉", 12),
        ("宝宝爱吃的辣子鸡", "鸡肉 干辣椒", 0),
        ("南瓜汤", "南瓜", 0),
    ],
)
def test_the_age_from_which_infants_can_have_it(title, ingredients, months):
    assert facts(title, ingredients).infant_months == months


def test_fame_belongs_to_the_plain_dish():
    assert [facts(title).fame for title in ("红烧肉", "鹌鹑蛋板栗红烧肉", "牛鞭汤", "某菜")] == [5, 3, 1, 0]
