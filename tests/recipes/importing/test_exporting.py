import csv
import io
import json
import zipfile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import ExifTags, Image

from common.messages import BadInputError
from recipes.formats.record import Record, tidy_text
from recipes.importing.exporting import export_recipes, records_of
from recipes.importing.run import Options, import_recipes
from recipes.models import Origin, Recipe
from recipes.photos import photo_path, store_photo
from tests.file_fixtures import jpeg, zipped

pytestmark = pytest.mark.django_db

AWKWARD = [
    "=",
    "'",
    '"',
    "-",
    "@",
    "+",
    ",",
    ";",
    "、",
    " / ",
    "\n",
    "\t",
    " ",
    "[",
    "]",
    "1.",
    "<p>",
    "&amp;",
    "\\",
    "葱",
    "é",
    "🍅",
    "\u2028",
]
TEXTS = st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=6).map("".join)
LISTS = st.lists(TEXTS, max_size=3)
RECORDS = st.builds(
    Record,
    id=TEXTS | st.just(""),
    title=TEXTS.filter(tidy_text),
    ingredients=LISTS,
    steps=LISTS,
    tags=LISTS,
    description=TEXTS,
    notes=TEXTS,
    cuisine=TEXTS,
    source=TEXTS,
    minutes=st.none() | st.integers(1, 5000),
    servings=st.none() | st.integers(1, 20),
    difficulty=st.none() | st.integers(1, 5),
)
FORMATS = pytest.mark.parametrize("name", ["out.jsonl", "out.csv", "out.zip"])


def test_an_export_makes_no_query_for_each_recipe(make_recipe, django_assert_num_queries):
    for title in ("粥", "饭", "面"):
        make_recipe(title)
    catalogue()
    with django_assert_num_queries(2):
        assert len(catalogue()) == 3


def catalogue():
    return list(records_of(Recipe.objects.all()))


def empty_the_site():
    Recipe.objects.all().delete()
    Origin.objects.all().delete()


@FORMATS
@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(records=st.lists(RECORDS, min_size=1, max_size=5))
def test_export_import_and_export_again_gives_the_same_recipes(write, name, records):
    empty_the_site()
    import_recipes([write("in.jsonl", [record.as_dict() for record in records])])
    first, path = catalogue(), write(name, "")
    export_recipes(first, path)
    assert import_recipes([path]).counts["unchanged"] == len(first) > 0
    empty_the_site()
    import_recipes([path])
    assert catalogue() == first


@pytest.mark.parametrize("name", ["out.jsonl.gz", "out.csv", "out.zip"])
def test_photos_and_recipes_written_on_the_site_reach_another_site(make_recipe, tmp_path, name):
    cover, of_step = store_photo(jpeg()), store_photo(jpeg("blue"))
    make_recipe(
        "粥/../饭",
        ["米"],
        ["淘", "煮"],
        photo=cover,
        step_photos=[[], [of_step, cover]],
        flavour="清淡",
        technique="煮",
        category="主食",
    )
    first = catalogue()
    export_recipes(first, tmp_path / name)
    assert import_recipes([tmp_path / name]).counts["unchanged"] == 1
    empty_the_site()
    photo_path(cover).unlink()
    photo_path(of_step).unlink()
    import_recipes([tmp_path / name])
    assert catalogue() == first


def located_photo(kind):
    exif = Image.Exif()
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitude: (31.0, 14.0, 0.0), ExifTags.GPS.GPSAreaInformation: b"HOME"}
    Image.new("RGB", (16, 16), "red").save(stream := io.BytesIO(), kind, exif=exif.tobytes())
    assert b"HOME" in stream.getvalue()
    return stream.getvalue()


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF"])
@pytest.mark.parametrize("name", ["out.zip", "out.jsonl"])
def test_no_export_holds_a_photos_position(make_recipe, tmp_path, kind, name):
    store_photo(jpeg())  # The first photo teaches Pillow HEIF.
    photo, path = store_photo(located_photo(kind)), tmp_path / "export" / name
    make_recipe("粥", ["米"], ["煮"], photo=photo, step_photos=[[photo]])
    path.parent.mkdir()
    export_recipes(catalogue(), path)
    if path.suffix == ".zip":
        zipfile.ZipFile(path).extractall(path.parent)
    [copy] = path.parent.glob("*/*.jpg")
    assert (b"HOME" in copy.read_bytes(), dict(Image.open(copy).getexif())) == (False, {})
    import_recipes([path], Options(overwrite=True))
    assert Recipe.objects.get().photo == photo


def test_the_zip_has_all_that_tandoors_nextcloud_importer_reads(make_recipe, tmp_path):
    Image.new("RGBA", (8, 8)).save(png := io.BytesIO(), "PNG")
    make_recipe("St. Louis ribs", ["调汁：", "醋 1勺"], ["拌"], photo=store_photo(png.getvalue()), minutes=20)
    export_recipes(catalogue(), tmp_path / "a.zip")
    archive = zipfile.ZipFile(tmp_path / "a.zip")
    node = json.loads(archive.read("000001 St. Louis ribs/recipe.json"))
    assert Image.open(archive.open("000001 St. Louis ribs/full.jpg")).format == "JPEG"
    assert (node["description"], node["url"], node["recipeYield"], node["cookTime"]) == ("", "", 1, "PT0H20M")
    assert node["recipeIngredient"] == ["## 调汁", "醋 1勺"]
    assert node["recipeInstructions"] == [{"@type": "HowToStep", "text": "拌", "name": ""}]
    assert import_recipes([tmp_path / "a.zip"]).counts["unchanged"] == 1


def test_a_folder_as_release_0_1_0_wrote_it_gives_its_plain_record(read):
    plain = {"id": "1", "title": "粥", "ingredients": ["米"], "steps": ["1. 煮"], "difficulty": 2}
    node = {"@context": "https://schema.org", "@type": "Recipe", "name": "粥", "recipeIngredient": ["米"]}
    node |= {"recipeInstructions": [{"@type": "HowToStep", "text": "1. 煮"}], "zhiwei": plain}
    assert read("a.zip", zipped({"000001 粥/recipe.json": node})).records == [Record(**plain)]


def test_json_lines_always_have_the_first_four_fields(tmp_path):
    export_recipes([Record("1", "粥")], tmp_path / "a.jsonl")
    assert (tmp_path / "a.jsonl").read_text() == '{"id": "1", "title": "粥", "ingredients": [], "steps": []}\n'


def test_csv_opens_rightly_in_excel(tmp_path):
    export_recipes([Record("1", "=1+1", ["米", "水"], notes="@cmd")], path := tmp_path / "a.csv")
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    [row] = csv.DictReader(path.read_text("utf-8-sig").splitlines(keepends=True))
    assert (row["title"], row["ingredients"], row["notes"]) == ("'=1+1", "米\n水", "'@cmd")


def test_a_folder_that_another_program_changed_is_read_as_changed(read, tmp_path):
    export_recipes([Record("1", "粥", ["米"], notes="小火")], tmp_path / "a.zip")
    node = json.loads(zipfile.ZipFile(tmp_path / "a.zip").read("000001 粥/recipe.json"))
    changed = zipped({"粥/recipe.json": node | {"recipeIngredient": ["小米"]}})
    assert read("a.zip", changed).records == [Record("1", "粥", ["小米"], notes="小火")]


@pytest.mark.parametrize(("name", "cause"), [("a.pdf", "must end in one of"), ("missing/a.csv", "cannot be written")])
def test_a_file_that_cannot_be_written(tmp_path, name, cause):
    with pytest.raises(BadInputError, match=cause):
        export_recipes([], tmp_path / name)
    assert list(tmp_path.iterdir()) == []
