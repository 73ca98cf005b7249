"""These tests read plain text, Markdown and Cooklang."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recipes.formats.record import Record
from tests.file_fixtures import jpeg, zipped

WORDS = st.lists(st.text("葱姜蒜盐糖醋", min_size=1, max_size=4), min_size=1, max_size=6)


@pytest.mark.parametrize(
    "text",
    [
        "蒸蛋\n用料：\n鸡蛋 2个\n温水 150毫升\n做法：\n1. 鸡蛋加水打散。\n2. 蒸10分钟。",
        "【蒸蛋】\n【材料】鸡蛋 2个、温水 150毫升\n【步骤】1、鸡蛋加水打散。2、蒸10分钟。",
        "蒸蛋的做法\n\n鸡蛋 2个\n温水 150毫升\n\n鸡蛋加水打散。\n蒸10分钟。",
        "菜名：蒸蛋\n主料：鸡蛋 2个\n辅料：温水 150毫升\n①鸡蛋加水打散。\n②蒸10分钟。",
        "蒸蛋\n鸡蛋 2个，温水 150毫升\n做法\n鸡蛋加水打散。\n蒸10分钟。",
        "蒸蛋\n用料\n鸡蛋\t2个\n温水\n150毫升\n蒸蛋的做法\n步骤 1\n鸡蛋加水打散。\n2\n蒸10分钟。",
        "蒸蛋\n一、食材\n• 鸡蛋 2个\n• 温水 150毫升\n二、做法\n第一步：鸡蛋加水打散。\n第二步：蒸10分钟。",
        "蒸蛋\n鸡蛋 2个 温水 150毫升\n鸡蛋加水打散。\n蒸10分钟。",
        "蒸蛋\n-----\n🥚食材：\n鸡蛋 2个\n\n温水 150毫升\n👩‍🍳做法：\n1️⃣鸡蛋加水打散。\n2️⃣蒸10分钟。",
    ],
)
def test_a_note_however_it_is_laid_out(read, text):
    assert read("a.txt", text).records == [
        Record("", "蒸蛋", ["鸡蛋 2个", "温水 150毫升"], ["鸡蛋加水打散。", "蒸10分钟。"])
    ]


def test_an_english_note(read):
    text = "Toast\nGood on Sundays.\nServes: 2\nIngredients\n1 egg, beaten\nbread\n"
    text += "Method\nDip and fry.\nNotes: use stale bread"
    assert read("a.txt", text).records == [
        Record(
            "", "Toast", ["1 egg, beaten", "bread"], ["Dip and fry."], "Good on Sundays.", "use stale bread", servings=2
        )
    ]


@pytest.mark.parametrize(
    ("name", "layout"),
    [
        ("a.txt", "{number}、{title}\n用料：{food}、盐\n做法：1.洗 2.煮\n"),
        ("a.txt", "菜名：{title}\n主料：{food}\n调料：盐\n做法：\n洗\n煮\n"),
        ("a.txt", "\n{title}\n材料\n{food}\n盐\n\n步骤\n洗\n煮\n"),
        ("a.md", "## {title}\n**材料**：{food}、盐\n\n**做法**：\n1. 洗\n2. 煮\n\n"),
    ],
)
def test_several_recipes_in_one_note_stay_apart(read, name, layout):
    dishes = [("一", "粥", "大米"), ("二", "汤", "冬瓜")]
    text = "# 我家的菜\n\n" + "".join(layout.format(number=n, title=title, food=food) for n, title, food in dishes)
    assert read(name, text).records == [Record("", title, [food, "盐"], ["洗", "煮"]) for _, title, food in dishes]


def test_what_follows_the_steps_is_no_step(read):
    text = "黄瓜\n黄瓜 2根\n醋\n黄瓜拍碎\n拌匀即可"
    assert read("a.txt", text).records == [Record("", "黄瓜", ["黄瓜 2根", "醋"], ["黄瓜拍碎", "拌匀即可"])]
    text = "粥\n用料：米\n做法：\n泡\n时间：1小时\n煮\n用时：90分钟\n难度：简单\n#早餐 #清淡"
    assert read("a.txt", text).records == [
        Record("", "粥", ["米"], ["泡", "时间：1小时", "煮"], tags=["早餐", "清淡"], minutes=90, difficulty=2)
    ]
    text = "# Dal\n## Ingredients\n- lentils\n## Method\n1. Boil.\n## Nutrition\n200 kcal"
    assert read("a.md", text).records == [Record("", "Dal", ["lentils"], ["Boil."], notes="Nutrition\n200 kcal")]


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
@pytest.mark.parametrize(
    ("facts", "servings", "minutes"),
    [
        ("Serves 2, 15 minutes", 2, 15),
        ("Serves 4 | Prep 10 min | Cook 20 min", 4, 30),
        ("Prep time: 10 min, Cook time: 20 min, Serves: 4", 4, 30),
        ("Prep time: 10 min\nCook time: 20 min", None, 30),
        ("Cook time: 1 hour, 20 minutes; 6 servings", 6, 80),
        ("2人份 · 约15分钟", 2, 15),
        ("时间：20分钟 | 难度：简单 | 两人份", 2, 20),
    ],
)
def test_several_facts_on_a_line_are_each_read(read, name, facts, servings, minutes):
    [record] = read(name, f"# Toast\n{facts}\n\nIngredients\n1 egg\n\nMethod\nDip and fry.").records
    assert (record.servings, record.minutes, record.description) == (servings, minutes, "")


@pytest.mark.parametrize("step", ["Cook 20 minutes, stirring often", "煮15分钟，两人份的量", "5分钟，10分钟"])
def test_a_step_with_times_is_no_line_of_facts(read, step):
    [record] = read("a.txt", f"Toast\nIngredients\n1 egg\nMethod\n{step}").records
    assert (record.steps, record.minutes, record.servings) == ([step], None, None)


def test_wrapped_english_keeps_its_lines_whole(read):
    step = "Mix everything together in a large bowl and leave it to\nrest."
    text = f"Cake\nServes 4\n1 cup milk, warm, not hot\n2 eggs\nMethod\n{step}"
    assert read("a.txt", text).records == [
        Record("", "Cake", ["1 cup milk, warm, not hot", "2 eggs"], [step.replace("\n", " ")], servings=4)
    ]


def test_a_folders_readme_is_no_recipe(read):
    assert read("a.zip", zipped({"README.md": "# Mine\n\n- soups\n- cakes"})).records == []


def test_a_note_that_is_all_prose_keeps_it_as_steps(read):
    [record] = read("a.txt", "妈妈的红烧肉\n五花肉切块，焯水。\n加糖和酱油，小火炖一个小时。").records
    assert (record.title, record.steps) == ("妈妈的红烧肉", ["五花肉切块，焯水。", "加糖和酱油，小火炖一个小时。"])


def test_a_message_of_one_line(read):
    step = "五花肉一斤切块焯水，冰糖炒化，加酱油和水炖一个小时。"
    assert read("a.txt", f"红烧肉：{step}").records == [Record("", "红烧肉", ["五花肉 一斤", "冰糖", "酱油"], [step])]


def test_markdown_with_bold_labels_check_boxes_and_long_items(read):
    text = "# Dal\n\n**Ingredients**\n- [ ] lentils\n\n**Method**\n1. Boil.\n\n   Skim.\n2. Salt.\n\nSource: a book"
    assert read("a.md", text).records == [Record("", "Dal", ["lentils"], ["Boil.\nSkim.", "Salt."], source="a book")]


MARKDOWN = """---
tags: [快手, 早餐]
time: 1:30
---
# 蒸蛋

![](egg.jpg)

又滑又**嫩**。<b>真的</b>

## 食材

- 鸡蛋 2个

### 淋汁

| 名称 | 用量 |
|---|---|
| 生抽 | 1勺 |

## 做法

1. 打散
   - 过筛更细
2. 蒸 ![](steam.jpg)

## 小贴士

盖保鲜膜
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_markdown(read, line_end):
    assert read("a.md", MARKDOWN.replace("\n", line_end)).records == [
        Record(
            "", "蒸蛋", ["鸡蛋 2个", "淋汁:", "生抽 1勺"], ["打散\n过筛更细", "蒸"], "又滑又嫩。真的",
            "盖保鲜膜", tags=["快手", "早餐"], minutes=90, photo="egg.jpg", step_photos=[[], ["steam.jpg"]],
        )
    ]  # fmt: skip


def test_markdown_without_a_title_is_called_after_its_file(read):
    assert read("Toast.md", "- bread\n- 1 egg\n\n1. Dip\n2. Fry\n").records == [
        Record("", "Toast", ["bread", "1 egg"], ["Dip", "Fry"])
    ]


@given(st.lists(st.tuples(WORDS, WORDS), min_size=1, max_size=3), st.sampled_from("-*+"))
def test_markdown_gives_back_the_recipes_written_into_it(read, recipes, bullet):
    text = ""
    for number, (ingredients, steps) in enumerate(recipes):
        text += f"## 菜{number}\n\n### Ingredients\n\n" + "".join(f"{bullet} {line}\n" for line in ingredients)
        text += "\n### Steps\n\n" + "".join(f"1. {step}\n" for step in steps)
    assert read("a.md", text).records == [Record("", f"菜{number}", *lists) for number, lists in enumerate(recipes)]


COOKLANG = """---
servings: 2
source: https://food.test/eggs
---
>> time required: 20 minutes
-- a comment
> Best warm.

== Eggs ==

Boil @eggs{2} with @salt in a #small pot{} [- or a pan -]
for ~{7%minutes}. -- not longer

Top with @spring onion{1/2%bunch}(sliced), @?chilli and the @&eggs{}.
"""


def test_an_empty_cooklang_file_is_no_recipe(read):
    assert read("a.cook", "-- to be written").refusals == ["a.cook: Neither ingredients nor steps were found."]


def test_cooklang(read):
    files = {"Soft eggs.cook": COOKLANG, "Soft eggs.jpg": jpeg(), "Soft eggs.2.jpg": jpeg()}
    assert read("a.zip", zipped(files)).records == [
        Record(
            title="Soft eggs",
            ingredients=["2 eggs", "salt", "1/2 bunch spring onion, sliced", "chilli, optional"],
            steps=[
                "Eggs: Boil eggs with salt in a small pot for 7 minutes.",
                "Top with spring onion, chilli and the eggs.",
            ],
            notes="Best warm.",
            minutes=20,
            servings=2,
            url="https://food.test/eggs",
            photo="Soft eggs.jpg",
            step_photos=[[], ["Soft eggs.2.jpg"]],
        )
    ]


@given(WORDS, st.integers(1, 999))
def test_cooklang_lists_each_ingredient_that_a_step_marks(read, foods, grams):
    [record] = read("菜.cook", "\n\n".join(f"放入@{food}{{{grams}%克}}拌匀" for food in foods)).records
    assert record.ingredients == [f"{food} {grams}克" for food in foods]
    assert record.steps == [f"放入{food}拌匀" for food in foods]


@pytest.mark.parametrize(
    "steps",
    [
        "## 做法\n- 1. 淘米\n- 2. 煮开\n- 3. 焖",
        "## 做法\n- 1、淘米\n- 2、煮开\n- 3.焖",
        "## 做法\n1.淘米 2.煮开\n3.焖",
        "- 做法\n    - 淘米\n    - 煮开\n    - 焖",
        "## 做法\n\n    1. 淘米\n    2. 煮开\n    3. 焖",
        "## 做法\n```\n淘米\n煮开\n焖\n```",
        "## 做法\n1. <b>淘米</b>\n2. 煮开\n3. 焖\n\n<div align=center></div>",
    ],
)
def test_each_way_of_listing_steps_in_markdown_keeps_them_apart(read, steps):
    assert read("a.md", f"# 粥\n## 食材\n- 米\n\n{steps}").records[0].steps == ["淘米", "煮开", "焖"]


@pytest.mark.parametrize("name", ["a.md", "a.txt"])
@pytest.mark.parametrize(
    ("listed", "lines"),
    [
        ("- 面\n- 调料\n- 油", ["面", "调料", "油"]),
        ("面\n调料：适量\n油", ["面", "调料：适量", "油"]),
        ("面\n油\n佐料", ["面", "油", "佐料"]),
        ("- 主料\n- 面\n- 调料\n- 油", ["面", "油"]),
        ("面\n调料：\n油", ["面", "油"]),
    ],
)
def test_a_food_called_seasoning_stays_a_line(read, name, listed, lines):
    assert read(name, f"# 拌面\n## 食材\n{listed}\n## 做法\n1. 拌").records[0].ingredients == lines


def test_a_markdown_table_without_a_header_keeps_its_first_food(read):
    [record] = read("粥.md", "#早餐 #清淡\n## 食材\n| 米 | 1杯 |\n|-|-|\n| 水 | 8杯 |").records
    assert record == Record("", "粥", ["米 1杯", "水 8杯"], tags=["早餐", "清淡"])


def test_cooklangs_named_timers_and_remarks_in_units(read):
    text = "Fry @garlic{3%cloves, sliced} and @eggs{2%60g each} for ~eggs{2%min}, then ~rest{5%min}."
    [record] = read("a.cook", text).records
    assert record.ingredients == ["3 cloves garlic, sliced", "2 eggs, 60g each"]
    assert record.steps == ["Fry garlic and eggs for 2 min, then rest 5 min."]
