"""Recipes add up to one line a food."""

from datetime import date
from fractions import Fraction

import pytest

from kitchen.shopping.lines import RecipeNeed, gather


def lines_for(lexicon, *recipes, times=1):
    return gather([RecipeNeed("菜", (line,), Fraction(times), date(2027, 1, 4)) for line in recipes], lexicon)


@pytest.mark.parametrize(
    ("lines", "totals", "to_taste"),
    [
        (["番茄 2个", "西红柿 3个"], ["5个"], False),
        (["猪肉 1斤", "猪肉 200克"], ["700克"], False),
        (["猪肉 1斤", "猪肉 半斤"], ["1.5斤"], False),
        (["生抽 1汤匙", "生抽 10毫升"], ["30毫升"], False),
        (["土豆 2个", "马铃薯 300克"], ["2个", "300克"], False),
        (["蒜 1头", "大蒜 3瓣"], ["1头", "3瓣"], False),
        (["鸡蛋 2枚", "鸡蛋 1个", "2 eggs"], ["5枚"], False),
        (["姜 2-3片", "生姜 2片"], ["4-5片"], False),
        (["香菜 适量", "香菜 少许"], [], True),
        (["香菜 适量", "香菜 2根"], ["2根"], True),
        (["1 lb beef", "200 g beef"], ["700g"], False),
        (["秘制料包 1个", "秘制料包 2个"], ["3个"], False),
    ],
)
def test_amounts_of_one_food_add_up(lexicon, lines, totals, to_taste):
    [line] = lines_for(lexicon, *lines)
    assert ([str(total) for total in line.totals.values()], line.to_taste) == (totals, to_taste)


def test_parts_are_added_before_they_are_rounded_up(lexicon):
    [line] = lines_for(lexicon, "洋葱 1个", "洋葱 1个", "洋葱 1个", times="1/2")
    assert str(line.totals["个"]) == "2个"


def test_kinds_of_a_food_stay_apart_and_water_and_tools_are_not_bought(lexicon):
    lines = lines_for(lexicon, "五花肉 1斤", "排骨 1斤", "清水 500毫升", "烤箱", "调料：")
    assert [line.names for line in lines] == [["五花肉"], ["排骨"]]


def test_foods_known_only_as_vegetables_stay_apart(lexicon):
    lines = lines_for(lexicon, "绿叶蔬菜 200克", "蔬菜 1斤")
    assert [line.names for line in lines] == [["绿叶蔬菜"], ["蔬菜"]]
