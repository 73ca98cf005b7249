import pytest

from browse.search.explanation import chips, reading
from browse.search.query import read_query
from recommender.index.current import public_catalogue


@pytest.mark.parametrize(
    ("typed", "at_home"),
    [
        ("家里只有鸡蛋和土豆", "鸡蛋 土豆"),
        ("冰箱里还剩两个西红柿，能做什么", "番茄"),
        ("只有鸡蛋和面粉的早餐", "鸡蛋 面粉"),
        ("I only have eggs and potatoes", "鸡蛋 土豆"),
        ("家里有老人想吃鱼", ""),
        ("只有半小时做鸡翅", ""),
        ("有没有虾", ""),
        ("鸡蛋 土豆", ""),
    ],
)
def test_foods_after_only_have_are_at_home(dishes, typed, at_home):
    assert read_query(typed, public_catalogue()).at_home == tuple(at_home.split())


def test_a_dish_need_not_use_all_that_is_at_home(dishes, make_recipe, client):
    make_recipe("蒸蛋", ["鸡蛋", "盐"])
    make_recipe("土豆饼", ["土豆", "盐"])
    page = client.get("/search/", {"q": "家里只有鸡蛋和土豆"})
    assert {card.title for card in page.context["cards"][:2]} == {"蒸蛋", "土豆饼"}
    assert "找的是用鸡蛋、土豆能做的菜" in page.text


def test_removing_a_chip_keeps_what_is_at_home(dishes):
    catalogue = public_catalogue()
    found = chips(read_query("家里只有鸡蛋和土豆，做个早餐，不要香菜", catalogue))
    assert [read_query(chip.without, catalogue).at_home for chip in found] == [("鸡蛋", "土豆")] * 2


def test_a_dish_that_is_refused_in_every_version_gives_way_to_its_kind(make_recipe, client):
    make_recipe("鸡蛋煎饼", ["鸡蛋", "面粉"])
    make_recipe("肉饼", ["猪肉", "面粉"])
    make_recipe("葱油饼", ["面粉", "葱", "盐"])
    make_recipe("炒青菜", ["青菜", "盐"])
    page = client.get("/search/", {"q": "全素煎餅"}).context
    assert ([card.title for card in page["cards"]], page["results"].approximate) == (["葱油饼"], True)


def test_low_salt_leads_with_a_lightly_salted_dish(make_recipe, titles):
    make_recipe("白粥", ["大米 100克"], ["煮40分钟。"], servings=2)
    make_recipe("清炒山药", ["山药 400克", "盐 1克", "油 10克"], ["翻炒。"], servings=2)
    assert titles(q="高血压 少盐")[0] == "清炒山药"


@pytest.mark.parametrize(("typed", "first"), [("便宜的荤菜", "香菇滑鸡 宫保鸡丁"), ("便宜的海鲜", "白灼虾 清蒸鲈鱼")])
def test_a_cheap_dish_is_still_mainly_what_was_asked_for(make_recipe, titles, typed, first):
    make_recipe("烧茄子", ["茄子", "虾皮", "盐"], ["烧5分钟。"])
    assert titles(q=typed)[0] in first.split()


@pytest.mark.parametrize(
    ("typed", "said"),
    [("小米南瓜粥", []), ("马铃薯", ["也找了土豆"]), ("鸭脯", ["也找了鸭胸"]), ("香片", ["也找了茉莉花茶"])],
)
def test_a_dish_is_not_said_to_be_looked_for_as_one_of_its_foods(dishes, typed, said):
    catalogue = public_catalogue()
    assert reading(read_query(typed, catalogue), catalogue.lexicon)[1:] == said
