import pytest

from food.dishes.facts import RecipeText
from food.dishes.infer import infer_facts
from food.lexicon import Cue, Food, Lexicon
from recipes.dictionary.shipped import shipped_lexicon


def labels(title, ingredients="", steps=""):
    return infer_facts(RecipeText(title, ingredients.split(), steps.split()), shipped_lexicon()).labels


def test_a_classic_gets_all_four_labels():
    found = labels("麻婆豆腐", "豆腐 牛肉末 郫县豆瓣酱 花椒", "炒香肉末 小火烧五分钟")
    assert found == {"flavour": "麻辣", "technique": "烧", "category": "素菜", "cuisine": "川菜"}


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
