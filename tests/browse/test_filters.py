import pytest


@pytest.fixture(autouse=True)
def recipes(make_recipe):
    make_recipe("水煮鱼", ["草鱼 1条", "干辣椒 20克", "花椒 10克", "豆瓣酱 30克"], ["炒香豆瓣酱，下鱼片煮3分钟。"])
    make_recipe("油焖春笋", ["春笋 400克", "酱油 20克"], ["春笋翻炒，焖8分钟。"], cuisine="浙江菜")
    make_recipe("戚风蛋糕", ["低筋面粉 60克", "鸡蛋 3个", "糖 50克"], ["打发蛋白，入烤箱烤50分钟。"], difficulty=4)
    make_recipe("外婆的味道", ["盐"])


def titles(client, query):
    return {card.title for card in client.get(f"/recipes/?{query}").context["cards"]}


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("cuisine=川菜", {"水煮鱼"}),
        ("cuisine=浙江菜", {"油焖春笋"}),
        ("cuisine=浙菜", {"油焖春笋"}),
        ("season=spring", {"油焖春笋"}),
        ("equipment=oven&occasion=afternoon-tea", {"戚风蛋糕"}),
        ("without=trait:spicy&without=equipment:oven", {"油焖春笋", "外婆的味道"}),
        ("minutes=45", {"水煮鱼", "油焖春笋"}),
        ("difficulty=3", {"水煮鱼", "油焖春笋"}),
        ("minutes=45&unknown=1", {"水煮鱼", "油焖春笋", "外婆的味道"}),
    ],
)
def test_filters_use_stated_and_sure_facts(client, query, expected):
    assert titles(client, query) == expected


@pytest.mark.parametrize(("query", "count"), [("minutes=45", 1), ("cuisine=川菜", 1), ("cuisine=川菜&photo=1", 0)])
def test_the_list_counts_what_it_leaves_out_for_lack_of_a_fact(client, query, count):
    response = client.get(f"/recipes/?{query}")
    assert (response.context["undecided"], "unknown=1" in response.text) == (count, bool(count))


@pytest.mark.parametrize("page", ["/search/?q=盐", "/fridge/?have=盐&have=春笋"])
def test_search_and_the_fridge_say_so_too(client, make_recipe, page):
    make_recipe("外婆的春笋", ["春笋", "盐"])
    assert "unknown=1" in client.get(f"{page}&minutes=45").text
    assert "unknown=1" not in client.get(page).text


def test_a_misspelt_fact_is_refused(client):
    assert client.get("/recipes/?without=spicy").status_code == 400


def test_the_form_keeps_a_filter_that_a_link_chose(client):
    page = client.get("/recipes/?trait=sweet&without=style:火锅").text
    assert 'value="sweet" selected' in page
    assert 'value="style:火锅" checked' in page


def test_the_api_names_its_estimates(client):
    items = {item["title"]: item for item in client.get("/api/v1/recipes").json()["items"]}
    fish, shoots = items["水煮鱼"], items["油焖春笋"]
    assert (fish["cuisine"], shoots["cuisine"], items["外婆的味道"]["minutes"]) == ("川菜", "浙江菜", None)
    assert {"cuisine", "minutes", "category"} <= set(fish["inferred"])
    assert "cuisine" not in shoots["inferred"]
    detail = client.get(f"/api/v1/recipes/{fish['id']}").json()
    assert [detail[name] for name in ("cuisine", "minutes", "inferred")] == ["川菜", fish["minutes"], fish["inferred"]]
