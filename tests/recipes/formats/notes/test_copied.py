"""These tests read copied pages, posts, personal Markdown and notes of several dishes."""

import pytest

from recipes.formats.record import Record


def dishes(result):
    return [(record.title, record.ingredients, record.steps) for record in result.records]


def test_a_copied_page_loses_its_menus_and_what_follows_the_recipe(read):
    lines = """下厨房|首页 菜单|酸菜粉丝|8.0 综合评分|96 人做过|某位厨友
    用料 2人份|酸菜|200克|粉丝|一把|鸡蛋|2|咸鲜|口味
    酸菜粉丝的做法|步骤 1/2|准备食材|步骤 2/2|一起炖十分钟。|猜你喜欢|红烧肉"""
    assert read("a.txt", lines.replace("|", "\n")).records == [
        Record("", "酸菜粉丝", ["酸菜 200克", "粉丝 一把", "鸡蛋 2"], ["准备食材", "一起炖十分钟。"], flavour="咸鲜")
    ]


def test_a_post_is_called_after_its_dish_and_loses_its_decoration(read):
    text = """姐妹们这个真的绝了😭
    在家实现香蕉松饼自由🥞

    🍌1根 🥚鸡蛋1个 🌾面粉50g
    🥣淋酱：蜂蜜1勺➕酸奶2勺

    1️⃣香蕉压泥，和鸡蛋面粉搅匀 2️⃣小火煎熟，撒坚果[派对R]

    记得点赞哦
    #早餐[话题]# #快手[话题]#"""
    [record] = read("a.txt", text).records
    assert (record.title, record.tags) == ("香蕉松饼", ["早餐", "快手"])
    assert record.ingredients == ["香蕉 1根", "鸡蛋1个", "面粉50g", "淋酱:", "蜂蜜1勺", "酸奶2勺", "坚果"]
    assert record.steps == ["香蕉压泥，和鸡蛋面粉搅匀", "小火煎熟，撒坚果"]


def test_markdown_under_headings_of_ones_own_is_sorted_by_its_wording(read):
    text = (
        "[[索引]]\n## 要用的\n- [[茄子]] 2根\n- ~~糖 1勺~~\n- 蒜\n## 动手\n- 茄子==蒸==十分钟\n- 蒜，香菜切碎\n- 拌匀"
    )
    assert dishes(read("2026-03-01 蒜泥茄子.md", text)) == [
        ("蒜泥茄子", ["茄子 2根", "蒜"], ["【动手】茄子蒸十分钟", "蒜，香菜切碎", "拌匀"])
    ]


@pytest.mark.parametrize(
    ("name", "opening", "layout"),
    [
        ("a.txt", "", "{title}\n{food}\n{step}\n\n"),
        ("a.txt", "夏天喝的\n", "{number}. {title}\n{food}\n{step}\n"),
        ("a.txt", "", "===== {title} =====\n{food}\n{step}\n"),
        ("a.md", "# 夏天\n## 杂记\n下雨了\n", "## {title}\n- {food}\n\n1. {step}\n"),
        ("a.md", "", "{number}. **周末：{title}**\n   - {food}\n   - {step}\n"),
        ("a.md", "| 菜名 | 材料 | 做法 |\n|-|-|-|\n", "| {title} | {food} | {step} |\n"),
    ],
)
def test_dishes_without_labels_stay_apart(read, name, opening, layout):
    wanted = [("绿豆汤", "绿豆 200克", "加水煮半小时"), ("冬瓜茶", "冬瓜 1斤", "切块熬一小时")]
    parts = (
        layout.format(number=n, title=title, food=food, step=step) for n, (title, food, step) in enumerate(wanted, 1)
    )
    assert dishes(read(name, opening + "".join(parts))) == [(title, [food], [step]) for title, food, step in wanted]


def test_the_stages_of_one_dish_are_not_taken_for_dishes(read):
    text = "# 番茄炒蛋\n## 炒鸡蛋\n鸡蛋3个打散炒熟。\n## 炒番茄\n番茄2个炒软，倒回鸡蛋。"
    [(title, ingredients, steps)] = dishes(read("a.md", text))
    assert (title, ingredients, len(steps)) == ("番茄炒蛋", ["鸡蛋 3个", "番茄 2个"], 2)


def test_attempts_at_a_dish_keep_its_name(read):
    attempt = "## 第{}次\n食材：米 {}杯\n\n做法：煮\n"
    records = read("a.md", "# 白粥\n" + attempt.format("一", 1) + attempt.format("二", 2)).records
    assert [record.title for record in records] == ["白粥（第一次）", "白粥（第二次）"]


def test_one_dish_is_cut_out_of_a_diary(read):
    text = "## 工作\n- 写周报\n## 萝卜炖羊肉\n羊肉1斤焯水，加萝卜炖一小时。\n## 运动\n跑步"
    assert read("2026-02-11.md", text).records == [
        Record("", "萝卜炖羊肉", ["羊肉 1斤", "萝卜"], ["羊肉1斤焯水，加萝卜炖一小时。"])
    ]
