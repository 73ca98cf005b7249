from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from food.lines.amounts import find_amounts
from food.lines.ingredients import read_line
from recipes.dictionary.shipped import shipped_lexicon


def read(line):
    return read_line(line, shipped_lexicon())


def brief(line):
    """name|quantity~most|unit, for each ingredient."""
    return "; ".join(
        f"{i.name}|{i.quantity or ''}{f'~{i.quantity_max}' if i.quantity_max else ''}|{i.unit}" for i in read(line)
    )


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("猪肉500克", "猪肉|500|克"),
        ("1:面粉200克", "面粉|200|克"),
        ("一碗豆浆", "豆浆|1|碗"),
        ("克砂糖175", "砂糖|175|克"),
        ("勺生抽      3", "生抽|3|勺"),
        ("1:1（25g:25g）奶油与巧克力", "奶油||; 巧克力||"),
        ("5瓣儿大蒜", "大蒜|5|瓣"),
        ("葱 2根儿", "葱|2|根"),
        ("200克儿菜", "儿菜|200|克"),
        ("1咖啡匙食盐", "食盐|1|咖啡匙"),
        ("500克猪肉", "猪肉|500|克"),
        ("鸡蛋两个", "鸡蛋|2|个"),
        ("半個洋蔥", "洋蔥|1/2|個"),
        ("蒜3-4瓣", "蒜|3~4|瓣"),
        ("七八根香菜", "香菜|7~8|根"),
        ("3克-4克酵母", "酵母|3~4|克"),
        ("4、5片香叶", "香叶|4~5|片"),
        ("一勺半生抽", "生抽|3/2|勺"),
        ("1个半熟鸡蛋", "半熟鸡蛋|1|个"),
        ("牛肉一斤二两", "牛肉|6/5|斤"),
        ("盐 二两", "盐|2|两"),
        ("一两个辣椒", "辣椒|1~2|个"),
        ("面粉一千克", "面粉|1|千克"),
        ("冰糖十几颗", "冰糖|10|颗"),
        ("½小勺盐", "盐|1/2|小勺"),
        ("1杯面粉", "面粉|1|杯"),
        ("二汤勺料酒", "料酒|2|汤勺"),
        ("20+30克细砂糖", "细砂糖|50|克"),
        ("秋刀鱼 １７０ｇ（约一条）", "秋刀鱼|170|ｇ"),
        ("水 约900ML左右", "水|900|ML"),
        ("黑胡椒: 1茶匙", "黑胡椒|1|茶匙"),
        ("老抽------1匙", "老抽|1|匙"),
        ("1枚，约200g橙子", "橙子|1|枚"),
        ("1个(约50克)鸡蛋", "鸡蛋|1|个"),
        ("大葱 （15克）", "大葱|15|克"),
        ("【鸡蛋】2个", "鸡蛋|2|个"),
        ("1.鸡蛋x2", "鸡蛋|2|"),
        ("酵母 5", "酵母|5|"),
        ("油皮：中筋面粉100g", "中筋面粉|100|g"),
        ("A料：低筋粉 60g", "低筋粉|60|g"),
        ("这次用了7只虾", "虾|7|只"),
        ("花生酱配料：花生100克", "花生|100|克"),
        ("40度温水 100ml", "40度温水|100|ml"),
        ("姜汁 或 姜末 一小勺", "姜汁 或 姜末|1|小勺"),
        ("350g面粉 flour", "面粉|350|g"),
        ("1 1/2 cups flour", "flour|3/2|cups"),
        ("1 (8 ounce) package cream cheese, softened", "cream cheese|1|package"),
        ("2 large eggs", "large eggs|2|"),
        ("2 cloves garlic, cut into 8 pieces", "garlic|2|cloves"),
        ("4 cloves", "cloves|4|"),
        ("4 skinless, boneless chicken breasts", "skinless, boneless chicken breasts|4|"),
        ("1 lb 4 oz beef", "beef|5/4|lb"),
        ("2 Tbsp. of olive oil", "olive oil|2|Tbsp"),
        ("a pinch of salt", "salt|1|pinch"),
        ("1 cup half and half", "half and half|1|cup"),
    ],
)
def test_one_food_with_its_amount(line, expected):
    assert brief(line) == expected


@pytest.mark.parametrize(
    "line",
    [
        "五花肉",
        "八角",
        "三文鱼",
        "十三香",
        "九节虾",
        "三七",
        "千张",
        "70%黑巧克力",
        "8寸蛋糕模",
        "T55面粉",
        "28x28烤盘",
        "7up",
    ],
)
def test_a_name_holds_no_number(line):
    assert brief(line) == f"{line}||"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("葱、姜、蒜各适量", "葱||; 姜||; 蒜||"),
        ("葱姜蒜", "葱||; 姜||; 蒜||"),
        ("葱 姜 蒜", "葱||; 姜||; 蒜||"),
        ("盐3克，葱、姜各12克。", "盐|3|克; 葱|12|克; 姜|12|克"),
        ("各半勺孜然/辣椒粉", "孜然|1/2|勺; 辣椒粉|1/2|勺"),
        ("盐、胡椒粉2克", "盐||; 胡椒粉|2|克"),
        ("青椒木耳各50克", "青椒|50|克; 木耳|50|克"),
        ("姜蒜共15克", "姜蒜|15|克"),
        ("主料：大米50克，红豆15克辅料：红糖适量", "大米|50|克; 红豆|15|克; 红糖||"),
        ("虾两对黄瓜一节酱油五钱", "虾|2|对; 黄瓜|1|节; 酱油|5|钱"),
        ("3克盐 5克糖", "盐|3|克; 糖|5|克"),
        ("蟹（两只）、瘦肉（三两）", "蟹|2|只; 瘦肉|3|两"),
        ("salt and pepper to taste", "salt||; pepper||"),
        ("1 cup flour, 2 eggs", "flour|1|cup; eggs|2|"),
    ],
)
def test_several_foods_give_several(line, expected):
    assert brief(line) == expected
    assert {ingredient.text for ingredient in read(line)} == {line}


@pytest.mark.parametrize(
    ("line", "note"),
    [
        ("盐适量", "适量"),
        ("几片姜", "几片"),
        ("N块鸡胸肉", "N块"),
        ("黄油（室温软化） 50克", "室温软化"),
        ("猪肉200克，切丝", "切丝"),
        ("鸡蛋一个 我用的是40g的鸡蛋", "我用的是40g的鸡蛋"),
        ("1 (8 ounce) can tomatoes - drained", "8 ounce; drained"),
    ],
)
def test_the_rest_is_a_note(line, note):
    (ingredient,) = read(line)
    assert (ingredient.note, ingredient.recognised) == (note, True)


@pytest.mark.parametrize(
    "line", ["", " ", "主料：", "面团材料：", "面团部分", "#抹茶面团#", "——挞水", "Topping:", "👇👇"]
)
def test_a_heading_lists_nothing(line):
    assert read(line) == []


@pytest.mark.parametrize(
    "line", ["去皮五花肉切片", "水发香菇", "干红豆", "2 cups finely chopped fresh spinach", "克盐"]
)
def test_cuts_and_states_are_understood(line):
    assert [ingredient.recognised for ingredient in read(line)] == [True]


@pytest.mark.parametrize("line", ["芹菜 2根切粒", "黄油，室温下软化", "看着倒牛奶", "湿淀粉50客", "菜籽油或者其他油"])
def test_handling_talk_and_a_slip_for_the_unit_are_understood(line):
    assert [ingredient.recognised for ingredient in read(line)] == [True]


def test_a_short_name_stands_for_its_food_in_a_line_only():
    assert [ingredient.food.name for ingredient in read("汤200克")] == ["高汤"]
    assert shipped_lexicon().food("汤") is None


@pytest.mark.parametrize(
    "line",
    [
        "叁峇酱2勺",
        "紫酱",
        "订油",
        "盐2酱",
        "卤豆角",
        "叁峇猪肉",
        "盐、叁峇、糖",
        "盐、黑条、糖",
        "牛肉200克 叁峇",
        "1 cup zorbed milk",
        "黑条",
        "盐 叁峇",
        "盐 2叁峇酱",
        "🥡50克",
        "馅料 200克",
        "1包调料",
        "适量调味料",
        "盐3克 内馅300g",
        "燕窝10克白以15克",
        "(叁峇)",
    ],
)
def test_anything_else_left_over_is_unrecognised(line):
    assert not all(ingredient.recognised for ingredient in read(line))


@pytest.mark.parametrize(
    ("line", "need"),
    [("肉丝", "pork"), ("盐或猪肉", "salt|pork"), ("猪肉（可不放）", ""), ("烤箱1个", ""), ("叁峇2勺", "?叁峇")],
)
def test_what_must_be_at_home(line, need):
    assert [ingredient.need for ingredient in read(line)] == [need]


def test_amounts_in_brackets_can_be_found_too():
    line = "九节虾 半斤（约10只）"
    assert [line[slice(*amount.span)] for amount in find_amounts(line, shipped_lexicon())] == ["半斤", "10只"]


@given(
    name=st.sampled_from(["五花肉", "八角", "十三香", "包菜", "面粉", "雞蛋", "千张", "叁峇"]),
    number=st.sampled_from([("3", 3), ("２５", 25), ("0.5", 0.5), ("1/4", 0.25), ("十二", 12), ("半", 0.5)]),
    unit=st.sampled_from(["克", "g", "ML", "个", "大勺", "小把", "杯", "斤"]),
    layout=st.sampled_from(["{n}{a}", "{a}{n}", "{n}  {a}", "{n}：{a}", "{a}（可选）{n}", "主料：{n}{a}。"]),
)
def test_any_layout_gives_the_same_reading_and_the_amount_can_be_rewritten(name, number, unit, layout):
    line = layout.format(n=name, a=number[0] + unit)
    (ingredient,) = read(line)
    assert (ingredient.name, ingredient.quantity, ingredient.unit) == (name, Fraction(number[1]), unit)
    start, end = ingredient.span
    assert read(f"{line[:start]}7{ingredient.amount.suffix}{line[end:]}")[0].quantity == 7


PIECES = [
    *"()（）【】、,:。 -/.0123½半一两十克个勺各约或和x\n\x00",
    "盐",
    "葱姜",
    "适量",
    "主料",
    "可以",
    "cup",
    " salt",
    " for ",
]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES) | st.characters(), max_size=12).map("".join))
def test_any_line_is_read_without_inventing_anything(line):
    for ingredient in read(line):
        assert ingredient.text == line
        assert ingredient.name
        assert ingredient.name in line
        assert ingredient.unit in line
        assert ingredient.quantity is None or (ingredient.quantity > 0 and line[slice(*ingredient.span)].strip())


@pytest.mark.parametrize(
    ("line", "name", "quantity", "unit"),
    [
        ("越多越好芝士", "芝士", None, ""),
        ("20g表面用黄油", "黄油", 20, "g"),
        ("10g 的干紫菜", "干紫菜", 10, "g"),
        ("克200水", "水", 200, "克"),
        ("50gBBQ酱", "BBQ酱", 50, "g"),
        ("牛奶 120左右", "牛奶", 120, ""),
        ("蒜 5 颗 剁成蒜蓉", "蒜", 5, "颗"),
        ("鲜虾 因人数而定", "鲜虾", None, ""),
        ("土豆 中型2个", "土豆", 2, "个"),
        ("冰糖/红糖 30克", "冰糖/红糖", 30, "克"),
        ("葱 只要绿的部分", "葱", None, ""),
    ],
)
def test_talk_around_a_food_is_neither_its_name_nor_a_second_food(line, name, quantity, unit):
    assert [(item.name, item.quantity, item.unit, item.recognised) for item in read(line)] == [
        (name, quantity, unit, True)
    ]


def test_a_remark_before_the_name_can_make_it_optional():
    assert [item.optional for item in read("可有可无芝麻")] == [True]


@pytest.mark.parametrize(
    "line", ["盐，龙涎香辛复合物", "盐，吃不腻龙涎酱", "盐，李锦记1勺", "随意火星豆腐", "盐丶龙涎"]
)
def test_an_unknown_food_is_not_taken_for_talk(line):
    assert not read(line)[-1].recognised


def test_a_general_word_after_its_kind_leaves_the_kind():
    assert [read(line)[0].food.name for line in ("猪肥膘肉50克", "美极鲜酱油", "鸡翅或肉")] == ["肥肉", "生抽", "鸡翅"]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("光鸭（1只，1400克）", "光鸭|1|只"),
        ("30gA黄油", "黄油|30|g"),
        ("B鸡蛋 2", "鸡蛋|2|"),
        ("超市买的一盒秋葵", "秋葵|1|盒"),
    ],
)
def test_an_amount_is_found_among_notes_and_letters_of_groups(line, expected):
    assert brief(line) == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("小米椒 2 个，不放也可以，个人体会，最多放 3 个", "小米椒|2|个"),
        ("蚝油，5g 即可，和鸡精一个道理", "蚝油|5|g"),
        ("青椒 30g*注：别用肉厚的", "青椒|30|g"),
        ("青椒 5 个，长度在 10cm 上下", "青椒|5|个"),
        ("醬油 2湯池", "醬油||"),
        ("糯米粉 a 50g", "糯米粉|50|g"),
        ("干香菇 20g / 鲜香菇 100g", "干香菇|20|g"),
        ("注：提前一晚泡好", ""),
    ],
)
def test_a_remark_is_no_ingredient(line, expected):
    assert brief(line) == expected
    assert all(item.recognised for item in read(line))


@pytest.mark.parametrize(
    ("note", "optional"),
    [
        ("可选", True),
        ("可选但推荐", True),
        ("选用", True),
        ("可略", True),
        ("不放也可以", True),
        ("推荐选用北豆腐", False),
        ("可选老豆腐或嫩豆腐", False),
        ("可选用新鲜的", False),
        ("可略减", False),
    ],
)
def test_a_choice_of_kinds_does_not_make_a_food_optional(note, optional):
    assert [item.optional for item in read(f"豆腐 200克（{note}）")] == [optional]


def product(line):
    (item,) = read(line)
    return item.product


@pytest.mark.parametrize(
    "lines",
    [
        ["蛋 2个", "鸡蛋 3个", "雞蛋一顆"],
        ["香菇 3朵", "鲜香菇 100克", "新鲜的香菇"],
        ["木耳 5克", "干木耳 20g", "木耳（泡发）"],
        ["干香菇", "香菇（干）", "乾燥香菇"],
        ["水发木耳", "湿木耳 120g", "泡好的木耳"],
        ["芒果干", "芒果（干）", "风干芒果"],
        ["菠菜", "沥干菠菜"],
        ["淀粉", "干淀粉", "湿淀粉"],
        ["粉条", "土豆干粉条"],
    ],
)
def test_names_of_one_product_share_its_key(lines):
    assert len({product(line).key for line in lines}) == 1


@pytest.mark.parametrize(
    ("line", "other", "name"),
    [
        ("干香菇 5朵", "鲜香菇 5朵", "干香菇"),
        ("湿木耳 120g", "干木耳 20g", "水发木耳"),
        ("鲜木耳", "木耳", "鲜木耳"),
        ("玫瑰大头菜", "包菜", "玫瑰大头菜"),
        ("腌芥菜", "芥菜", "腌芥菜"),
        ("山楂干", "山楂", "干山楂"),
        ("1 tsp dried basil", "fresh basil", "干罗勒"),
    ],
)
def test_dried_soaked_fresh_and_pickled_are_different_things_to_buy(line, other, name):
    assert product(line).name == name
    assert product(line).key != product(other).key


@pytest.mark.parametrize(
    ("line", "food"),
    [
        ("塩 少許", "盐"),
        ("糖 ㄧ小匙", "糖"),
        ("樹薯粉 1匙", "木薯粉"),
        ("櫛瓜 1條", "西葫芦"),
        ("鴻禧菇 1包", "蟹味菇"),
        ("蒜頭 3辦", "蒜"),
        ("麵腸 2條", "面肠"),
        ("小卷或花枝 1隻", "鱿鱼"),
        ("土豆仁 50g", "花生"),
        ("腰果奶 200ml", "坚果奶"),
        ("煮好的咖哩 1碗", "咖喱调理包"),
        ("醃料--太白粉 1匙", "淀粉"),
        ("橄欖油extravirgin 1杯", "橄榄油"),
        ("金鹿牌麵粉 100g", "面粉"),
    ],
)
def test_the_words_of_taiwan_and_hong_kong_are_known(line, food):
    assert [(item.food.name, item.recognised) for item in read(line)] == [(food, True)]
