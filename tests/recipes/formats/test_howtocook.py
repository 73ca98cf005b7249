import io
import tarfile

import pytest

from recipes.formats.record import Record
from tests.file_fixtures import as_bytes, jpeg, zipped

DISH = """<!-- 注释 -->
# 烧豆腐的做法

![成品](./done.jpg)

下饭。一般初学者只需要 1 小时 10 分钟即可完成。

预估烹饪难度：★★★

## 必备原料和工具

- 豆腐（推荐北豆腐）
- 水果刀
- 火锅底料、花生油
- 番茄 or 圣女果
- 香菜（可选）

## 计算

每次制作前需要确定计划做几份。一份正好够 2 个人吃。

每份：

- 豆腐 = 份数 * 300 克
- 火锅底料的用量为 20g。
- 食用油 10ml
- 西红柿🍅 1 个 * 份数

## 操作

### 1. 备料

- 豆腐切**小块**
  - 2 厘米见方

![切好](./cut.jpg)

### 烧

- 下锅烧 5 分钟

## 附加内容

- 小心烫

如果您遵循本指南的制作流程而发现有问题或可以改进的流程，请提出 Issue 或 Pull request 。
"""
FILES = {
    "package/README.md": "# 指南\n\n- 列表",
    "package/tips/焯水.md": "# 焯水\n\n- 冷水下锅",
    "package/dishes/template/示例菜/示例菜.md": DISH.replace("烧豆腐", "示例菜"),
    "package/dishes/vegetable_dish/烧豆腐.md": DISH.replace("![成品](./done.jpg)", ""),
    "package/dishes/vegetable_dish/烧豆腐/烧豆腐.md": DISH,
    "package/dishes/vegetable_dish/烧豆腐/done.jpg": jpeg(),
    "package/dishes/vegetable_dish/烧豆腐/cut.jpg": jpeg("white"),
}


def tarred(files):
    with tarfile.open(fileobj=(stream := io.BytesIO()), mode="w:gz") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(as_bytes(content))
            archive.addfile(member, io.BytesIO(as_bytes(content)))
    return stream.getvalue()


@pytest.mark.parametrize(("name", "pack"), [("a.zip", zipped), ("a.tgz", tarred)])
def test_the_collection_gives_each_dish_once_as_a_cook_would_write_it(read, name, pack):
    result = read(name, pack(FILES))
    assert result.records == [
        Record(
            id="烧豆腐",
            title="烧豆腐",
            ingredients=[
                "豆腐 300 克（推荐北豆腐）",
                "火锅底料 20g",
                "花生油 10ml",
                "西红柿 1 个（番茄 or 圣女果）",
                "香菜（可选）",
            ],
            steps=["【备料】豆腐切小块\n2 厘米见方", "【烧】下锅烧 5 分钟"],
            description="下饭。一般初学者只需要 1 小时 10 分钟即可完成。",
            notes="工具：水果刀\n小心烫",
            category="素菜",
            minutes=70,
            difficulty=3,
            servings=2,
            url="https://github.com/Anduin2017/HowToCook/blob/master/dishes/vegetable_dish/"
            "%E7%83%A7%E8%B1%86%E8%85%90/%E7%83%A7%E8%B1%86%E8%85%90.md",
            licence="Unlicense",
            photo="./done.jpg",
            step_photos=[["./cut.jpg"], []],
        )
    ]
    assert result.found[0].source == "HowToCook"
    assert (result.refusals, len(result.remarks)) == ([], 1)


def test_amounts_for_each_person_make_a_recipe_for_one(read):
    text = "# 面的做法\n\n## 必备原料和工具\n\n- 面条\n\n## 计算\n\n- 面条用量为 100 g/人\n\n## 操作\n\n- 煮"
    [record] = read("面.md", text).records
    assert (record.ingredients, record.servings) == (["面条 100 g"], 1)


def test_a_weight_that_formulas_count_in_gets_a_line_of_one_unit(read):
    text = "# 丸子的做法\n\n## 必备原料和工具\n\n- 猪肉\n- 盐\n\n## 计算\n\n- 盐量 = 猪肉斤数 * 6 克"
    assert read("丸子.md", text).records[0].ingredients == ["猪肉 1 斤", "盐 6 克"]


def test_a_choice_is_one_line_and_angelica_no_advice(read):
    amounts = "- 当归 2g\n- 酒（任选其一）：\n  - 啤酒 200ml\n  - 米酒 100ml\n- 盐 8g"
    [record] = read("鸭.md", f"# 鸭的做法\n\n够 2 人吃。\n\n## 必备原料和工具\n\n## 计算\n\n{amounts}").records
    assert (record.ingredients, record.servings) == (["当归 2g", "啤酒 200ml（或米酒 100ml）", "盐 8g"], 2)


@pytest.fixture
def dish(read):
    def read_dish(amounts=(), listed=(), steps=("煮",), opening=""):
        listed, amounts, steps = ("\n".join(f"- {item}" for item in items) for items in (listed, amounts, steps))
        text = f"# 菜的做法\n\n## 必备原料和工具\n\n{listed}\n\n## 计算\n\n{opening}\n\n{amounts}\n\n## 操作\n\n{steps}"
        [record] = read("菜.md", text).records
        return record

    return read_dish


@pytest.mark.parametrize(
    ("amounts", "expected"),
    [
        (["鸡蛋 = 2.5 个 * 份数，向上取整", "油 = 3ml * 鸡蛋/个"], ["鸡蛋 3 个", "油 9ml"]),
        (
            ["冬瓜的数量 = 份数 * 0.6 个", "面粉 = 冬瓜数量 * 100 克", "淀粉 = 面粉 / 4 克"],
            ["冬瓜 0.6 个", "面粉 60 克", "淀粉 15 克"],
        ),
        (["白菜 200g * 3 人"], ["白菜 600g"]),
        (["鸭蛋 （份数*2.5 // 1 向下取整）"], ["鸭蛋 2"]),
        (["醋 2.5 ml + 4 ml * 份数"], ["醋 6.5 ml"]),
        (["盐（份数*2g - 份数*3g）"], ["盐 2g - 3g"]),
        (["面粉 100g x 3= 300g，", "水 60 x 3 = 180g"], ["面粉 300g", "水 180g"]),
        (["扇贝 8 个", "生抽 每个扇贝 2 ml", "盐的用量为 1 g 每个扇贝。"], ["扇贝 8 个", "生抽 16 ml", "盐 8 g"]),
        (["青椒的数量 = 3 只/两人"], ["青椒 1.5 只"]),
        (["牛肉的用量为 0.4 斤/男人 0.2 斤/女人"], ["牛肉 0.2-0.4 斤"]),
        (["糖 = （要做的饼的张数 / 2）g"], ["糖 0.5g"]),
    ],
)
def test_formulas_are_worked_out_for_one_batch(dish, amounts, expected):
    assert dish(amounts).ingredients == expected


def test_steps_lose_their_formulas_and_latex_but_keep_their_sizes(dish):
    steps = [
        "加入份数 * 8ml 油和（份数 * 3）g 盐",
        "切成 4cm*4cm 的块",
        r"烤 20 分钟，$\pm 5$ 分钟，切 $1cm \times 2cm$",
    ]
    assert dish(["油 8ml", "盐 3g"], steps=steps).steps == [
        "加入8ml 油和3g 盐",
        "切成 4cm*4cm 的块",
        "烤 20 分钟，±5 分钟，切 1cm×2cm",
    ]


@pytest.mark.parametrize(
    ("opening", "servings"),
    [
        ("一份正好够 1-3 人吃。", 2),
        ("一份够 3 - 4 个人吃。", 4),
        ("1 人份 * 3 顿 = 3 人份", 3),
        ("一张饼是一个人的量\n\n如果要一次做 6 张，需要:", 6),
        ("每份：", None),
    ],
)
def test_servings_are_the_middle_of_what_the_author_says(dish, opening, servings):
    assert dish(["面粉 500g"], opening=opening).servings == servings


@pytest.mark.parametrize(
    ("item", "expected"),
    [
        ("鸡精，别放多，3g 即可，和盐一个道理", ["鸡精 3g（别放多，和盐一个道理）"]),
        ("油：100ml，猪油、花生油都可以", ["油 100ml（猪油，花生油都可以）"]),
        ("干香菇: 20g / 鲜香菇: 100g", ["干香菇 20g（或鲜香菇: 100g）"]),
        ("盐 2 g、醋 15 ml，八角两个", ["盐 2 g", "醋 15 ml", "八角 两个"]),
        ("葱、姜各 10g", ["葱 10g", "姜 10g"]),
        ("葱姜蒜 30g", ["葱 10g", "姜 10g", "蒜 10g"]),
        ("黄酒、白酒或啤酒 15g", ["黄酒或白酒或啤酒 15g"]),
        ("油 30 ml（油炸另需 400 ml）", ["油 30 ml", "油 400 ml（油炸用）"]),
        ("龙涎酱 1 勺", ["龙涎酱 1 勺"]),
    ],
)
def test_each_food_of_an_item_gets_a_line_with_the_remarks_in_brackets(dish, item, expected):
    assert dish([item]).ingredients == expected


def test_a_food_is_optional_if_either_list_says_so(dish):
    record = dish(["豆腐 1 块", "虾 100g"], listed=["豆腐（推荐选用北豆腐）", "虾（可选）", "可选：香菜"])
    assert record.ingredients == ["豆腐 1 块（推荐选用北豆腐）", "虾 100g（可选）", "香菜（可选）"]


def test_the_steps_supply_the_foods_and_amounts_that_the_lists_leave_out(dish):
    steps = [
        "加入 10ml 油，放入 2g 盐",
        "再倒入 5ml 油，加入肥肉，撒上葱花",
        "如果喜欢，加入 5g 糖",
        "烧至枣红色，倒入原汤",
    ]
    assert dish(["五花肉 200g"], listed=["五花肉", "盐"], steps=steps).ingredients == [
        "五花肉 200g",
        "盐 2g",
        "油 15ml",
        "葱",
    ]


def test_a_sentence_can_give_the_amount_for_a_person(dish):
    record = dish(["一般一个人可以食用 8～12 个汤圆"], listed=["一袋汤圆"])
    assert (record.ingredients, record.servings) == (["汤圆 8～12 个"], 1)


def test_a_group_named_after_a_food_is_no_ingredient(dish):
    assert dish(["面团\n  - 面粉 200g\n  - 水 100g"]).ingredients == ["面团部分：", "面粉 200g", "水 100g"]


def test_someone_elses_folder_of_dishes_is_plain_markdown(read):
    [record] = read("a.zip", zipped({"dishes/soup/a.md": "# 汤\n\n## 食材\n\n- 水"})).records
    assert record == Record("", "汤", ["水"])
