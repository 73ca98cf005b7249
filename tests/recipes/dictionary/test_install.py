from dataclasses import replace

import pytest

from food import lexicon
from recipes.dictionary.current import current_lexicon
from recipes.dictionary.install import install, install_shipped
from recipes.models import CustomWord, Food, StopWord
from recipes.revisions import revisions

PORK = lexicon.Food("pork", "猪肉", ("肉丝", "瘦肉"), contains=frozenset({"meat", "pork"}))
BELLY = lexicon.Food("belly", "五花肉", parent="pork")
SAUCE = lexicon.Food("sauce", "蚝油", ("耗油",), role="seasoning")


def release(*foods, **others):
    install(lexicon.Lexicon(foods, **others), "a digest")
    return current_lexicon()


def edit(key, **values):
    Food.objects.filter(key=key).update(**values)


@pytest.fixture
def first_release(db):
    release(PORK, BELLY, SAUCE, words={"焯水": "n"}, stop_words=["的", "适量"])


def test_an_up_to_date_site_costs_one_query(db, django_assert_num_queries):
    with django_assert_num_queries(1):
        install_shipped()


def test_changed_files_are_installed(db, settings, tmp_path):
    folder = tmp_path / "dictionary"
    folder.mkdir()
    for name in ("words.txt", "synonyms.txt", "english.txt"):
        (folder / name).touch()
    (folder / "stop-words.txt").write_text("嗯\n", encoding="utf-8")
    settings.FIXTURES_DIR, before = tmp_path, revisions().dictionary
    install_shipped()
    assert current_lexicon().stop_words == {"嗯"}
    assert revisions().dictionary > before


def test_a_release_corrects_adds_and_drops(first_release):
    corrected = replace(SAUCE, contains=frozenset({"mollusc"}))
    site = release(PORK, corrected, words={"焯水": "v"}, stop_words=["的", "少许"])
    assert site.foods == {"pork": PORK, "sauce": corrected}
    assert (site.words, site.stop_words) == ({"焯水": "v"}, {"的", "少许"})


def test_an_edit_stands_while_the_foods_other_fields_are_corrected(first_release):
    edit("sauce", role="main")
    CustomWord.objects.update(tag="vn")
    site = release(PORK, BELLY, replace(SAUCE, role="staple", contains=frozenset({"mollusc"})), words={"焯水": "v"})
    assert (site.foods["sauce"].role, site.classes("sauce"), site.words) == ("main", {"mollusc"}, {"焯水": "vn"})


def test_lists_take_the_changes_of_both_sides(first_release):
    edit("pork", names=["瘦肉", "豚肉"])
    edit("sauce", contains=["soy"])
    site = release(replace(PORK, names=("肉丝", "肉片")), replace(SAUCE, contains=frozenset({"mollusc"})))
    assert site.foods["pork"].names == ("豚肉", "肉片")
    assert site.classes("sauce") == {"soy", "mollusc"}


def test_a_deletion_stands_through_later_releases(first_release):
    Food.objects.get(key="sauce").delete()
    StopWord.objects.filter(word="适量").delete()
    for name in ("蠔油", "蚝油"):
        site = release(PORK, replace(SAUCE, name=name), stop_words=["的", "适量"])
        assert (set(site.foods), site.stop_words) == ({"pork"}, {"的"})


def test_a_dropped_food_stays_where_it_was_edited_or_is_still_a_parent(first_release):
    edit("sauce", perishable=True)
    Food.objects.create(name="三层肉", parent_id="belly")
    site = release()
    assert {food.name for food in site.foods.values()} == {"猪肉", "五花肉", "三层肉", "蚝油"}


def test_the_sites_own_name_is_not_taken_away(first_release):
    own = Food.objects.create(name="肉片", names=["腊肉"])
    bacon = lexicon.Food("cured", "腊肉", ("咸肉",), parent="pork")
    site = release(replace(PORK, names=("肉片",)), bacon, lexicon.Food("slices", "肉片"))
    assert {site.food(name).key for name in ("肉片", "腊肉")} == {own.key}
    assert (site.foods["pork"].names, site.foods["cured"].name) == ((), "咸肉")
    assert "slices" not in site.foods


def test_a_release_may_move_a_name_to_another_food(first_release):
    site = release(replace(PORK, names=("肉丝",)), lexicon.Food("lean", "瘦肉", parent="pork"))
    assert site.food("瘦肉").key == "lean"


def test_a_food_whose_parent_was_deleted_keeps_the_parents_classes(first_release):
    Food.objects.filter(key__in=["pork", "belly"]).delete()
    site = release(PORK, lexicon.Food("bacon", "培根", parent="pork"))
    assert (site.ancestors("bacon"), site.classes("bacon")) == ((), {"meat", "pork"})


def test_a_release_and_an_edit_make_no_cycle_together(first_release):
    edit("sauce", parent="belly")
    site = release(replace(PORK, parent="sauce"), BELLY, SAUCE)
    assert (site.ancestors("sauce"), site.ancestors("pork")) == (("belly", "pork"), ())
