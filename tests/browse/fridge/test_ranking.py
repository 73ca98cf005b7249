import pytest

from browse.fridge.available import read_foods
from recommender.index.current import public_catalogue


@pytest.fixture
def missing(ask):
    return lambda **parameters: {item["title"]: item["missing"] for item in ask(**parameters)["items"]}


def test_dishes_rank_by_how_little_is_missing_and_how_much_is_used(missing):
    found = missing(have=["番茄", "鸡蛋"])
    assert next(iter(found)) == "西红柿炒鸡蛋"
    assert found == {"西红柿炒鸡蛋": [], "番茄牛肉蛋花汤": ["牛肉", "香菜"], "茶叶蛋": ["茶"], "蛋炒饭": ["火腿"]}
    assert list(missing(have=["土豆", "茄子", "青椒", "干辣椒"]))[:2] == ["地三鲜", "酸辣土豆丝"]


def test_the_hierarchy_runs_the_right_way(missing):
    with_pork = missing(have=["猪肉", "青椒", "冰糖", "豆腐"])
    assert with_pork["青椒肉丝"] == []  # and its 香菜 is optional
    assert "肉末" not in with_pork["麻婆豆腐"]
    assert with_pork["家常红烧肉"] == ["五花肉"]
    assert missing(have=["五花肉", "青椒"])["青椒肉丝"] == []
    assert missing(have=["培根", "青椒"])["青椒肉丝"] == ["猪肉"]
    assert missing(have=["牛肉", "青椒"])["青椒肉丝"] == ["猪肉"]


def test_either_alternative_will_do(missing):
    assert missing(have=["鸡蛋", "培根"])["蛋炒饭"] == []


def test_an_unknown_food_is_missing_until_it_is_typed(missing):
    assert missing(have="鸡爪") == {"无骨鸡爪": ["叁峇"]}
    assert missing(have=["鸡爪", "叁峇"]) == {"无骨鸡爪": []}


def test_a_basic_can_be_lacking_and_takes_its_kinds_with_it(missing):
    assert missing(have=["土豆", "茄子", "青椒"], lacking="油")["地三鲜"] == ["花生油"]


def test_a_members_pantry_and_basics_apply(client, member, missing):
    client.force_login(member)
    basics = [
        name for name, _ in client.get("/fridge/pantry/").context["form"].fields["basics"].choices if name != "盐"
    ]
    assert client.post("/fridge/pantry/", {"basics": basics, "pantry": ["鸡蛋、牛奶"]}).url == "/fridge/"
    assert missing(have="番茄") == {"西红柿炒鸡蛋": ["盐"], "番茄牛肉蛋花汤": ["牛肉", "香菜"]}
    assert "奶茶" in client.get("/fridge/").text


def test_restrictions_hold(ask):
    found = ask(have="鸡蛋", diet="vegetarian")
    assert ({item["title"] for item in found["items"]}, found["hidden"]) == ({"西红柿炒鸡蛋", "茶叶蛋"}, 2)


def test_foods_are_read_however_they_are_typed(dishes):
    typed = ["雞蛋2个、西红柿 番茄", "白菜豆腐", "tudou, Green Onions", "叁峇酱", " "]
    assert read_foods(typed, public_catalogue()) == [
        "鸡蛋",
        "西红柿",
        "白菜",
        "豆腐",
        "土豆",
        "Green Onions",
        "叁峇酱",
    ]
