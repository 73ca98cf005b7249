"""Amounts grow with the servings and are rounded as a cook would, and nothing else in the text changes."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from food.lines.numbers import read_range
from food.lines.rounding import for_buying, for_cooking
from food.lines.scaling import MOST_CHARACTERS, scale_line, scale_recipe
from kitchen.cooking.columns import in_columns


@pytest.mark.parametrize(
    ("line", "times", "scaled"),
    [
        ("五花肉 500克", "2", "五花肉 1000克"),
        ("面粉125g", "3", "面粉375g"),
        ("面粉125g", "3/2", "面粉190g"),
        ("糖 15克", "3/2", "糖 23克"),
        ("盐 1克", "1/3", "盐 0.3克"),
        ("鸡蛋 2个", "2/3", "鸡蛋 1½个"),
        ("鸡蛋 1个", "1/20", "鸡蛋 ⅛个"),
        ("蒜 5瓣", "4/3", "蒜 7瓣"),
        ("丁香 3个", "3/2", "丁香 5个"),
        ("11 cups flour", "1/2", "5½ cups flour"),
        ("生抽 一勺半", "2", "生抽 3勺"),
        ("猪肉 半斤", "3/2", "猪肉 0.75斤"),
        ("姜 2-3片", "2", "姜 4-6片"),
        ("葱、姜各10克", "2", "葱、姜各20克"),
        ("冰糖：15 克（约 7 块）", "2", "冰糖：30 克（约 14 块）"),
        ("鸡蛋 1 个（去壳后约 50 g）", "2", "鸡蛋 2 个（去壳后约 100 g）"),
        ("土豆 1 个（每个约 150g）", "2", "土豆 2 个（每个约 150g）"),
        ("小米椒 3 颗, 每颗 5g", "2", "小米椒 6 颗, 每颗 5g"),
        ("虾 10只（20克/只）", "2", "虾 20只（20克/只）"),
        ("豆腐 1块（切成2厘米的丁）", "2", "豆腐 2块（切成2厘米的丁）"),
        ("盐 适量", "3", "盐 适量"),
        ("五香粉 少许", "2", "五香粉 少许"),
        ("烤箱 1个", "2", "烤箱 1个"),
        ("1 1/2 cups flour", "1/2", "¾ cup flour"),
        ("1 cup milk", "4/3", "1⅓ cups milk"),
        ("1 (8 ounce) can tomatoes", "2", "2 (8 ounce) cans tomatoes"),
        ("1 can (15 oz) black beans", "2", "2 cans (15 oz) black beans"),
        ("Two 15 oz cans black beans", "2", "4 × 15 oz cans black beans"),
        ("3x200 g tins tuna", "2", "6x200 g tins tuna"),
        ("2,5 kg flour", "2", "5 kg flour"),
        ("milk 0,25 l", "2", "milk 0.5 l"),
        ("200g/7oz rice", "2", "400g/14oz rice"),
        ("1 cup plus 2 tbsp milk", "2", "2 cups plus 4 tbsp milk"),
        ("白糖（10克，怕甜可以少放）", "2", "白糖（20克，怕甜可以少放）"),
        ("糖 0-5克", "3", "糖 0-15克"),
        ("鸡蛋2个或鸭蛋1个", "3", "鸡蛋6个或鸭蛋3个"),
        ("黄油20g（或玉米油15g）", "3", "黄油60g（或玉米油45g）"),
        ("五花肉300克（切成6块）", "2", "五花肉600克（切成6块）"),
        ("生抽 一勺半", "1", "生抽 一勺半"),
    ],
)
def test_a_line_is_scaled(lexicon, line, times, scaled):
    assert scale_line(line, Fraction(times), lexicon) == scaled


@pytest.mark.parametrize(
    ("step", "doubled"),
    [
        ("加750毫升水烧开，煮3分钟。", "加1500毫升水烧开，煮3分钟。"),
        ("放盐3克，打入2个鸡蛋", "放盐6克，打入4个鸡蛋"),
        ("撒上 5g 切碎的坚果", "撒上 10g 切碎的坚果"),
        ("黄豆泡入冷水4个小时", None),
        ("豆腐切成4块，葱切3厘米的段", None),
        ("分成30克的小面团", None),
        ("每个夹层放80克奶油", None),
        ("烤箱180度烤20分钟", None),
        ("等第二个鸡蛋凝固", None),
        ("五花肉分2段处理", None),
        ("取一张馄饨皮，包入15克肉末", None),
        ("两面各放2片姜", None),
        ("烧一壶开水", None),
        ("肉切块（每块2厘米），加盐2克", "肉切块（每块2厘米），加盐4克"),
        ("【鸡翅二段处理】", None),
        ("取4瓣蒜拍碎，挤出20毫升柠檬汁", "取8瓣蒜拍碎，挤出40毫升柠檬汁"),
        ("放入切好的10克姜片", "放入切好的20克姜片"),
        ("盖上另一片吐司", None),
        ("把藕一片一片放进去", None),
        ("再煮一两分钟", None),
        ("一般一斤肉放10克盐", None),
        ("面团25克一个用手搓圆", None),
        ("每个约40克，擀开，放10克奶酪。", None),
        ("放进450克的吐司盒", None),
        ("三杯鸡就做好了", None),
        ("把面团分成三份", None),
        ("把面团分成8个，每个50克", "把面团分成16个，每个50克"),
        ("葱姜各10克", "葱姜各20克"),
        ("加一勺料酒，再加200毫升", "加2勺料酒，再加400毫升"),
        ("放入2个八角或3个草果", "放入4个八角或6个草果"),
        ("打入3个鸡蛋（约150克）", "打入6个鸡蛋（约300克）"),
        ("加入0-2克糖", "加入0-4克糖"),
        ("Beat 2 eggs with 1 cup of milk for 3 minutes.", "Beat 4 eggs with 2 cups of milk for 3 minutes."),
        ("Add to a 9 inch cake pan and bake at 180 C.", None),
    ],
)
def test_only_amounts_of_food_are_scaled_in_a_step(lexicon, step, doubled):
    assert scale_recipe([], [step], Fraction(2), lexicon).steps == [doubled or step]


def test_a_step_that_repeats_an_amount_of_the_list_agrees_with_it(lexicon):
    steps = ["取1个柠檬挤汁", "取1个面团擀开"]
    assert scale_recipe(["柠檬 1个", "面粉 300克"], steps, Fraction(3), lexicon).steps == ["取3个柠檬挤汁", steps[1]]


def test_an_oversized_recipe_is_still_scaled(lexicon):
    count = MOST_CHARACTERS // 5
    lines, steps = scale_recipe(["盐 1.5克"], ["糖2克切3厘米，" * count], Fraction(2), lexicon)
    assert (lines, steps) == (["盐 3克"], ["糖4克切3厘米，" * count])


@given(st.fractions(Fraction(1, 2), 5000, max_denominator=60), st.sampled_from(["克", "斤", "个", "汤匙", "cup"]))
def test_rounding_stays_near_and_never_buys_too_little(quantity, unit):
    cooked, bought = (read_range(write(quantity, unit))[0] for write in (for_cooking, for_buying))
    assert abs(cooked - quantity) <= quantity / 4
    step = (10 if quantity <= 100 else 50 if quantity <= 1000 else 100) if unit == "克" else 1
    assert quantity <= bought < quantity + step


@pytest.mark.parametrize(
    ("line", "columns"),
    [
        ("五花肉：500克（带皮）", ("五花肉", "500克", "（带皮）", False)),
        ("适量盐", ("盐", "适量", "", False)),
        ("2 cups flour, sifted", ("flour, sifted", "2 cups", "", False)),
        ("黄瓜 100g、绿豆芽 50g", ("黄瓜 100g、绿豆芽 50g", "", "", False)),
        ("大葱（15克）", ("大葱（15克）", "", "", False)),
        ("芥末（可选，约 2克）", ("芥末（可选，约 2克）", "", "", False)),
        ("300g/10oz noodles", ("noodles", "300g/10oz", "", False)),
        ("1 cup plus 1 tbsp (255 ml) water", ("water", "1 cup plus 1 tbsp (255 ml)", "", False)),
        ("1 cup (200 g, packed) sugar", ("1 cup (200 g, packed) sugar", "", "", False)),
        ('3" ginger', ('3" ginger', "", "", False)),
        ("调料：", ("调料", "", "", True)),
    ],
)
def test_a_line_is_set_in_columns(lexicon, line, columns):
    assert in_columns(line, lexicon) == columns
