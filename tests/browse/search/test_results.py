import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from browse.search.query import read_query
from browse.search.questions import without_question
from browse.search.ranking import match
from recommender.index.current import public_catalogue

KINDS = {
    "other names": {
        "番茄炒蛋": "西红柿炒鸡蛋",
        "马铃薯": "酸辣土豆丝",
        "松花蛋豆腐": "皮蛋豆腐",
        "无骨凤爪": "无骨鸡爪",
    },
    "pinyin": {
        "mapodoufu": "麻婆豆腐",
        "Gōng bǎo jī dīng": "宫保鸡丁",
        "hongsaorou": "家常红烧肉",
        "mapod": "麻婆豆腐",
        "tudou qiezi": "地三鲜",
        "fanqiechaodan": "西红柿炒鸡蛋",
    },
    "initials": {"mpdf": "麻婆豆腐", "SLTDS": "酸辣土豆丝", "hshr": "家常红烧肉"},
    "traditional": {"宮保雞丁": "宫保鸡丁", "魚香肉絲": "鱼香肉丝"},
    "slips": {"宫爆鸡丁": "宫保鸡丁", "麻婆豆付": "麻婆豆腐", "地三仙盖饭": "地三鲜", "红绕肉": "家常红烧肉"},
    "questions": {"红烧肉怎么做": "家常红烧肉", "我想吃虾": "白灼虾", "how to make mapo tofu?": "麻婆豆腐"},
    "several foods": {"鸡腿 香菇": "香菇滑鸡", "茄子土豆": "地三鲜", "豆腐皮蛋": "皮蛋豆腐"},
    "one character": {"虾": "白灼虾", "鱼": "清蒸鲈鱼", "茶": "奶茶", "汤": "番茄牛肉蛋花汤"},
    "English": {
        "shrimp": "白灼虾",
        "shrimpp": "白灼虾",
        "fried rice": "蛋炒饭",
        "steamed fish": "清蒸鲈鱼",
        "pie": "Graham Cracker Pie",
    },
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_dish_leads_however_it_is_typed(titles, kind):
    assert {query: titles(q=query)[:1] for query in KINDS[kind]} == {q: [title] for q, title in KINDS[kind].items()}


def test_a_product_that_no_recipe_has_is_read_as_its_parts(titles, make_recipe):
    make_recipe("西红柿鸡蛋挂面", ["西红柿1个", "鸡蛋1个", "挂面100克"])
    assert titles(q="番茄鸡蛋面")[0] == "西红柿鸡蛋挂面"


def test_a_soup_is_a_dish_and_not_a_stock(titles, make_recipe):
    make_recipe("排骨苦瓜汤", ["排骨500克", "苦瓜1根"])
    assert titles(q="凉瓜排骨汤") == ["排骨苦瓜汤"]


def test_a_word_that_no_dish_has_does_not_hide_the_rest(ask):
    found = ask(q="隔壁老王家传鲈鱼")
    assert (found["approximate"], [item["title"] for item in found["items"]]) == (True, ["清蒸鲈鱼"])


def test_titles_lead_and_ingredients_follow(titles):
    assert titles(q="青椒") == ["青椒肉丝", "地三鲜"]
    assert titles(q="ham")[0] == "Baked Ham"


def test_a_general_food_finds_its_kinds_but_not_the_other_way(titles):
    assert "家常红烧肉" in titles(q="猪肉")
    assert titles(q="五花肉") == ["家常红烧肉"]


def test_refusals_leave_dishes_out(titles):
    assert titles(q="番茄 不要香菜") == titles(q="tomato without cilantro") == ["西红柿炒鸡蛋"]
    assert titles(q="不辣的豆腐") == titles(q="豆腐不要辣") == ["皮蛋豆腐"]
    assert titles(q="不要葱姜的虾") == []
    assert titles(q="土豆 不吃花生") == ["酸辣土豆丝"]  # 地三鲜 has 花生油
    assert titles(q="不要香菜的鸡蛋") == titles(q="鸡蛋 -香菜")


def test_a_name_that_only_sounds_like_a_refusal(titles):
    assert titles(q="无骨鸡爪") == ["无骨鸡爪"]
    assert titles(q="有没有虾") == ["白灼虾"]


def test_where_nothing_answers_all_the_nearest_are_marked_as_such(ask):
    found = ask(q="鲈鱼 茄子")
    assert found["approximate"]
    assert {item["title"] for item in found["items"]} == {"清蒸鲈鱼", "地三鲜"}
    assert not ask(q="鲈鱼")["approximate"]
    assert [ask(q=query)["count"] for query in ("佛跳墙", "猫肉", "xyzzy", "%", "🍅")] == [0] * 5


def test_search_combines_with_filters_and_restrictions(ask, titles):
    assert titles(q="川菜", minutes=30) == ["麻婆豆腐", "鱼香肉丝"]  # The second has an inferred cuisine and time.
    found = ask(q="川菜", avoid="peanut", cuisine="川菜")
    assert "宫保鸡丁" not in str(found["items"])
    assert found["count"] + found["hidden"] == ask(q="川菜", cuisine="川菜")["count"] == 3


def test_a_new_or_deleted_recipe_shows_at_once(titles, dishes, make_recipe):
    assert titles(q="hgr") == []
    make_recipe("回锅肉", ["五花肉"])
    dishes["白灼虾"].delete()
    assert (titles(q="hgr"), titles(q="虾")) == (["回锅肉"], [])


@pytest.mark.parametrize(
    ("typed", "dish"),
    [
        ("蛋炒饭怎么炒好吃", "蛋炒饭"),
        ("请问怎么做红烧肉?", "红烧肉"),
        ("凉皮的家常做法大全", "凉皮"),
        ("鸡蛋羹要蒸多久", "鸡蛋羹"),
        ("家里有土豆可以做什么", "土豆"),
        ("酱牛肉用哪个部位", "酱牛肉"),
        ("有什么汤推荐", "汤"),
        ("怎么做", "怎么做"),
        ("自制酸奶", "酸奶"),
    ],
)
def test_questions_are_unwrapped(typed, dish):
    assert without_question(typed) == dish


PIECES = [*"不要无辣的和鸡蛋猫 -'1a\n。", "怎么做", "香菜", "ma", "po", "no ", "tofu", " free", "🍅"]


@settings(max_examples=200, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(PIECES) | st.characters(), max_size=8).map("".join))
def test_any_query_scores_every_row(dishes, typed):
    catalogue = public_catalogue()
    scores, whole, _ = match(read_query(typed, catalogue).wanted, catalogue)
    assert len(scores) == len(whole) == len(dishes)
    assert np.isfinite(scores).all()
