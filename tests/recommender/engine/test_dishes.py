import pytest

from food.segment import Segmenter
from recipes.dictionary.shipped import shipped_lexicon
from recommender.engine.dishes import dish_name, name_ending


@pytest.fixture(scope="module")
def name():
    segmenter = Segmenter(shipped_lexicon())
    return lambda title: dish_name(title, segmenter)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("番茄炒蛋", "家常西紅柿炒雞蛋"),
        ("番茄炒蛋", "十分钟上桌，番茄炒鸡蛋（少油）"),
        ("宫保鸡丁", "🍗宫爆鸡丁🍗"),
        ("麻辣火锅", "冬季美食，麻辣火锅"),
        ("Tomato Soup", "Easy tomato soup"),
    ],
)
def test_one_dish(name, one, other):
    assert name(one) == name(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("番茄炒蛋", "番茄蛋汤"),
        ("苹果酱", "草莓酱"),
        ("鸡蛋三明治", "鸡蛋面包"),
        ("100028", "100029"),
        ("！", "？"),
        ("菜谱1", "菜谱2"),
        ("啤酒🍺鸭", "啤酒🍺鹅"),
        ("牛奶馒头", "牛奶饺子"),
        ("彩虹pizza", "土豆pizza"),
    ],
)
def test_two_dishes(name, one, other):
    assert name(one) != name(other)


@pytest.mark.parametrize(
    ("title", "ending"),
    [("葱油拌面的做法", {"面", "拌面"}), ("粥", {"粥"}), ("Easy Tomato Soup", {"soup"}), ("100028", set())],
)
def test_how_a_name_ends(name, title, ending):
    assert set(name_ending(name(title))) == ending
