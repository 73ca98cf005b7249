import pytest

from recipes.importing import batch, run
from recipes.importing.exporting import records_of
from recipes.importing.run import Options, import_recipes
from recipes.models import Recipe
from recipes.photos import photo_path
from recipes.revisions import revisions
from tests.file_fixtures import PUBLIC, jpeg, zipped

pytestmark = pytest.mark.django_db

TOFU = {"title": "麻婆豆腐", "ingredients": ["豆腐", "花椒", "辣椒"], "steps": ["烧五分钟"]}
FISH = {"title": "清蒸鲈鱼", "ingredients": ["鲈鱼", "姜"], "steps": ["蒸八分钟"]}
BETTER_TOFU = TOFU | {"steps": ["烧五分钟", "撒葱花"]}
ONE = {"id": "1"}


@pytest.fixture
def load(write):
    def load(content, name="a.jsonl", **options):
        load.report = import_recipes([write(name, content)], Options(**options))
        return {outcome.value: count for outcome, count in load.report.counts.items() if count}

    return load


def stored(*fields):
    return list(Recipe.objects.order_by("pk").values_list(*fields, flat=len(fields) == 1))


def test_the_source_is_the_records_own_else_the_given_else_the_files_name(load):
    load([TOFU | {"source": "书"}, FISH], source="奶奶")
    load([BETTER_TOFU], "b.jsonl")
    assert stored("source") == ["书", "奶奶", "b.jsonl"]


def test_missing_labels_are_not_stored_but_exported_as_inferred(load):
    load([FISH | {"flavour": "咸鲜"}])
    assert stored("flavour", "technique", "category", "inferred") == [("咸鲜", "", "", [])]
    record = next(records_of(Recipe.objects.all()))
    assert (record.flavour, record.technique, record.category) == ("咸鲜", "蒸", "水产")
    assert record.inferred == ["technique", "category"]
    assert load([record.as_dict()]) == {"unchanged": 1}


@pytest.mark.parametrize("first_id", [ONE, {}])
@pytest.mark.parametrize("second_id", [ONE, {}])
@pytest.mark.parametrize("second_name", ["a.jsonl", "copy.jsonl"])
def test_importing_twice_adds_and_writes_nothing(load, first_id, second_id, second_name):
    load([TOFU | first_id])
    before = revisions()
    assert load([TOFU | second_id], second_name) == {"unchanged": 1}
    assert revisions() == before


def test_repeats_within_a_file_load_once_but_namesakes_and_other_ids_all_load(load):
    assert load([TOFU, TOFU, BETTER_TOFU, FISH | ONE, FISH | {"id": "2"}]) == {"added": 4, "unchanged": 1}


def test_an_id_that_a_file_uses_twice_is_refused(load):
    assert load([TOFU | ONE, FISH | ONE]) == {"added": 1, "refused": 1}
    assert "already used at a.jsonl:1" in str(load.report.problems[0].message)


@pytest.mark.parametrize("given_id", [ONE, {}])
def test_a_corrected_record_updates_its_recipe(load, given_id):
    load([TOFU | given_id])
    before = stored("pk", "key")
    assert load([BETTER_TOFU | given_id]) == {"updated": 1}
    assert (stored("pk", "key"), stored("steps")) == (before, [BETTER_TOFU["steps"]])
    assert load([BETTER_TOFU | given_id]) == {"unchanged": 1}


def test_a_guessed_label_that_is_changed_in_an_export_becomes_a_stated_one(load):
    load([FISH | ONE])
    changed = next(records_of(Recipe.objects.all())).as_dict() | {"category": "宴客菜"}
    assert (load([changed]), load([changed])) == ({"updated": 1}, {"unchanged": 1})
    [(category, inferred)] = stored("category", "inferred")
    assert (category, "category" in inferred, "technique" in inferred) == ("宴客菜", False, True)


def test_a_new_namesake_does_not_replace_a_recipe_that_comes_later_in_the_file(load, monkeypatch):
    monkeypatch.setattr(run, "BATCH", 1)
    load([TOFU])
    assert load([BETTER_TOFU, TOFU]) == {"added": 1, "unchanged": 1}


def test_another_recipe_of_the_same_title_is_added(load):
    load([TOFU])
    assert load([FISH | {"title": TOFU["title"]}]) == {"added": 1}


@pytest.mark.parametrize("second_name", ["b.jsonl", "a.jsonl"])
def test_two_sources_that_number_from_one_keep_their_recipes(load, second_name):
    load([TOFU | ONE])
    assert load([FISH | ONE], second_name) == {"added": 1}
    assert load([FISH | ONE], second_name) == {"unchanged": 1}
    assert load([BETTER_TOFU | ONE]) == {"updated": 1}
    (first_key, first), (second_key, second) = stored("key", "title")
    assert (first_key, first, second_key[:2], second) == ("1", "麻婆豆腐", "1-", "清蒸鲈鱼")


CABBAGE = {"id": "1", "title": "清炒白菜", "ingredients": ["白菜", "蒜", "油", "盐 适量"], "steps": ["大火炒熟"]}
SPINACH = CABBAGE | {"title": "清炒菠菜", "ingredients": ["菠菜", "蒜", "油", "盐 适量"]}


def test_another_dish_from_a_file_of_the_same_name_overwrites_nothing_however_many_lines_it_shares(load):
    load([CABBAGE])
    assert load([SPINACH]) == {"added": 1}
    assert load([SPINACH | {"notes": "先焯水"}]) == {"updated": 1}
    assert stored("title", "notes") == [("清炒白菜", ""), ("清炒菠菜", "先焯水")]


def test_two_cooks_versions_of_a_dish_from_files_of_the_same_name_are_both_kept(load):
    mums = {
        "id": "1",
        "title": "红烧肉",
        "ingredients": ["五花肉 500克", "冰糖 30克"],
        "steps": ["炒糖色", "小火炖一小时"],
    }
    aunts = mums | {"ingredients": ["带皮五花肉 两斤", "腐乳 2块", "啤酒 1罐"], "steps": ["煸出油", "倒啤酒焖烂"]}
    corrected = mums | {"ingredients": ["五花肉 600克", "冰糖 35克"], "steps": ["先炒糖色", "小火炖一个小时"]}
    assert [load([each]) for each in (mums, aunts, corrected)] == [{"added": 1}, {"added": 1}, {"updated": 1}]
    assert load([aunts]) == {"unchanged": 1}
    assert stored("title", "steps") == [("红烧肉", corrected["steps"]), ("红烧肉", aunts["steps"])]


def test_another_dish_is_not_kept_out_by_a_deleted_one_with_its_id(load):
    load([CABBAGE])
    Recipe.objects.all().delete()
    assert load([SPINACH]) == {"added": 1}


@pytest.mark.parametrize(
    "change", [{"title": "蒜蓉大白菜"}, {"title": "妈妈的清炒白菜", "ingredients": ["白菜", "蒜"]}]
)
def test_a_renamed_record_updates_its_recipe(load, change):
    load([CABBAGE])
    assert load([CABBAGE | change]) == {"updated": 1}


def test_a_deleted_recipe_stays_deleted_when_its_file_reads_differently(load):
    load([TOFU])
    Recipe.objects.all().delete()
    assert load([BETTER_TOFU]) == {"kept": 1}


def test_repeats_and_recipes_without_ingredients_are_named(load):
    load([TOFU, {"title": "粥"}, TOFU, {"title": "饭"}])
    assert [f"{problem.place}: {problem.message}" for problem in load.report.problems] == [
        "a.jsonl:3: “麻婆豆腐” repeats a.jsonl:1, and is loaded only once.",
        "a.jsonl:2: No ingredients were found for “粥”. Recipes without any: 2.",
    ]


def test_rows_that_swap_their_numbers_stay_the_dishes_that_members_rated(load):
    load([TOFU | ONE, FISH | {"id": "2"}])
    assert load([FISH | ONE, TOFU | {"id": "2"}]) == {"unchanged": 2}


def test_two_files_of_one_import_that_number_from_one(write):
    import_recipes(
        [write("a.jsonl", [TOFU | ONE]), write("b.jsonl", [FISH | ONE]), write("a.jsonl", [ONE | {"title": "粥"}])]
    )
    assert stored("title") == ["麻婆豆腐", "清蒸鲈鱼", "粥"]


@pytest.mark.parametrize("given_id", [ONE, {}])
@pytest.mark.parametrize("again", [TOFU, BETTER_TOFU])
def test_an_editors_change_stands_until_it_is_overwritten(load, given_id, again):
    load([TOFU | given_id])
    recipe = Recipe.objects.get()
    recipe.title, recipe.source = "陈麻婆豆腐", "成都"
    recipe.save()
    assert load([again | given_id]) == {"kept": 1}
    assert "was edited on this site" in str(load.report.problems[0].message)
    assert stored("title") == ["陈麻婆豆腐"]
    assert load([again | given_id], overwrite=True) == {"updated": 1}
    assert stored("title") == ["麻婆豆腐"]


@pytest.mark.parametrize("given_id", [ONE, {}])
def test_a_deletion_stands_until_it_is_overwritten(load, given_id):
    load([TOFU | given_id])
    Recipe.objects.all().delete()
    assert load([TOFU | given_id], "copy.jsonl") == {"kept": 1}
    assert (load.report.succeeded, stored("title")) == (True, [])
    assert load([TOFU | given_id], overwrite=True) == {"added": 1}
    assert load([TOFU | given_id]) == {"unchanged": 1}


def test_an_edit_made_while_the_import_prepares_its_batch_stands(load, monkeypatch):
    load([TOFU | ONE])

    def edit_meanwhile(*args):
        monkeypatch.undo()
        recipe = Recipe.objects.get()
        recipe.title = "陈麻婆豆腐"
        recipe.save()
        return batch.ImportBatch.write(*args)

    monkeypatch.setattr(batch.ImportBatch, "write", edit_meanwhile)
    assert load([BETTER_TOFU | ONE]) == {"kept": 1}
    assert stored("title") == ["陈麻婆豆腐"]


def test_a_dry_run_reports_the_same_and_changes_nothing(load, settings):
    load([TOFU | ONE], source="书")
    content = zipped({"a.jsonl": [BETTER_TOFU | ONE, FISH | {"photo": "a.jpg"}, FISH, {}], "a.jpg": jpeg()})
    before = revisions()
    preview = load(content, "a.zip", source="书", dry_run=True)
    assert (revisions(), list(settings.MEDIA_ROOT.glob("*"))) == (before, [])
    assert preview == load(content, "a.zip", source="书") == {"added": 1, "updated": 1, "unchanged": 1, "refused": 1}


def test_an_import_that_dies_in_a_batch_leaves_whole_batches_and_can_be_run_again(load, monkeypatch):
    monkeypatch.setattr(run, "BATCH", 1)
    insert = batch.ImportBatch._insert

    def die_in_the_second(self, revision):
        insert(self, revision)
        if Recipe.objects.count() == 2:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(batch.ImportBatch, "_insert", die_in_the_second)
        with pytest.raises(KeyboardInterrupt):
            load([TOFU, FISH])
    assert stored("title") == ["麻婆豆腐"]
    assert load([TOFU, FISH]) == {"unchanged": 1, "added": 1}


def test_the_queries_do_not_grow_with_the_records(load, django_assert_max_num_queries):
    load([FISH])
    with django_assert_max_num_queries(16):
        load([TOFU | {"id": number} for number in range(40)])


def test_photos_are_stored_follow_their_file_and_survive_a_file_without_them(load):
    record = TOFU | ONE | {"photo": "images\\a.jpg", "step_photos": [["images/a.jpg"]]}
    load(zipped({"a.jsonl": [record], "images/a.jpg": jpeg()}), "a.zip")
    assert load(zipped({"a.jsonl": [record], "images/a.jpg": jpeg("blue")}), "a.zip") == {"updated": 1}
    assert load([TOFU | ONE]) == {"unchanged": 1}
    [(photo, step_photos)] = stored("photo", "step_photos")
    assert (photo_path(photo).read_bytes(), step_photos) == (jpeg("blue"), [[photo]])


def test_no_photo_path_reaches_outside_its_folder(write):
    outside, path = write("secret.jpg", jpeg()), write("a.jsonl", "")
    (path.parent / "link.jpg").symlink_to(outside)
    ways = [
        str(outside),
        f"../{outside.parent.name}/secret.jpg",
        f"%2E%2E/{outside.parent.name}/secret.jpg",
        "link.jpg",
    ]
    path.write_text("".join(f'{{"title": "{number}", "photo": "{way}"}}\n' for number, way in enumerate(ways)))
    assert sum("is left out" in str(problem.message) for problem in import_recipes([path]).problems) == 4
    assert stored("photo") == [""] * 4


def test_photo_links_are_fetched_once_and_only_from_public_hosts(load, web):
    web.pages["/a.jpg"] = jpeg()
    records = [TOFU | {"photo": "http://food.test/a.jpg"}, FISH | {"photo": "http://127.0.0.1/a.jpg"}]
    assert load(records) == {"added": 2}
    assert load(records) == {"unchanged": 2}
    assert ([bool(photo) for photo in stored("photo")], web.dialled) == ([True, False], [PUBLIC])
    assert "private or loopback" in str(load.report.problems[0].message)


def test_a_photo_that_is_none_or_too_large_is_left_out_and_named(load, monkeypatch):
    monkeypatch.setattr("recipes.images.MOST_PIXELS", 10)
    files = {"a.jsonl": [TOFU | {"photo": "a.jpg"}, FISH | {"photo": "b.jpg"}], "a.jpg": "<svg/>", "b.jpg": jpeg()}
    assert load(zipped(files), "a.zip") == {"added": 2}
    first, second = (str(problem.message) for problem in load.report.problems)
    assert ("not a JPEG" in first, "megapixels" in second) == (True, True)
