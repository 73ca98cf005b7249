import base64
import gzip
import json

import pytest

from recipes.formats.record import Record
from recipes.formats.schema_org import to_schema_org
from tests.file_fixtures import as_bytes, jpeg, zipped

CONGEE = {"id": 7, "title": "粥", "ingredients": ["米", "水"], "steps": ["1. 煮"]}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", [CONGEE]),
        ("a.jsonl.gz", gzip.compress(as_bytes([CONGEE]))),
        ("a.jsonl", json.dumps([CONGEE], indent=2)),
        ("a.json", {"recipes": [CONGEE]}),
        ("a.json", json.dumps(CONGEE, ensure_ascii=False).encode("utf-16")),
        ("a", [CONGEE]),
        ("a.json", {"ID": "7", "菜名": "粥", "Ingredients": "米、水", "directions": [{"text": "1. 煮"}]}),
    ],
)
def test_spellings_of_the_plain_record(read, name, content):
    assert read(name, content).records == [Record("7", "粥", ["米", "水"], ["1. 煮"])]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"title": "粥"', "This is not valid JSON"),
        ("[1]", "A recipe must be a JSON object"),
        ('{"title": " "}', "The recipe has no title."),
        ('{"title": ["粥"]}', "“title” must be text."),
        ('{"title": "粥", "steps": 3}', "“steps” must be a list of texts."),
        ('{"title": "粥", "difficulty": 9}', "“difficulty” must lie between 1 and 5."),
        ('{"title": "' + "粥" * 301 + '"}', "“title” is longer than the limit of 300 characters."),
        (json.dumps({"title": "粥", "steps": ["煮"] * 501}), "“steps” has more than the limit of 500 items."),
        ("[" * 60 + "]" * 60, "The nesting is deeper than the limit of 50."),
        ("[" * 100_000, "The nesting is deeper than the limit of 50."),
    ],
    ids=range(10),
)
def test_a_bad_line_is_named_and_the_rest_load(read, line, cause):
    result = read("a.jsonl", f'{{"title": "饭"}}\n\n{line}\n{{"title": "面"}}\n')
    assert [record.title for record in result.records] == ["饭", "面"]
    assert [text[: 11 + len(cause)] for text in result.refusals] == [f"a.jsonl:3: {cause}"]


def test_what_no_database_stores_and_no_page_should_link_to_is_dropped(read):
    [record] = read("a.jsonl", r'{"title": "a\u0000b\ud800\nc", "url": "javascript:alert(1)"}').records
    assert (record.title, record.url) == ("ab c", "")


def test_damaged_utf8_is_refused_rather_than_read_as_another_encoding(read):
    assert "damaged" in read("a.jsonl", as_bytes([CONGEE] * 5) + b'{"title": "\xff"}').refusals[0]


def test_a_file_of_nothing_but_refusals_is_given_up(read):
    assert "limit of 1000 refusals in a row" in read("a.jsonl", "x\n" * 5000).refusals[-1]


@pytest.mark.parametrize("content", ["", "\n\n", "[]"])
def test_a_file_without_recipes_is_refused(read, content):
    assert read("a.jsonl", content).refusals == ["a.jsonl: No recipe was found in it."]


def test_mealie(read):
    recipe = {
        "id": "u-1",
        "slug": "congee",
        "name": "粥",
        "recipeServings": 2.0,
        "prepTime": "10 minutes",
        "performTime": "1 hour",
        "orgURL": "https://food.test/congee",
        "recipeCategory": [{"name": "早餐"}],
        "tags": [{"name": "清淡"}],
        "notes": [{"title": "火候", "text": "小火"}],
        "recipeIngredient": [
            {"title": "粥底", "quantity": 0.5, "unit": {"name": "杯"}, "food": {"name": "大米"}, "note": "泡过"},
            {"quantity": 1.0, "unit": None, "food": None, "note": "水 1升", "disableAmount": True},
        ],
        "recipeInstructions": [{"title": "熬", "text": '煮开<img src="/api/media/recipes/u-1/assets/a.jpg" />'}],
    }
    files = {"recipes/congee/congee.json": recipe, "recipes/congee/images/original.webp": jpeg()}
    [found] = read("mealie.zip", zipped(files)).found
    assert found.source == "Mealie"
    assert found.record == Record(
        "u-1", "粥", ["粥底:", "大米 0.5杯（泡过）", "水 1升"], ["【熬】煮开"], notes="火候：小火",
        category="早餐", tags=["清淡"], minutes=70, servings=2, url="https://food.test/congee",
        photo="images/original.webp", step_photos=[["assets/a.jpg"]],
    )  # fmt: skip


def test_tandoor(read):
    ingredients = [
        {"is_header": True, "note": "Batter", "food": None},
        {"food": {"name": "flour"}, "unit": {"name": "g"}, "amount": 200.0, "note": "sifted"},
        {"food": {"name": "salt"}, "unit": {"name": "g"}, "amount": 1.0, "no_amount": True},
    ]
    steps = [{"name": "Mix", "instruction": "Whisk {{ ingredients[1] }}.", "ingredients": ingredients}]
    recipe = {"name": "Crêpes", "steps": steps, "working_time": 10, "waiting_time": 30, "servings": 4}
    export = zipped({"1.zip": zipped({"recipe.json": recipe, "image.png": jpeg()})})
    assert read("export.zip", export).records == [
        Record(
            "", "Crêpes", ["Batter:", "200 g flour, sifted", "salt"], ["Mix: Whisk 200 g flour."],
            minutes=40, servings=4, photo="image.png",
        )
    ]  # fmt: skip


def test_paprika(read):
    photo = base64.b64encode(jpeg()).decode()
    recipe = {
        "uid": "P1", "name": "Toast", "ingredients": "bread\n\n1 egg, beaten", "directions": "1. Dip.\n\n2. Fry.",
        "cook_time": "5 mins", "difficulty": "Easy", "categories": ["Quick"], "photo_data": photo, "source": None,
    }  # fmt: skip
    export = zipped({"Toast.paprikarecipe": gzip.compress(as_bytes(recipe)), "__MACOSX/._Toast.paprikarecipe": b"\0"})
    result = read("My.paprikarecipes", export)
    assert result.refusals == []
    assert result.records == [
        Record(
            "P1", "Toast", ["bread", "1 egg, beaten"], ["Dip.", "Fry."],
            tags=["Quick"], minutes=5, difficulty=2, photo=f"data:;base64,{photo}",
        )
    ]  # fmt: skip


@pytest.mark.parametrize(
    "fields",
    [
        {"ingredients": [{"id": 7, "amount": 2, "unit": "克", "name": "盐"}], "steps": [{"step": 1, "desc": "撒"}]},
        {"ingredients": {"调料": ["盐 2克"]}, "steps": [{"step": "撒"}]},
        {"ingredients": [{"盐": "2克"}], "steps": ["撒"], "items": [{"name": "碗"}]},
    ],
)
def test_items_written_as_objects(read, fields):
    [record] = read("a.json", {"title": "菜", **fields}).records
    assert (record.title, record.ingredients, record.steps) == ("菜", ["盐 2克"], ["撒"])


MEALIE = {"slug": "congee", "name": "粥", "recipeIngredient": []}


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"totalTimeSeconds": 5400, "recipeYieldQuantity": 4, "recipeYield": "servings"}, (90, 4, "")),
        ({"prepTimeSeconds": 600, "performTime": "1 hour", "recipeServings": 0, "recipeYieldQuantity": 2}, (70, 2, "")),
        ({"recipeYieldQuantity": 24.0, "recipeYield": "cookies"}, (None, None, "24 cookies")),
    ],
)
def test_current_mealies_times_and_yields(read, fields, expected):
    [record] = read("a.json", MEALIE | fields).records
    assert (record.minutes, record.servings, record.notes) == expected


def test_mealies_admin_backup(read):
    key = "00000000-0000-0000-0000-0000000000ab"
    of_recipe = {"recipe_id": key.replace("-", "")}
    tables = {
        "alembic_version": [{"version_num": "1"}],
        "recipes": [{"id": of_recipe["recipe_id"], "name": "粥", "total_time_seconds": 1800}],
        "recipes_ingredients": [
            of_recipe | {"position": 1, "quantity": 1, "note": "水 1升"},
            of_recipe | {"position": 0, "quantity": 0.333, "food_id": "f", "unit_id": "u"},
            {"recipe_id": "another", "position": 0, "note": "盐"},
        ],
        "ingredient_foods": [{"id": "f", "name": "米"}],
        "ingredient_units": [{"id": "u", "name": "杯"}],
        "recipe_instructions": [of_recipe | {"position": 0, "text": "**小火**煮"}],
        "tags": [{"id": "t", "name": "清淡"}],
        "recipes_to_tags": [of_recipe | {"tag_id": "t"}],
    }
    photo = f"data/recipes/{key}/images/original.webp"
    files = {"database.json": tables, photo: jpeg(), "data/templates/a.md": "# {{ name }}\n## Ingredients\n- {{ x }}"}
    result = read("backup.zip", zipped(files))
    assert result.records == [
        Record(key, "粥", ["米 ⅓杯", "水 1升"], ["小火煮"], tags=["清淡"], minutes=30, photo=photo)
    ]
    assert (result.found[0].source, result.refusals, result.remarks) == ("Mealie", [], [])


def test_tandoors_steps_are_markdown_with_templates_and_its_yield_may_be_pieces(read):
    text = (
        "## Dough\n1. Melt **{{ ingredients[0].food }}**.{# gently #}\n"
        "2. Keep {{ scale(ingredients[0].numeric_amount / 4) }} g of it.\n\nSee [the film](https://food.test/)."
    )
    steps = [{"instruction": text, "ingredients": [{"food": {"name": "butter"}, "amount": 100.0}]}]
    [record] = read("a.json", {"name": "Cookies", "steps": steps, "servings": 24, "servings_text": "cookies"}).records
    assert record.steps == ["Dough: Melt butter.", "Keep 25 g of it.", "See the film."]
    assert (record.servings, record.notes) == (None, "24 cookies")


@pytest.mark.parametrize(
    "document",
    [
        {"title": "粥", "nutrition": {"calories": 80, "protein": 7}},
        {"@type": "Recipe", "name": "粥", "nutrition": {"calories": "80 kcal", "proteinContent": "7 g"}},
        MEALIE | {"nutrition": {"calories": "80", "proteinContent": "7", "fatContent": None}},
        {"name": "粥", "working_time": 0, "waiting_time": 0, "nutrition": {"calories": 80.0, "proteins": 7.0}},
        {"uid": "P", "name": "粥", "directions": "", "nutritional_info": "Calories: 80\nProtein: 7g"},
        {
            "alembic_version": [],
            "recipes": [{"id": "a", "name": "粥"}],
            "recipe_nutrition": [{"id": 2, "recipe_id": "a", "calories": "80", "protein_content": "7"}],
        },
        to_schema_org(Record(title="粥", nutrition="热量80千卡，蛋白质7克"), str),
    ],
)
def test_published_nutrition_is_imported(read, document):
    assert read("a.json", document).records[0].nutrition == "80 kcal, protein 7 g"


def test_nutrition_in_an_unknown_shape_does_not_refuse_the_recipe(read):
    result = read("a.json", {"title": "粥", "nutrition": [80, 0, 7]})
    assert (result.records, len(result.remarks)) == ([Record(title="粥")], 1)
