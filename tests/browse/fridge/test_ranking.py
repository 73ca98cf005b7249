import pytest
from playwright.sync_api import expect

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


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("xihongshi 土豆", ["西红柿", "土豆"]),
        ("jidan tudou 葱", ["鸡蛋", "土豆", "葱"]),
        ("土豆 green onions", ["土豆", "green onions"]),
        ("鸡蛋 火星果 土豆", ["鸡蛋", "火星果", "土豆"]),
        ("猪肉 半斤 新鲜 鸡蛋 2 个 牛奶 200 ml 盐 适量", ["猪肉", "鸡蛋", "牛奶", "盐"]),
    ],
)
def test_no_food_is_lost_between_spaces(dishes, typed, names):
    assert read_foods([typed], public_catalogue()) == names


@pytest.fixture
def notes(client, dishes):
    def notes(**parameters):
        return {card.title: card.reasons for card in client.get("/fridge/", parameters).context["cards"]}

    return notes


def test_a_general_name_finds_its_kinds_a_little_lower(make_recipe, notes):
    make_recipe("小葱拌豆腐", ["嫩豆腐1盒", "盐"])
    make_recipe("煎豆腐", ["豆腐1块", "盐"])
    found = notes(have="豆腐")
    assert list(found)[:2] == ["煎豆腐", "小葱拌豆腐"]
    assert found["小葱拌豆腐"] == ["要用嫩豆腐"]
    assert "清蒸鲈鱼" in notes(have="鱼")


def test_a_part_is_not_the_whole(make_recipe, missing):
    make_recipe("白切鸡", ["三黄鸡1只", "沙姜"])
    make_recipe("炒鸡丁", ["鸡肉200克", "沙姜"])
    with_legs = missing(have=["鸡腿", "沙姜"])
    assert (with_legs["白切鸡"], with_legs["炒鸡丁"]) == (["整鸡"], [])
    assert missing(have=["鸡", "沙姜"])["白切鸡"] == missing(have=["乌鸡", "沙姜"])["白切鸡"] == []


def test_a_substitute_at_home_is_offered_unless_it_cannot_be_eaten(make_recipe, notes):
    make_recipe("拌黄瓜", ["黄瓜1根", "芝麻酱1勺"])
    have = ["黄瓜", "花生酱", "香油"]
    assert notes(have=have)["拌黄瓜"] == ["芝麻酱可用花生酱 + 香油代替"]
    assert notes(have="黄瓜")["拌黄瓜"] == ["还缺：芝麻酱"]
    make_recipe("炒西芹", ["西芹200克", "松仁20克"])
    assert "代替" in notes(have=["西芹", "瓜子仁"])["炒西芹"][0]
    assert notes(have=["西芹", "瓜子仁"], avoid="瓜子仁")["炒西芹"] == ["还缺：松仁"]


def test_a_substitute_does_not_bring_back_a_hidden_dish(make_recipe, notes):
    make_recipe("花生拌菠菜", ["菠菜200克", "花生30克"])
    make_recipe("炒菠菜", ["菠菜200克"])
    assert list(notes(have=["菠菜", "瓜子仁"], avoid="peanut")) == ["炒菠菜"]


def test_the_pantry_reads_amounts_and_pinyin_and_warns_of_unknown_names(member_client, member, dishes):
    page = member_client.post("/fridge/pantry/", {"pantry": ["鸡蛋6个、tudou、叁峇"]}, follow=True)
    member.refresh_from_db()
    assert member.household.pantry == ["鸡蛋", "土豆", "叁峇"]
    assert ["叁峇" in str(message) for message in page.context["messages"]] == [False, True]


@pytest.mark.django_db(transaction=True)
def test_after_back_the_chips_show_what_is_applied(live_server, dishes, page):
    page.goto(f"{live_server}/fridge/?have=鸡蛋")
    page.get_by_label("土豆", exact=True).check()
    page.get_by_role("link", name="酸辣土豆丝").click()
    page.wait_for_url("**/recipes/*/")
    page.go_back()
    expect(page.get_by_role("link", name="酸辣土豆丝")).to_be_visible()
    assert [chip.get_attribute("value") for chip in page.locator(".fridge :checked").all()] == ["鸡蛋", "土豆"]
