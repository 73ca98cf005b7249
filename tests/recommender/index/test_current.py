import json
import shutil

import pytest
from django.db.models import F

from food.restrictions import Restrictions
from recipes.dictionary.current import current_lexicon
from recipes.models import Food, Recipe, Revision, StopWord, SynonymGroup
from recipes.revisions import advance, new_epoch
from recommender.index import build, overlay, readers
from recommender.index.build import rebuild
from recommender.index.current import IndexUnavailableError, index_is_ready, public_catalogue
from recommender.index.reading import FactReader
from recommender.index.status import Progress, index_store, published_metadata
from recommender.models import Attribute
from recommender.similar.neighbours import neighbours


@pytest.fixture
def dishes(make_recipe):
    recipes = [
        make_recipe("番茄炒蛋", ["番茄2个", "鸡蛋3个", "盐"], ["鸡蛋炒熟，下番茄翻炒。"], flavour="酸甜"),
        make_recipe("红烧肉", ["五花肉500克", "冰糖"], ["五花肉焯水，加料酒小火炖一个半小时。"], minutes=90),
        make_recipe("拍黄瓜", ["黄瓜1根", "盐"], ["黄瓜拍碎，码在盘里，撒上咕噜米。"]),
    ]
    rebuild()
    return recipes


def titles(mask):
    catalogue = public_catalogue()
    stored = Recipe.objects.in_bulk()
    return sorted(stored[pk].title for pk in catalogue.ids[mask].tolist())


def offered(*avoid):
    return titles(public_catalogue().allowed(Restrictions.of(avoid)))


def nearest(recipe):
    catalogue = public_catalogue()
    row, score = neighbours(catalogue, catalogue.row_of(recipe.pk), 1)[0]
    return Recipe.objects.get(pk=catalogue.ids[row]), score


def test_an_empty_site_has_an_empty_catalogue(db):
    assert not index_is_ready()
    catalogue = public_catalogue()
    assert (catalogue.size, catalogue.row_of(1), offered("egg", "香菜")) == (0, None, [])
    assert index_is_ready()


def test_what_a_row_holds(dishes):
    catalogue = public_catalogue()
    assert catalogue.rows_of([dishes[1].pk, 0]).tolist() == [1, -1]
    assert catalogue.terms("listed").of(1) == ["pork-belly", "rock-sugar"]
    assert catalogue.terms("flavour").frequencies == {"酸甜": 1, "咸甜": 1, "蒜香": 1}
    assert [food.name for food in catalogue.lead_foods(1)] == ["五花肉"]
    assert catalogue.minutes[1] == 90
    assert titles(catalogue.with_food("猪肉")) == titles(catalogue.with_food("料酒")) == ["红烧肉"]


def test_an_unchanged_catalogue_costs_one_query(dishes, django_assert_num_queries):
    catalogue = public_catalogue()
    with django_assert_num_queries(1):
        assert public_catalogue() is catalogue


def test_a_saved_recipe_has_and_is_a_neighbour_before_any_rebuild(dishes, scheduled, make_recipe):
    generation = public_catalogue().generation
    twin = make_recipe("西红柿炒鸡蛋", ["西红柿2个", "鸡蛋3个"], ["鸡蛋炒熟，下西红柿翻炒。"], flavour="酸甜")
    catalogue = public_catalogue()
    assert catalogue.generation == generation
    assert (nearest(twin)[0], nearest(dishes[0])[0]) == (dishes[0], twin)
    assert titles(catalogue.versions_of(0)) == ["番茄炒蛋", "西红柿炒鸡蛋"]
    assert catalogue.terms("flavour").rows("酸甜").tolist() == [0, 3]
    assert catalogue.terms("listed").counts().matrix.sum(axis=1).tolist() == [3, 2, 2, 2]
    assert catalogue.texts("title").rows("炒").tolist() == [0, 3]
    first, added = catalogue.vectors([0, 3])
    assert first @ added > 0.5


def test_changed_and_deleted_recipes_leave_at_once(dishes, scheduled):
    assert offered("peanut") == ["拍黄瓜", "番茄炒蛋", "红烧肉"]
    dishes[2].ingredients.append("花生米")
    dishes[2].save()
    dishes[0].delete()
    assert titles(public_catalogue().live) == ["拍黄瓜", "红烧肉"]
    assert offered("peanut") == ["红烧肉"]
    assert public_catalogue().terms("flavour").frequencies == {"咸甜": 1, "蒜香": 1}


def test_in_doubt_a_recipe_is_withheld(dishes, make_recipe):
    make_recipe("怪菜", ["黄瓜", "魑魅魍魉"])
    make_recipe("空菜")
    make_recipe("蒸菜", ["黄瓜", "火锅底料"])
    assert offered("meat") == ["拍黄瓜", "番茄炒蛋"]
    assert offered("alcohol", "西红柿", "咕噜米") == []
    assert public_catalogue().terms("unrecognised").frequencies == {"魑魅魍魉": 1}


def test_avoiding_a_food_covers_what_is_made_of_it(make_recipe):
    make_recipe("薯条", ["土豆", "番茄酱"])
    make_recipe("炒青菜", ["青菜", "花生油"])
    assert (offered("番茄"), offered("花生")) == (["炒青菜"], ["薯条"])


def test_a_class_given_to_a_food_holds_before_the_rebuild(dishes, scheduled):
    Food.objects.filter(name="猪肉").update(contains=["meat", "pork", "sesame"])
    advance("dictionary")
    assert offered("sesame") == ["拍黄瓜", "番茄炒蛋"]


def test_a_name_given_to_a_food_holds_before_the_rebuild(dishes, scheduled):
    Food.objects.filter(name="花生").update(names=["咕噜米"])
    advance("dictionary")
    assert offered("peanut") == offered("花生") == ["番茄炒蛋", "红烧肉"]


def test_a_removed_food_leaves_its_recipes_in_doubt_before_the_rebuild(dishes, scheduled):
    Food.objects.filter(name="黄瓜").delete()
    advance("dictionary")
    assert offered("peanut") == ["番茄炒蛋", "红烧肉"]


def test_a_wholly_new_dictionary_withholds_all_until_the_rebuild(dishes, scheduled):
    Food.objects.update(may_contain=["honey"])
    advance("dictionary")
    assert offered("peanut") == []
    rebuild()
    assert len(offered("peanut")) == 3


def test_an_import_is_left_to_the_rebuild_but_a_recipe_saved_meanwhile_is_not(dishes, scheduled, make_recipe):
    def import_batch():
        revision = advance("recipes")
        Recipe.objects.bulk_create(Recipe(title="粥", revision=revision) for _ in range(overlay.MOST_READ + 1))
        return revision

    Recipe.objects.filter(title="拍黄瓜").update(ingredients=["花生"], revision=import_batch())
    make_recipe("蒸蛋", ["鸡蛋"])
    catalogue = public_catalogue()
    assert titles(catalogue.live) == ["拍黄瓜", "番茄炒蛋", "红烧肉", "蒸蛋"]
    assert offered("peanut") == ["番茄炒蛋", "红烧肉", "蒸蛋"]
    import_batch()
    assert public_catalogue() is catalogue


def test_a_weight_applies_without_a_rebuild(dishes, scheduled, make_recipe):
    sour = make_recipe("糖醋排骨", ["排骨"], flavour="酸甜")
    generation = public_catalogue().generation
    Attribute.objects.update(weight=0)
    flavour = Attribute.objects.get(name="flavour")
    flavour.weight = 3
    flavour.save()
    assert nearest(sour) == (dishes[0], pytest.approx(1, abs=1e-4))
    assert public_catalogue().generation == generation


def test_without_a_scheduler_dictionary_changes_still_arrive(make_recipe):
    first, second = make_recipe("甲", steps=["glorp"]), make_recipe("乙", steps=["zibble"])
    assert public_catalogue().shares(0, [1])[0]["steps"] == 0
    SynonymGroup.objects.create(words=["glorp", "zibble"])
    assert nearest(first)[0] == second
    StopWord.objects.create(word="zibble")
    assert not any(public_catalogue().shares(0, [1])[0].values())


def test_other_word_classes_are_read_again(dishes):
    assert "炖" in public_catalogue().terms("steps-words").of(1)
    steps = Attribute.objects.get(name="steps")
    steps.word_classes = "n"
    steps.save()
    assert "炖" not in public_catalogue().terms("steps-words").of(1)


def truncate():
    max(index_store().folder.glob("*/*.npy"), key=lambda path: path.stat().st_size).write_bytes(b"")


def of_another_release():
    (path,) = index_store().folder.glob("*/manifest.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | {"facts": {"fingerprint": "of another release"}}))


@pytest.mark.parametrize(
    "spoil",
    [
        truncate,
        of_another_release,
        new_epoch,
        lambda: shutil.rmtree(index_store().folder),
        lambda: Revision.objects.update(recipes=F("recipes") - 1),
    ],
)
def test_a_useless_index_is_rebuilt(dishes, spoil):
    spoiled = index_store().current_name()
    spoil()
    assert not index_is_ready()
    assert public_catalogue().generation != spoiled
    assert public_catalogue().size == 3


def test_a_worker_serves_on_when_the_files_are_deleted(dishes, scheduled):
    catalogue = public_catalogue()
    shutil.rmtree(index_store().folder)
    assert public_catalogue() is catalogue


def test_a_worker_without_an_index_builds_none_and_soon_gives_up(db, scheduled, monkeypatch):
    monkeypatch.setattr("recommender.index.current.PATIENCE", 0)
    with pytest.raises(IndexUnavailableError):
        public_catalogue()


def test_other_bounds_make_the_index_stale(dishes, settings):
    assert rebuild(only_if_stale=True) == (metadata := published_metadata())
    settings.MIN_DF = 3
    assert rebuild(only_if_stale=True) != metadata


def test_a_failed_rebuild_is_recorded(dishes):
    (index_store().folder / "next").mkdir()
    with pytest.raises(OSError, match="next"):
        rebuild()
    assert "next" in Progress.recorded().failure
    assert public_catalogue().size == 3


def test_chunks_that_a_child_has_read_keep_their_order(dishes):
    recipes, counted = build.fields_of(Recipe.objects.order_by("id")), []
    with readers.reader_pool(children=1) as pool:
        queue = readers.FactQueue(FactReader(current_lexicon()), pool, counted.append)
        queue.put(recipes[:2])
        pool.submit(int).result()  # The child takes its tasks in order, so it has now read the first chunk.
        queue.put(recipes[2:])
        assert counted[0] == 2
        assert queue.finish().columns["id"].tolist() == [recipe.id for recipe in recipes]
    assert counted == [2, 1]


def test_several_processes_build_the_same_generation_as_one(dishes, monkeypatch):
    alone = index_store().load().buffer.tobytes()
    monkeypatch.setattr(build, "CHUNK", 1)
    monkeypatch.setattr(readers, "RECIPES_PER_PROCESS", 1)
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    rebuild()
    assert index_store().load().buffer.tobytes() == alone
