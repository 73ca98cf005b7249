import json
import re
from io import BytesIO

import pytest
from PIL import Image

from recipes.photos import store_photo


@pytest.fixture
def lettuce(make_recipe):
    ingredients, steps = ["生菜 400克", "蚝油 15克"], ["生菜焯水。", "淋上蚝油，撒白芝麻。"]
    return make_recipe("蚝油生菜", ingredients, steps, minutes=90, technique="拌", flavour="咸鲜", inferred=["flavour"])


def json_ld(response):
    return json.loads(re.search(r'<script type="application/ld\+json">(.*?)</script>', response.text)[1])


def test_the_page_is_chinese_unless_english_is_asked_for(client, lettuce):
    url = lettuce.get_absolute_url()
    assert "1 小时 30 分钟" in client.get(url).text
    assert "1 h 30 min" in client.get(url, headers={"Accept-Language": "en-GB"}).text
    assert "Savoury" in client.get(f"/language/en/?next={url}", follow=True).text


def test_only_an_inferred_label_is_marked_so(client, lettuce):
    page = client.get(lettuce.get_absolute_url()).text
    chips = {name: bool(mark) for mark, name in re.findall(r'class="chip( inferred)?" href="[^"]*">(\w+)', page)}
    assert (chips["拌"], chips["咸鲜"], chips["素菜"]) == (False, True, True)


def test_the_page_carries_schema_org(client, lettuce):
    node = json_ld(client.get(lettuce.get_absolute_url()))
    assert (node["@type"], node["name"], node["totalTime"]) == ("Recipe", "蚝油生菜", "PT1H30M")
    assert node["recipeIngredient"] == ["生菜 400克", "蚝油 15克"]


def test_markup_in_a_recipe_stays_text(client, make_recipe):
    markup = "</script><img src=x>"
    recipe = make_recipe(markup, [markup], [markup], description=markup, tags=[markup], url="javascript:alert(1)")
    response = client.get(recipe.get_absolute_url())
    assert "<img src=x" not in response.text
    assert 'href="javascript' not in response.text
    assert json_ld(response)["name"] == markup


@pytest.mark.parametrize(
    ("query", "word"), [("diet=vegan", "蚝油"), ("avoid=sesame", "白芝麻"), ("avoid=生菜", "生菜"), ("avoid=egg", None)]
)
def test_a_warning_names_the_ingredient(client, lettuce, query, word):
    warnings = client.get(f"{lettuce.get_absolute_url()}?{query}").context["dish"].conflicts
    assert f"“{word}”" in warnings[0] if word else not warnings


def test_an_unknown_diet_is_refused_by_name(client, lettuce):
    response = client.get(f"{lettuce.get_absolute_url()}?diet=paleo")
    assert response.status_code == 400
    assert "paleo" in response.text


def test_a_photo_is_served_resized(client, make_recipe):
    Image.new("RGB", (3000, 2000), "red").save(original := BytesIO(), "JPEG")
    recipe = make_recipe("红烧肉", photo=store_photo(original.getvalue()))
    response = client.get(client.get(recipe.get_absolute_url()).context["photo"])
    assert Image.open(BytesIO(response.getvalue())).size == (1400, 933)
    assert "immutable" in response["Cache-Control"]


@pytest.mark.parametrize(
    "path", ["card/..%2Fsecret-key.webp", f"huge/{'0' * 32}.jpg.webp", f"card/{'0' * 32}.jpg.webp"]
)
def test_nothing_but_a_stored_photo_is_served(client, db, path):
    assert client.get(f"/photos/{path}").status_code == 404


def test_a_title_on_a_plate_cannot_break_within_a_food(client, make_recipe):
    page = client.get(f"/recipes/{make_recipe('番茄土豆汤<b>').pk}/").text
    assert 'data-title="番-茄土-豆汤&lt;b&gt;"' in page.replace("\N{WORD JOINER}", "-")
