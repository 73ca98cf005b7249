import pytest

from food.refusals.sentences import Refusal, take_refusals
from food.text.normalise import normalise

# Each case gives the text, what is left of it, and what it refuses.
KINDS = {
    "before the food": [
        ("牛肉 不要 芹菜", "牛肉", "芹菜"),
        ("不太喜欢吃苦瓜", "", "苦瓜"),
        ("吃不了辣", "", "辣"),
        ("不要新鲜的香菜", "", "香菜"),
        ("別放蔥", "", "葱"),
        ("鸡蛋 -香菜", "鸡蛋", "香菜"),
        ("tomato without raw onions", "tomato", "onions"),
    ],
    "after the food": [
        ("虾我不能吃", "", "虾"),
        ("带虾的不要", "", "虾"),
        ("香菜不要葱不要", "", "香菜 葱"),
        ("虾不能吃可以吃什么", "", "虾"),
        ("chicken gluten-free", "chicken", "gluten"),
    ],
    "allergies": [
        ("孩子对鸡蛋和牛奶过敏能吃什么", "", "鸡蛋 牛奶"),
        ("适合乳糖不耐受的人吃的早餐", "早餐", "乳糖"),
        ("一吃虾就起疹子", "", "虾"),
        ("过敏：花生、虾", "", "花生 虾"),
        ("想吃鸡 虾过敏", "想吃鸡", "虾"),
        ("I'm allergic to shrimp and crab", "", "shrimp crab"),
    ],
    "unknown words in between": [
        ("不想看到香菜", "", "香菜"),
        ("羊肉膻味受不了", "", "羊肉"),
        ("不要油炸鸡翅", "鸡翅", "油炸"),
        ("不用烤箱的蛋糕", "蛋糕", "烤箱"),
        ("不用发酵的面包", "面包", "发酵"),
    ],
    "lists": [
        ("不吃鸡鸭鹅", "", "鸡 鸭 鹅"),
        ("不要芝麻，蟹；芒果", "", "芝麻 蟹 芒果"),
        ("不要葱姜蒜炒饭", "炒饭", "葱 姜 蒜"),
        ("不要香菜牛肉面", "牛肉面", "香菜"),
        ("不吃猪肉，想吃鸡", "鸡", "猪肉"),
        ("无蛋蛋糕", "蛋糕", "蛋"),
    ],
    "spacing": [
        ("香菜不要 牛肉面", "牛肉面", "香菜"),
        ("牛肉不要 香菜", "牛肉", "香菜"),
        ("不要香菜 牛肉", "牛肉", "香菜"),
    ],
    "pinyin": [("不要 xiang cai", "", "香菜"), ("buyaohuasheng", "", "花生")],
    "diets": [("清真牛肉面", "牛肉面", "清真"), ("vegan cake", "cake", "vegan")],
    "words that overlap": [("不带鱼的", "", "鱼"), ("不吃带鱼", "", "带鱼"), ("不辣的川菜", "川菜", "辣")],
}


@pytest.mark.parametrize(("text", "rest", "refused"), [case for cases in KINDS.values() for case in cases])
def test_refusals_are_taken_out_of_a_text(lexicon, text, rest, refused):
    left, refusals = take_refusals(normalise(text), lexicon)
    assert (left, [refusal.name for refusal in refusals]) == (rest, refused.split())


@pytest.mark.parametrize(
    "text",
    [
        "无花果",
        "无骨鸡爪",
        "有没有虾",
        "甜不辣",
        "三不沾",
        "鱼怎么做不腥",
        "free range chicken",
        "wuxiang niurou",
        "sushi",
    ],
)
def test_what_only_looks_like_a_refusal_stays(lexicon, text):
    assert take_refusals(text, lexicon) == (text, [])


def test_a_food_that_may_be_wanted_is_refused_and_marked(lexicon):
    assert take_refusals("不吃香菜 羊肉", lexicon)[1] == [Refusal("香菜"), Refusal("羊肉", doubtful=True)]


def test_an_unknown_thing_is_refused_as_text(lexicon):
    assert take_refusals("鸡翅不要油炸", lexicon) == ("鸡翅", [Refusal("油炸", known=False)])


def test_a_title_can_explain_a_missing_basic_but_never_a_missing_allergen(lexicon):
    assert take_refusals("无水蛋糕", lexicon, lambda text: True) == ("无水蛋糕", [])
    assert take_refusals("无蛋蛋糕", lexicon, lambda text: True) == ("蛋糕", [Refusal("蛋")])
