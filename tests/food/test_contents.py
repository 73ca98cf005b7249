import pytest

from food.contents import read_contents
from recipes.dictionary.shipped import shipped_lexicon


def read(*ingredients, title="菜", steps=()):
    return read_contents(title, ingredients, steps, shipped_lexicon())


def withheld(contents):
    return contents.contains.keys() | contents.may_contain.keys()


def names(foods):
    return [food.name for food in foods]


@pytest.mark.parametrize(
    ("word", "classes"),
    [
        ("蚝油", "mollusc"),
        ("耗油", "mollusc"),
        ("生抽", "soy gluten"),
        ("虾皮", "crustacean"),
        ("开洋", "crustacean"),
        ("脆哨", "meat pork"),
        ("猪油", "meat pork"),
        ("大油", "meat pork"),
        ("料酒", "alcohol"),
        ("料洒", "alcohol"),
        ("鸡精", "meat"),
        ("日本豆腐", "egg"),
        ("蟹肉棒", "fish"),
        ("吉利丁片", "meat"),
        ("蒜苔", "allium"),
        ("雞蛋", "egg"),
        ("🥜", "peanut"),
        ("worcestershire sauce", "fish"),
        ("Anchovies", "fish"),
    ],
)
def test_a_hidden_source_is_found_in_a_line_a_title_or_a_step(word, classes):
    for contents in (read(f"{word} 适量"), read("盐", title=f"{word}拌菜"), read("盐", steps=[f"放入{word}，拌匀"])):
        assert contents.contains == dict.fromkeys(classes.split(), word)


@pytest.mark.parametrize("step", ["来一碗豆浆", "倒入一碗豆腐", "淋入葱酱油", "下调味酱油"])
def test_the_word_before_does_not_swallow_a_source(step):
    assert "soy" in read("盐", steps=[step]).contains


def test_a_style_in_the_title_raises_a_doubt():
    assert read("羊肉", title="紅燒羊肉", steps=["下作料烧制"]).may_contain == {"soy": "红烧", "gluten": "红烧"}
    assert read("鸡丁", title="宫保鸡丁").may_contain == {"peanut": "宫保"}


def test_two_spoons_are_no_second_stock():
    assert not withheld(read("盐", steps=["加二汤匙糖"]))


@pytest.mark.parametrize(
    "text",
    [
        "调好鱼香汁",
        "鸡腿菇和蟹味菇撕开",
        "牛油果去核",
        "撒肉桂粉",
        "搓成核桃大小",
        "用打蛋器搅匀",
        "两面煎黄，表面刷油",
        "将油烧热（实耗油50克）",
        "取出芒果肉",
        "Slice the eggplant and the butternut squash, and add nutmeg and cream of tartar.",
    ],
)
def test_a_false_friend_brings_no_class(text):
    assert withheld(read("盐", steps=[text])) == set()


def test_mock_meat_is_soy_and_fish_is_no_meat():
    assert set(read("素鸡 2根").contains) == {"soy"}
    assert set(read("草鱼 1条", steps=["去内脏，鱼肉片成片"]).contains) == {"fish"}


def test_a_false_friend_does_not_hide_the_food_that_follows():
    assert read("盐", steps=["裹上面粉"]).contains == {"gluten": "面粉"}


def test_foods_are_told_apart_by_where_they_stand():
    contents = read("土豆2个", "盐（或生抽）适量", "牙签 5根", title="葱香土豆", steps=["撒芝麻"])
    assert names(contents.listed) == ["土豆", "盐"]
    assert names(contents.mentioned) == ["生抽", "葱", "芝麻"]
    assert names(contents.named) == ["葱", "土豆"]
    assert contents.is_known


def test_a_class_is_blamed_on_a_listed_food_first():
    assert read("五花肉 500克", title="培根卷", steps=["放猪油"]).contains["pork"] == "五花肉"


@pytest.mark.parametrize("where", ["line", "step"])
def test_a_mixture_puts_its_usual_classes_in_doubt(where):
    contents = read("火锅底料 50克") if where == "line" else read("白菜", steps=["放一块火锅底料"])
    assert contents.contains == {}
    assert {"meat", "soy", "peanut", "allium"} <= contents.may_contain.keys()


@pytest.mark.parametrize("line", ["龙涎酱 1勺", "秘制酱 1勺", "火星豆腐 1块", "李锦记 1勺", "酱汁 3勺", "见图示"])
def test_a_line_with_an_unknown_part_makes_the_recipe_unknown(line):
    assert not read("盐", line).is_known


def test_a_recipe_without_ingredients_is_unknown():
    assert not read(steps=["白菜炒熟"]).is_known
    assert not read("主料：", "牙签 2根").is_known


def test_a_general_word_is_in_doubt_unless_the_recipe_says_which_kind():
    assert "pork" in read("白菜", steps=["把肉炒熟"]).may_contain
    assert "pork" not in withheld(read("牛肉 200克", steps=["把肉炒熟"]))


def test_what_a_recipe_makes_itself_is_not_doubted_like_a_bought_one():
    assert "pork" in read("速冻饺子 20个").may_contain
    assert "pork" in read("醋", steps=["饺子煮熟"]).may_contain
    assert "pork" in read("红油", title="红油抄手", steps=["抄手煮熟"]).may_contain
    assert "pork" not in withheld(read("面粉 500克", "白菜", steps=["包成饺子"]))
    assert "allium" not in withheld(read("排骨", "冬瓜", title="冬瓜排骨汤", steps=["炖一小时"]))
    assert "allium" in withheld(read("排骨", "冬瓜", title="冬瓜排骨汤"))


def test_a_word_that_a_space_has_cut_raises_a_doubt():
    assert read("白菜", steps=["淋上香 油即可"]).may_contain == {"sesame": "香油"}


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("下酒一汤匙", "alcohol"),
        ("撒卡夫粉", "milk"),
        ("倒入蛤蜊汤", "mollusc"),
        ("筛入冰皮粉", "gluten"),
        ("放一块浓汤宝", "pork"),
    ],
)
def test_what_looks_harmless_may_not_be(text, name):
    assert name in withheld(read("盐", steps=[text]))
