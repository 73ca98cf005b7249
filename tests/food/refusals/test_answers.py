import pytest

from common.messages import BadInputError
from food.refusals.answers import MOST_NAMES, MOST_UNKNOWN, Name, read_answers, read_bounded_answers
from food.restrictions import Restrictions


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("香菜、芹菜，苦瓜 茄子", ["香菜", "芹菜", "苦瓜", "茄子"]),
        ("香菜芹菜", ["香菜", "芹菜"]),
        ("不吃香菜和芹菜", ["香菜", "芹菜"]),
        ("虾和花生都过敏", ["虾", "花生"]),
        ("对虾过敏", ["虾"]),
        ("坚果类（核桃、腰果）", ["坚果", "核桃", "腰果"]),
        ("green onion, mango", ["green onion", "mango"]),
        ("1.花生 2.虾", ["花生", "虾"]),
        ("没有", []),
    ],
)
def test_foods_are_read_however_they_are_typed(lexicon, typed, names):
    assert read_answers([typed], lexicon) == [Name(name) for name in names]


@pytest.mark.parametrize(
    ("typed", "classes"),
    [
        ("芝麻及其制品", "sesame"),
        ("甲殼類", "crustacean"),
        ("牛奶蛋白过敏", "milk"),
        ("蛋清过敏", "egg"),
        ("Tree_Nut", "tree-nut"),
        ("nut allergy (severe)", "tree-nut peanut"),
        ("乳糜泻", "gluten"),
        ("清真", "pork alcohol"),
    ],
)
def test_classes_go_by_their_everyday_names(lexicon, typed, classes):
    restrictions = Restrictions.of(name.text for name in read_answers([typed], lexicon))
    assert restrictions.exclusions(lexicon).classes == set(classes.split())


@pytest.mark.parametrize("typed", ["外婆的秘制酱", "火星豆腐", "过敏", "dragon scale"])
def test_an_unknown_name_stays_whole(lexicon, typed):
    assert read_answers([typed], lexicon) == [Name(typed, known=False)]


def test_a_food_counts_beside_words_that_are_not_understood(lexicon):
    assert read_answers(["吃花生会喉咙肿"], lexicon) == [Name("花生"), Name("喉咙肿", known=False, beside_food=True)]


def test_a_request_may_name_many_foods_but_few_unknown_ones(lexicon):
    foods = [food.name for food in lexicon.foods.values() if food.edible]
    assert len(read_bounded_answers(foods[:MOST_NAMES], lexicon)) == MOST_NAMES
    for too_much in foods[: MOST_NAMES + 1], [f"x{number}" for number in range(MOST_UNKNOWN + 1)], ["盐" * 5000]:
        with pytest.raises(BadInputError, match="At most"):
            read_bounded_answers(too_much, lexicon)
