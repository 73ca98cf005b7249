import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.utils import translation

from browse.similar.cards import similar_to
from browse.similar.reasons import SimilarityExplainer
from food.restrictions import Restrictions
from recommender.index.current import public_catalogue


def similar(recipe, *avoid):
    return similar_to(public_catalogue(), recipe.pk, Restrictions.of(avoid))


def command(*words):
    call_command(*words, stdout=(output := StringIO()))
    return output.getvalue()


def test_versions_stand_apart_and_each_other_dish_comes_once(dishes):
    found = similar(dishes["红烧肉"])
    assert {card.title for card in found.versions} == {"家常红烧肉（不放油）", "土豆红烧肉"}
    assert [card.title for card in found.dishes if "红烧" in card.title] == ["红烧排骨"]


def test_a_named_style_of_a_dish_is_a_version_of_it(dishes, make_recipe):
    versions = similar(make_recipe("毛氏红烧肉", ["五花肉", "干辣椒"])).versions
    assert {card.title for card in versions} == {"红烧肉", "家常红烧肉（不放油）", "土豆红烧肉"}


def test_a_dish_with_another_main_food_is_not_drowned_in_its_kin(dishes, make_recipe):
    make_recipe("板栗红烧肉", ["五花肉", "板栗"])
    make_recipe("鲍鱼红烧肉", ["五花肉", "鲍鱼"])
    assert sum("红烧肉" in card.title for card in similar(dishes["土豆红烧肉"]).dishes) == 2


def test_reasons_are_in_a_cooks_words(dishes):
    assert similar(dishes["麻婆豆腐"]).dishes[0].reason == "都用豆腐和豆瓣酱，都是麻辣味"
    assert similar(dishes["红烧肉"]).dishes[0].reasons[0].startswith("都用猪肉")
    with translation.override("en"):
        assert similar(dishes["麻婆豆腐"]).dishes[0].reasons[1] == "both taste hot and numbing"


def test_kinds_of_one_food_share_it(make_recipe):
    silken = make_recipe("麻婆豆腐", ["内酯豆腐"])
    make_recipe("葱煎豆腐", ["老豆腐"])
    assert similar(silken).dishes[0].reason == "都用豆腐"


def test_a_small_site_offers_no_dish_by_chance(make_recipe):
    soup = make_recipe("佛跳墙", ["鲍鱼"], ["煨透。"])
    make_recipe("素佛跳墙酥", ["面粉"], ["烘烤。"], cuisine="家常菜", category="小吃", flavour="咸鲜")
    make_recipe("柠檬水", ["柠檬"], ["冲泡。"])
    found = similar(soup)
    assert [(card.title, card.reason) for card in found.dishes + found.versions] == [
        ("素佛跳墙酥", "菜名里都有「佛跳墙」")
    ]


def test_a_sweet_dish_has_sweet_neighbours(dishes, make_recipe):
    jelly = make_recipe("杏仁豆腐", ["杏仁", "牛奶", "白糖"], ["煮开，冷藏凝固。"])
    make_recipe("双皮奶", ["牛奶", "蛋清", "白糖"], ["煮开，蒸至凝固。"])
    assert [card.title for card in similar(jelly).dishes] == ["双皮奶"]
    assert "杏仁豆腐" not in [card.title for card in similar(dishes["麻婆豆腐"]).dishes]


@pytest.mark.parametrize(
    ("ours", "theirs", "reasons"),
    [
        (("蛋炒饭", "米饭", "鸡蛋", "牛肉（可选）"), ("卤牛肉", "牛肉"), []),
        (("蚝油生菜", "生菜"), ("姜汁菠菜", "菠菜"), []),
        (("蒸腊肠", "腊肠"), ("卤五花肉", "五花肉"), []),
        (("苦瓜炒蛋", "苦瓜", "鸡蛋"), ("蒸蛋", "鸡蛋"), ["都用鸡蛋"]),
    ],
)
def test_only_foods_that_both_dishes_need_are_named(make_recipe, ours, theirs, reasons):
    first, second = (make_recipe(title, lines).pk for title, *lines in (ours, theirs))
    catalogue = public_catalogue()
    found = SimilarityExplainer(catalogue, catalogue.row_of(first)).reasons(catalogue.row_of(second))
    assert [reason for reason in found if reason.startswith("都用")] == reasons


def test_what_one_cannot_eat_is_hidden_and_counted(client, dishes):
    assert similar(dishes["麻婆豆腐"], "peanut").hidden == 1
    for address in ("/recipes/{}/", "/recipes/{}/similar/", "/api/v1/recipes/{}/similar"):
        address = address.format(dishes["麻婆豆腐"].pk)
        shown = [
            json.dumps(r.json(), ensure_ascii=False) if "api" in address else r.text
            for r in (client.get(address), client.get(address, {"avoid": "peanut"}))
        ]
        assert ["麻辣豆腐煲" in text for text in shown] == [True, False]


def test_the_api_gives_shares_that_add_up(client, dishes):
    items = client.get(f"/api/v1/recipes/{dishes['红烧肉'].pk}/similar?limit=3").json()["items"]
    assert [item["same_dish"] for item in items] == [True, True, False]
    assert [sum(item["shares"].values()) for item in items] == pytest.approx([item["score"] for item in items])
    assert all(item["reasons"] for item in items)


@pytest.mark.parametrize("address", ["/api/v1/recipes/{}/similar", "/recipes/{}/similar/"])
def test_an_unknown_recipe_is_not_found(client, db, address):
    assert {client.get(address.format(number)).status_code for number in (1, 10**30)} == {404}


def test_the_scores_take_two_queries(client, dishes, django_assert_num_queries):
    client.get(address := f"/recipes/{dishes['红烧肉'].pk}/similar/")
    with django_assert_num_queries(2):
        client.get(address)


def test_english_recipes(make_recipe):
    soup = make_recipe("Tomato Soup", ["4 tomatoes", "1 onion"], ["Simmer the tomatoes and blend."])
    make_recipe("Chocolate Cake", ["2 cups flour", "3 eggs"], ["Bake the batter."])
    make_recipe("Roasted Tomatoes", ["1 tomato", "olive oil"], ["Roast until soft."])
    assert similar(soup).dishes[0].title == "Roasted Tomatoes"


def test_the_command_gives_the_plain_ranking(dishes):
    (line,) = map(json.loads, command("similar", "pork", "--json", "--top=2").splitlines())
    assert line["key"] == "pork"
    assert {other["key"] for other in line["similar"]} == {
        dishes[t].key for t in ("家常红烧肉（不放油）", "土豆红烧肉")
    }
    assert len(command("similar", "--all", "--json").splitlines()) == len(dishes)
    assert "ribs  红烧排骨" in command("similar", "pork")
    with pytest.raises(CommandError, match="beef"):
        command("similar", "beef")


def test_commands_on_an_empty_site(db):
    assert command("similar", "--all") == ""
    assert "0" in command("rebuild")


def test_segment_keeps_the_sites_words_whole_and_as_written(db):
    words = command("segment", "--attribute=ingredients", "郫縣豆瓣醬2勺，花椒粉少许，适量的菱粉")
    assert words == "郫縣豆瓣醬/n 花椒粉/n 菱粉/n\n"


@pytest.mark.parametrize(("line", "is_named"), [("烧烤料", True), ("黑椒腌料", False)])
def test_a_catch_all_food_is_named_only_where_both_recipes_call_it_so(make_recipe, line, is_named):
    first, second = make_recipe("羊排", ["羊排", "烧烤料", "豆豉"]), make_recipe("茄子", ["茄子", line, "豆豉"])
    catalogue = public_catalogue()
    found = SimilarityExplainer(catalogue, catalogue.row_of(first.pk)).reasons(catalogue.row_of(second.pk))
    assert ("烧烤料" in "".join(found)) is is_named


@pytest.mark.parametrize(("food", "is_named"), [("豆瓣酱", True), ("木耳", True), ("五香粉", False), ("黑芝麻", False)])
def test_a_pinch_or_a_garnish_is_not_named_as_shared(make_recipe, food, is_named):
    first, second = (make_recipe(title, ["排骨", food]) for title in ("烧排骨", "蒸排骨"))
    catalogue = public_catalogue()
    found = SimilarityExplainer(catalogue, catalogue.row_of(first.pk)).reasons(catalogue.row_of(second.pk))
    assert (food in found[0]) is is_named


def test_two_fish_under_one_entry_are_said_to_be_fish(make_recipe):
    first, second = make_recipe("番茄鱼片", ["龙利鱼", "番茄"]), make_recipe("蒸鱼片", ["巴沙鱼"])
    catalogue = public_catalogue()
    found = SimilarityExplainer(catalogue, catalogue.row_of(first.pk)).reasons(catalogue.row_of(second.pk))
    assert found[0] == "都用鱼"
