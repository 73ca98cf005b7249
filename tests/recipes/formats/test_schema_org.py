import json

import pytest

from recipes.formats.record import Record
from recipes.formats.schema_org import to_schema_org
from tests.file_fixtures import jpeg, zipped

TOAST = {"@type": "Recipe", "name": "Toast", "recipeIngredient": ["bread"]}


def page(*documents):
    scripts = "".join(f'<script type="application/ld+json">{document}</script>' for document in documents)
    return f"<!doctype html><html><head>{scripts}</head><body></body></html>"


def test_a_graph_with_sections_references_and_entities(read):
    recipe = {
        "@type": ["Recipe", "NewsArticle"],
        "name": "Mac &amp; cheese",
        "url": "https://food.test/mac/",
        "author": {"@id": "#cook"},
        "image": [{"@type": "ImageObject", "url": "/mac.jpg"}],
        "recipeYield": ["1 dish", "4 servings"],
        "prepTime": "PT15M",
        "cookTime": "PT1H",
        "keywords": "pasta, baked",
        "recipeIngredient": ["macaroni", {"@type": "PropertyValue", "value": "3/4", "name": "milk", "unitCode": "G21"}],
        "recipeInstructions": [
            {"@type": "HowToSection", "name": "Sauce", "itemListElement": [{"text": "<p>Melt.</p>"}, "Stir."]},
            {"@type": "HowToStep", "text": "Bake <script>x</script>", "image": "bake.jpg"},
        ],
    }
    graph = {"@graph": [{"@type": "Person", "@id": "#cook", "name": "The cook"}, recipe]}
    assert read("a.jsonld", graph).records == [
        Record(
            "", "Mac & cheese", ["macaroni", "3/4 cup milk"], ["Sauce: Melt.", "Stir.", "Bake <script>x</script>"],
            tags=["pasta", "baked"], minutes=75, servings=4, url="https://food.test/mac/", author="The cook",
            photo="https://food.test/mac.jpg", step_photos=[[], [], ["bake.jpg"]],
        )
    ]  # fmt: skip


@pytest.mark.parametrize(
    "instructions",
    [
        "Dip.\nFry.",
        "1. Dip. 2. Fry.",
        "<ol><li>Dip.</li><li>Fry.</li></ol>",
        ["Dip.", "Fry."],
        {"@type": "ItemList", "itemListElement": [{"@type": "ListItem", "item": {"text": "Dip."}}, {"name": "Fry."}]},
    ],
)
def test_steps_as_text_or_lists(read, instructions):
    assert read("a.json", TOAST | {"recipeInstructions": instructions}).records[0].steps == ["Dip.", "Fry."]


def test_a_saved_page_with_a_broken_block_beside_its_recipe(read):
    assert read("a.html", page("{broken", json.dumps([TOAST]))).records == [Record("", "Toast", ["bread"])]


def test_a_page_with_microdata(read):
    html = """<div itemscope itemtype="https://schema.org/Recipe"><h1 itemprop="name">蛋羹</h1>
    <p itemprop="recipeIngredient">鸡蛋 2个</p><p itemprop="recipeInstructions">蒸十分钟</p></div>"""
    assert read("a.html", html).records == [Record("", "蛋羹", ["鸡蛋 2个"], ["蒸十分钟"])]


def test_a_page_without_a_recipe(read):
    assert "no recipe that can be read" in read("a.html", page('{"@type": "Person"}')).refusals[0]


def test_a_link_gives_its_host_as_the_source(read, web):
    web.pages = {"/old": "/toast", "/toast": page(json.dumps(TOAST | {"image": "toast.jpg"}))}
    [found] = read("http://food.test/old").found
    assert (found.source, found.record.url) == ("food.test", "http://food.test/toast")
    assert found.record.photo == "http://food.test/toast.jpg"


def test_nextcloud_prefers_the_photo_in_the_folder(read):
    files = {"Toast/recipe.json": TOAST | {"image": "https://food.test/a.jpg"}, "Toast/full.jpg": jpeg()}
    assert read("cookbook.zip", zipped(files)).records[0].photo == "full.jpg"


def test_writing():
    record = Record("1", "粥", ["米"], ["煮", "焖"], minutes=90, servings=2, photo="a.jpg", step_photos=[[], ["b.jpg"]])
    assert to_schema_org(record, lambda name: f"/photos/{name}") == {
        "@context": "https://schema.org",
        "@type": "Recipe",
        "name": "粥",
        "image": "/photos/a.jpg",
        "recipeIngredient": ["米"],
        "recipeInstructions": [
            {"@type": "HowToStep", "text": "煮"},
            {"@type": "HowToStep", "text": "焖", "image": ["/photos/b.jpg"]},
        ],
        "totalTime": "PT1H30M",
        "recipeYield": "2",
    }


def test_a_line_break_inside_a_numbered_step_does_not_merge_those_after_it(read):
    [record] = read("a.json", TOAST | {"recipeInstructions": "1.切片 2.抹油\n两面都抹 3.烤2.5分钟 4.装盘"}).records
    assert record.steps == ["切片", "抹油\n两面都抹", "烤2.5分钟", "装盘"]


def test_nextclouds_headings(read):
    node = TOAST | {"recipeIngredient": ["面", "## 调汁", "醋"], "recipeInstructions": ["煮", "## 调汁", "拌"]}
    [record] = read("recipe.json", node).records
    assert (record.ingredients, record.steps) == (["面", "调汁:", "醋"], ["煮", "【调汁】拌"])


@pytest.mark.parametrize(
    ("fields", "minutes"),
    [
        ({"totalTime": "PT99999999M", "recipeYield": "5000"}, None),
        ({"totalTime": "P9999D", "cookTime": "PT5M", "recipeYield": ["24", "24 cookies"]}, 5),
    ],
)
def test_an_absurd_time_or_a_count_of_pieces_is_left_out(read, fields, minutes):
    assert read("a.json", TOAST | fields).records == [Record("", "Toast", ["bread"], minutes=minutes)]


@pytest.mark.parametrize("listed", [["大米"], []])
def test_a_sites_own_scraper_beats_its_json_ld(read, listed):
    node = {
        "@type": "Recipe",
        "name": "粥",
        "image": "https://img.test/a.jpg?imageView2/1/w/280/h/216",
        "keywords": ["粥的家常做法", "粥怎么做", "早餐"],
        "recipeIngredient": listed,
        "recipeInstructions": "淘米,煮开",
    }
    body = """<link rel="canonical" href="https://www.xiachufang.com/recipe/1/"><h1 class="page-title">虾皮粥</h1>
    <div class="ings"><table><tr><td class="name">大米</td></tr><tr><td class="name">虾皮</td></tr></table></div>
    <div class="steps"><ol><li><p class="text">淘米</p></li><li><p class="text">煮开</p></li></ol></div>"""
    [record] = read("a.html", page(json.dumps(node)).replace("<body>", f"<body>{body}")).records
    assert (record.title, record.ingredients, record.steps) == ("虾皮粥", ["大米", "虾皮"], ["淘米", "煮开"])
    assert (record.tags, record.photo) == (["早餐"], "https://img.test/a.jpg?imageView2/2/w/1400/q/85")


def test_microdata_completes_a_thin_json_ld(read):
    body = """<div itemscope itemtype="https://schema.org/Recipe"><h1 itemprop="name">Toast</h1>
    <p itemprop="recipeIngredient">bread</p><p itemprop="recipeIngredient">peanut butter</p></div>"""
    [record] = read("a.html", page(json.dumps(TOAST)).replace("<body>", f"<body>{body}")).records
    assert record.ingredients == ["bread", "peanut butter"]


def test_a_list_of_one_text_is_split(read):
    assert read("a.json", TOAST | {"recipeIngredient": ["面包<br>花生酱"]}).records[0].ingredients == ["面包", "花生酱"]


@pytest.mark.parametrize(("header", "meta"), [("; charset=koi8-r", ""), ("", '<meta charset="koi8-r">')])
def test_a_pages_declared_charset_is_believed(read, web, header, meta):
    html = page(json.dumps(TOAST | {"name": "Борщ"}, ensure_ascii=False)).replace("<head>", f"<head>{meta}")

    def answer(request):
        request.send_response(200)
        request.send_header("Content-Type", f"text/html{header}")
        request.end_headers()
        request.wfile.write(html.encode("koi8-r"))

    web.pages["/"] = answer
    assert read("http://food.test/").records[0].title == "Борщ"


def test_a_redirect_to_a_raw_utf8_address_is_encoded_once(read, web):
    web.pages = {"/old": "/粥?a=%20".encode().decode("latin-1"), "/%E7%B2%A5?a=%20": page(json.dumps(TOAST))}
    assert read("http://food.test/old").records[0].url == "http://food.test/%E7%B2%A5?a=%20"
