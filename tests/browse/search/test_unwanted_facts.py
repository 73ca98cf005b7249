import pytest

from browse.search.explanation import chips
from browse.search.query import read_query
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


def test_removing_a_chip_keeps_the_other_facts_and_refusals():
    catalogue = public_catalogue()
    query = read_query("不辣的鸡翅，不要花生，不用烤箱", catalogue)
    rests = [read_query(chip.without, catalogue) for chip in chips(query)]
    assert [([each.name for each in rest.refusals], [each.fact for each in rest.unwanted]) for rest in rests] == [
        ([], ["trait:spicy", "equipment:oven"]),
        (["花生"], ["equipment:oven"]),
        (["花生"], ["trait:spicy"]),
    ]
    assert {rest.wanted.text for rest in rests} == {"鸡翅"}
