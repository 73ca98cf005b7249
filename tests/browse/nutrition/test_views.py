"""Nutrition, goals, substitutes and scaling on a recipe's page and in the API."""

import pytest

from food.substitutes import Substitute as SubstituteRow
from recipes.models import Composition, Substitute
from tests.support.forms import form_values


@pytest.fixture
def chicken(make_recipe):
    lines = ["鸡胸肉 400克", "料酒 10克", "香菜 1根（可选）", "烤箱 1个"]
    return make_recipe("烤鸡胸", lines, ["加10克料酒，烤20分钟。"], servings=2)


def detail(client, recipe, **parameters):
    return client.get(f"/api/v1/recipes/{recipe.pk}", parameters).json()


def test_the_api_scales_as_the_page_does_and_keeps_a_servings_figures(client, chicken):
    tripled = detail(client, chicken, times=3)
    listed = [(each["name"], each["quantity"], each["optional"]) for each in tripled["ingredients"]]
    assert listed == [("鸡胸肉", 1200, False), ("料酒", 30, False), ("香菜", 3, True)]
    assert tripled["steps"] == ["加30克料酒，烤20分钟。"]
    assert tripled["nutrition"] == detail(client, chicken)["nutrition"]
    assert (tripled["nutrition"]["kcal"], tripled["nutrition"]["protein"]) == (240, 47)


@pytest.mark.parametrize("times", ["0", "51", "nan", "三"])
def test_the_api_refuses_a_senseless_multiple(client, chicken, times):
    assert client.get(f"/api/v1/recipes/{chicken.pk}", {"times": times}).status_code in (400, 422)


def test_the_page_shows_the_estimate_with_each_foods_share_a_tap_away(client, chicken):
    page = client.get(chicken.get_absolute_url()).text
    assert "<b>240</b> 千卡" in page
    assert page.count("不是医疗建议") == 1
    rows = client.get(f"/recipes/{chicken.pk}/nutrition/").context["rows"]
    assert [(share.name, grams) for share, grams, _ in rows] == [("鸡胸肉", "200"), ("料酒", "5")]


def test_the_shares_name_their_foods_in_english_for_an_english_reader(client, chicken):
    page = client.get(f"/recipes/{chicken.pk}/nutrition/", headers={"Accept-Language": "en"})
    assert '<th scope="row">chicken breast<small>' in page.text


def test_a_vague_recipe_has_estimated_servings_and_no_figures(client, make_recipe):
    recipe = make_recipe("红烧排骨", ["排骨 适量", "盐 少许"])
    found = detail(client, recipe)
    assert (found["nutrition"], found["servings"], "servings" in found["inferred"]) == (None, 2, True)
    assert "千卡" not in client.get(recipe.get_absolute_url()).text


def test_published_figures_win(client, make_recipe):
    recipe = make_recipe("红烧排骨", ["排骨 500克"], nutrition="热量 412 千卡，脂肪 30.5 克")
    assert {name: figure for name, figure in detail(client, recipe)["nutrition"].items() if figure} == {
        "kcal": 412,
        "fat": 30.5,
    }
    assert "原方标注" in client.get(recipe.get_absolute_url()).text


def test_a_goal_filters(client, chicken, make_recipe):
    make_recipe("红烧肉", ["五花肉 500克", "冰糖 40克"], servings=3)
    found = client.get("/api/v1/recipes", {"goal": "high_protein"}).json()["items"]
    assert [item["title"] for item in found] == ["烤鸡胸"]


def test_a_member_states_a_goal(member_client, member):
    answer = member_client.put("/api/v1/me/profile", {"goal": "low_salt"}, "application/json")
    assert answer.json()["goal"] == "low_salt"
    assert member_client.put("/api/v1/me/profile", {"goal": "fly"}, "application/json").status_code == 400


def test_an_editors_figures_are_used(client, editor, chicken):
    client.force_login(editor)
    row = Composition.objects.get(food="鸡胸肉")
    address = f"/admin/recipes/composition/{row.pk}/change/"
    assert client.post(address, {"food": "鸡胸肉", "kcal": 200, "units": "块=heavy"}).status_code == 200
    assert client.post(address, {"food": "鸡胸肉", "kcal": 200, "edible_percent": 100}).status_code == 302
    assert client.get(f"/recipes/{chicken.pk}/nutrition/").context["rows"][0][2][0] == "400"


def test_substitutes_keep_within_the_readers_restrictions_and_leave_the_warning(client, chicken):
    def offered(**parameters):
        response = client.get(chicken.get_absolute_url(), parameters)
        return [name for name, _ in dict(response.context["offers"])["料酒"]], response.context["dish"].conflicts

    assert offered()[0][:2] == ["米酒", "清酒"]
    names, warnings = offered(avoid="alcohol")
    assert names == ["葱 + 姜"]
    assert warnings


def test_an_editor_adds_a_substitute_of_known_foods(client, editor):
    client.force_login(editor)
    assert client.post("/admin/recipes/substitute/add/", {"food": "茭白", "use": "叁峇"}).status_code == 200
    assert client.post("/admin/recipes/substitute/add/", {"food": "茭白", "use": "马铃薯＋盐"}).status_code == 302
    assert Substitute.objects.filter(food="茭白", use="土豆+盐").exists()


def test_every_shipped_substitute_names_known_foods_in_both_languages(lexicon):
    rows = lexicon.rows(SubstituteRow)
    assert [row for row in rows if not (lexicon.food(row.food) and row.foods(lexicon) and all(row))] == []


def test_a_recipe_of_500_long_lines_is_scaled_and_stays_in_doubt(client, make_recipe):
    recipe = make_recipe("大锅菜", ["白菜2克，" * 150] * 500, ["加盐1克。"])
    found = detail(client, recipe, times=2)
    assert (found["ingredients"][-1]["text"], found["steps"]) == ("白菜4克，" * 150, ["加盐2克。"])
    assert (found["ingredients"][-1]["recognised"], found["nutrition"]) == (False, None)
    assert client.get("/api/v1/recipes", {"avoid": "peanut"}).json()["count"] == 0


def test_an_editor_types_published_figures_that_can_be_read(client, editor, chicken):
    client.force_login(editor)
    form = form_values(client.get(f"/recipes/{chicken.pk}/edit/"), "nutrition")
    assert client.post(f"/recipes/{chicken.pk}/edit/", form | {"nutrition": "很健康"}).status_code == 200
    assert client.post(f"/recipes/{chicken.pk}/edit/", form | {"nutrition": "热量300千卡"}).status_code == 302
    assert detail(client, chicken)["nutrition"]["kcal"] == 300
