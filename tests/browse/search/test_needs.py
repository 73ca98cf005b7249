from datetime import date

import pytest
from django.utils import translation

from browse.listing.collections import collections
from browse.search.explanation import chips
from browse.search.query import read_query
from food.needs import Need, read_sign
from recipes.labels import FACTS
from recommender.index.current import public_catalogue


@pytest.fixture(autouse=True)
def wings(make_recipe):
    make_recipe("脆皮鸡翅", ["鸡翅", "花生"], ["下锅炸至金黄。"])
    make_recipe("蜜汁鸡翅", ["鸡翅", "蜂蜜"], ["200度烤20分钟。", "出炉。"])
    make_recipe("干锅鸡翅", ["鸡翅", "干辣椒"], ["翻炒。"])
    make_recipe("家传鸡翅", ["鸡翅", "龙涎粉"], ["焖20分钟。"])


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("不要油炸的鸡翅", "家干蜜"),
        ("鸡翅不用烤箱", "家干脆"),
        ("没有烤箱", "家干脆"),
        ("chicken wings without oven", "家干脆"),
        ("不辣", "家脆蜜"),
        ("不吃辣", "脆蜜"),
        ("不要油炸和辣椒", "蜜"),
    ],
)
def test_a_refused_fact_leaves_its_dishes_out(client, query, expected):
    items = client.get("/api/v1/recipes", {"q": query}).json()["items"]
    assert {item["title"][0] for item in items} == set(expected)


def reading(typed):
    query = read_query(typed, public_catalogue())
    needs = [asked.written if asked.is_refused else asked.need.name for asked in query.needs]
    return " ".join(
        [*needs, *(f"-{each.name}" for each in query.refusals), *(f"+{t.text}" for t in query.wanted.terms)]
    )


READINGS = {
    "半小时以内的晚饭": "30分钟以内 正餐",
    "10个人的年夜饭": "10人份 年夜饭",
    "8个月宝宝辅食": "8个月大 宝宝辅食",
    "宿舍不开火": "宿舍 不开火",
    "老人牙口不好": "适合老人 软烂好嚼",
    "廣東靚湯": "粤菜 汤",
    "冬天喝什么汤": "冬天 汤",
    "南方菜": "南方菜",
    "上班带饭": "带饭",
    "加班回家很累想吃鸡翅": "快手菜 简单省事 +鸡翅",
    "easy dinner under 20 minutes": "简单省事 正餐 20分钟以内",
    "痛风能吃什么": "低嘌呤",
    "有什么好吃的": "家常菜",
    "不想洗碗": "一锅出",
    "孩子不爱吃蔬菜": "让孩子吃蔬菜",
    "孩子不爱吃蔬菜，鸡蛋过敏": "让孩子吃蔬菜 -鸡蛋",
    "想吃酸酸甜甜的": "酸甜",
    "不油腻的鸡翅": "清淡 +鸡翅",
    "不要川菜": "不要川菜",
    # A need's word inside the name of a food or a dish is no need.
    "夏威夷果": "+夏威夷果",
    "鸡翅汤": "+鸡翅 +汤",
    # A need never hides the refusal of a food.
    "不要油炸、花生": "不要油炸 -花生",
    "不能喝酒": "-酒",
    "不吃麻辣": "-辣",
    "喝牛奶拉肚子": "-牛奶",
    "吃不下肥肉": "-肥肉",
    "螃蟹孕妇不能吃": "孕期 -螃蟹",
    "下酒菜 花生过敏": "下酒菜 -花生",
}


def test_a_sentence_is_read_as_needs_refusals_and_terms():
    assert {typed: reading(typed) for typed in READINGS} == READINGS


@pytest.mark.parametrize("typed", ["孩子不爱吃青菜和虾", "娃不肯吃蔬菜、虾", "不辣和虾"])
def test_a_need_does_not_cut_a_list_of_refusals_short(typed):
    assert "-虾" in reading(typed).split()


def test_removing_a_chip_keeps_the_rest():
    query = read_query("不辣的鸡翅，不要花生，不用烤箱", public_catalogue())
    assert {chip.label: reading(chip.without) for chip in chips(query)} == {
        "不辣": "不用烤箱 -花生 +鸡翅",
        "不用烤箱": "不辣 -花生 +鸡翅",
        "不含花生": "不辣 不用烤箱 +鸡翅",
    }


def test_every_shipped_word_is_read_as_its_need():
    catalogue = public_catalogue()
    needs = catalogue.lexicon.rows(Need)
    words = [(word, need) for need in needs for word in (need.name, need.english, *need.words, *need.lone_words)]
    assert [word for word, need in words if need not in [each.need for each in read_query(word, catalogue).needs]] == []


def test_every_shipped_sign_names_a_known_fact_or_food():
    lexicon = public_catalogue().lexicon
    tests = {
        test for need in lexicon.rows(Need) for sign in need.requires + need.prefers for test in read_sign(sign).tests
    }
    assert [value for kind, value in tests if kind in FACTS and value not in FACTS[kind]] == ["now"]
    assert [value for kind, value in tests if kind in ("food", "contains") and not lexicon.kinds(value)] == []


def test_a_need_is_not_corrected_to_a_food(titles, make_recipe):
    make_recipe("香煎带鱼", ["带鱼500克"], ["煎熟。"])
    make_recipe("照烧鸡腿便当", ["鸡腿1个"], ["煎熟。"])
    assert titles(q="带饭")[0] == "照烧鸡腿便当"
    assert "香煎带鱼" not in titles(q="带饭")


def test_a_time_leaves_out_slower_dishes(ask, make_recipe):
    make_recipe("卤鸭翅", ["鸭翅"], ["卤熟。"], minutes=90)
    make_recipe("炒鸭翅", ["鸭翅"], ["炒熟。"], minutes=25)
    found = ask(q="半小时 鸭翅")
    assert ([item["title"] for item in found["items"]], found["needs"]) == (["炒鸭翅"], ["30分钟以内"])


def test_where_no_dish_meets_a_need_the_nearest_are_marked_as_such(ask):
    found = ask(q="微波炉 鸡翅")
    assert found["approximate"]
    assert found["count"] == ask(q="鸡翅")["count"]


def test_taste_decides_between_dishes_that_fit_equally(client, make_recipe, make_member):
    for food in ("牛肉", "羊肉"):
        make_recipe(f"{food}便当", [f"{food}200克"], ["炒熟。"])
    for name, food in (("beef", "牛肉"), ("lamb", "羊肉")):
        client.force_login(make_member(name, loved_foods=[food]))
        assert client.get("/api/v1/recipes", {"q": "带饭"}).json()["items"][0]["title"] == f"{food}便当"


@pytest.mark.parametrize(("today", "leading"), [(date(2027, 1, 25), "冬天 年夜饭"), (date(2027, 6, 1), "夏天 端午")])
def test_collections_are_led_by_the_season_and_the_next_festival(client, make_recipe, monkeypatch, today, leading):
    for title in ("冬笋年夜饭", "端午西瓜粽"):
        make_recipe(title, ["冬笋" if "冬" in title else "西瓜"], ["煮熟。"])
    monkeypatch.setattr("django.utils.timezone.localdate", lambda: today)
    offered = collections(public_catalogue())
    assert " ".join(collection.label for collection in offered[:2]) == leading
    assert "宝宝辅食" not in [collection.label for collection in offered]
    assert f'href="/search/?{offered[0].query}"' in client.get("/recipes/").text


def test_an_english_collection_searches_for_its_need_by_its_english_name():
    catalogue = public_catalogue()
    with translation.override("en"):
        assert "q=Good+with+rice" in [collection.query for collection in collections(catalogue)]
    for need in catalogue.lexicon.rows(Need):
        query = read_query(need.english, catalogue)
        assert ([asked.need for asked in query.needs], query.rest, query.refusals) == ([need], "", ()), need.name


def test_an_admin_teaches_search_a_need(admin_client, titles):
    address, need = "/admin/recipes/need/add/", {"name": "吮指", "words": "舔手指, 嗦手指", "collection": 0}
    assert "colour:red" in admin_client.post(address, need | {"requires": "colour:red"}).context["errors"].as_text()
    assert admin_client.post(address, need | {"requires": "title:蜜汁/糖醋"}).status_code == 302
    assert titles(q="想舔手指") == ["蜜汁鸡翅"]


def test_the_page_names_no_misspelling(client, make_recipe):
    for title in ("糖醋排骨", "糖醋徘骨"):
        make_recipe(title, ["排骨500克"])
    assert "也找了" not in client.get("/search/", {"q": "糖醋排骨"}).text
