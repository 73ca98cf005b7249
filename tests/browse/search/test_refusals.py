import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from browse.search.query import read_query
from recommender.index.current import public_catalogue

FOODS = [
    "花生",
    "鸡蛋",
    "牛奶",
    "虾",
    "鱼",
    "猪肉",
    "牛肉",
    "番茄",
    "香菜",
    "葱",
    "姜",
    "豆腐",
    "土豆",
    "辣",
    "麸质",
    "甲壳类",
    "内脏",
    "酒",
    "坚果",
    "蜂蜜",
]
WORDINGS = [
    "不要{}",
    "不吃{}",
    "别放{}",
    "讨厌{}",
    "不含{}的菜",
    "{}不要",
    "{}不能吃",
    "对{}过敏",
    "{}严重过敏吃什么",
    "忌口：{}",
]
refusals = st.tuples(
    st.lists(st.sampled_from(FOODS), min_size=1, max_size=3, unique=True),
    st.sampled_from(["、", "，", "和", " ", "/"]),
    st.sampled_from(WORDINGS),
    st.sampled_from(["", "早餐 ", "炒饭 ", "川菜，"]),
)
with_fixtures = settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])


@with_fixtures
@given(refusals)
def test_search_offers_nothing_that_avoid_withholds(titles, refusal):
    foods, joiner, wording, wanted = refusal
    found = set(titles(q=wanted + wording.format(joiner.join(foods)), limit=100))
    safe = set(titles(avoid=foods, limit=100))
    assert found <= safe if wanted else found == safe


@with_fixtures
@given(refusals)
def test_removing_a_chip_keeps_the_other_refusals(dishes, refusal):
    foods, joiner, wording, wanted = refusal
    query = read_query(wanted + wording.format(joiner.join(foods)), public_catalogue())
    rest = read_query(query.text_without(query.refusals[0]), public_catalogue())
    assert [refusal.name for refusal in rest.refusals] == [refusal.name for refusal in query.refusals[1:]]
    assert rest.wanted == query.wanted


def test_the_api_says_what_it_left_out(ask):
    found = ask(q="对虾过敏", avoid="peanut,tree_nut")
    assert found["avoided"] == ["peanut", "tree-nut", "虾"]
    assert found["count"] + found["hidden"] == ask()["count"]


@pytest.mark.parametrize("path", ["recipes", "recipes/{}/similar", "me/recommendations"])
def test_the_api_refuses_a_name_that_would_hide_nothing(member_client, dishes, path):
    address = "/api/v1/" + path.format(dishes["奶茶"].pk)
    refused = member_client.get(address, {"avoid": "花生,火星果"})
    assert (refused.status_code, "火星果" in refused.json()["detail"]) == (400, True)
    assert member_client.get(address, {"avoid": "叁峇"}).status_code == 200


def test_halal_leaves_out_blood_and_does_not_vouch_for_the_meat(client, titles, make_recipe):
    make_recipe("鸭血汤", ["鸭血200克"])
    assert {"鸭血汤", "家常红烧肉"}.isdisjoint(found := titles(q="清真"))
    assert "香菇滑鸡" in found
    assert "无法保证" in client.get("/search/?q=清真").text
    assert "无法保证" in client.get("/recipes/?diet=halal").text


def test_the_page_asks_about_what_it_was_unsure_of(client, dishes):
    assert "是想找有鸡肉的菜" in client.get("/search/", {"q": "鸡肉 花生过敏"}).text
    assert "食材词典里没有“火星果”" in client.get("/search/", {"q": "不要火星果"}).text


def test_words_that_no_dish_has_do_not_undo_a_refusal(ask):
    found = ask(q="隔壁老王 花生过敏")
    assert found["approximate"]
    assert found["count"] == ask(avoid="peanut")["count"]


def test_a_query_that_makes_sense_is_not_corrected_to_a_name_that_no_title_has(titles, make_recipe):
    make_recipe("牛排", ["牛排1块"], ["煎熟"])
    assert titles(q="煎牛排")[0] == "牛排"


@pytest.mark.parametrize("typed", ["海鲜过敏，鱼可以吃", "不吃海鲜但可以吃鱼", "no seafood but fish is fine"])
def test_an_exception_permits_its_kind_and_no_other(titles, typed):
    for found in (titles(q=typed, limit=100), titles(avoid=typed, limit=100)):
        assert "清蒸鲈鱼" in found
        assert "白灼虾" not in found
    catalogue = public_catalogue()
    query = read_query(typed, catalogue)
    assert read_query(query.written(), catalogue).restrictions == query.restrictions


@pytest.mark.parametrize("typed", ["海鲜过敏，鱼可以吃吗", "海鲜过敏，鱼不可以吃", "鱼过敏，鱼可以吃"])
def test_a_doubt_makes_no_exception(titles, typed):
    assert "清蒸鲈鱼" not in titles(q=typed, limit=100) + titles(avoid=typed, limit=100)


@pytest.mark.parametrize(
    ("typed", "refused"),
    [
        ("eggless cake", ["egg"]),
        ("boneless chicken", []),
        ("我家娃一吃鸡蛋就起疹子", ["鸡蛋"]),
        ("不要香莱", ["香菜"]),
        ("花升过敏", ["花生"]),
        ("不吃洋聪", ["洋葱"]),
    ],
)
def test_a_suffix_or_a_slip_still_refuses_the_food(dishes, typed, refused):
    catalogue = public_catalogue()
    foods = [catalogue.lexicon.food(refusal.name) for refusal in read_query(typed, catalogue).refusals]
    assert foods == list(map(catalogue.lexicon.food, refused))
