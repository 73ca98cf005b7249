"""What is derived from the base segment is not computed again after a save, nor during a request after a rebuild."""

import numpy as np
import pytest
from scipy.sparse import csr_array

from recommender.engine.row_blocks import RowBlocks
from recommender.index.build import rebuild
from recommender.index.current import public_catalogue
from recommender.index.derived import per_generation, per_segment
from recommender.index.groups import version_counts
from recommender.index.status import index_store, overlay_store


@pytest.fixture
def site(make_recipe, scheduled):
    for title in ("红烧肉", "清蒸鲈鱼"):
        make_recipe(title, ["盐"])
    rebuild()


@pytest.fixture
def sizes_seen():
    return []


@pytest.fixture
def title_lengths(sizes_seen):
    @per_segment
    def title_lengths(catalogue):
        sizes_seen.append(catalogue.size)
        return {"lengths": catalogue.texts("title").lengths}

    return title_lengths


def test_a_save_derives_only_its_own_segment(site, make_recipe, title_lengths, sizes_seen):
    title_lengths(public_catalogue())
    make_recipe("粥")
    assert title_lengths(public_catalogue())["lengths"].tolist() == [3, 4, 1]
    assert sizes_seen == [2, 1]
    assert per_generation(lambda catalogue: catalogue.size)(public_catalogue()) == 2


def test_versions_are_counted_across_segments(site, make_recipe):
    for title in ("家常红烧肉", "拍黄瓜", "拍黄瓜", "粥"):
        make_recipe(title)
    assert version_counts(public_catalogue()).tolist() == [2, 1, 2, 2, 2, 1]


def test_a_new_generation_is_warmed_after_the_response(site, make_recipe, client, title_lengths, sizes_seen):
    title_lengths(public_catalogue())
    make_recipe("皮蛋瘦肉粥")
    rebuild()
    assert "皮蛋瘦肉粥" in client.get("/recipes/").text
    assert sizes_seen == [2, 3]
    assert public_catalogue().generation == index_store().current_name()
    title_lengths(public_catalogue())
    assert sizes_seen == [2, 3]


def test_the_request_that_saves_a_recipe_stores_its_segment(site, admin_client):
    public_catalogue()
    admin_client.post("/admin/recipes/recipe/1/change/", {"title": "东坡肉", "ingredients": "五花肉", "steps": "炖。"})
    assert overlay_store().load()["segment"].texts["title"][0] == "东坡肉"


def test_row_blocks_answer_as_the_stacked_matrix_does():
    whole = np.arange(12.0).reshape(6, 2)
    blocks = RowBlocks([csr_array(part) for part in np.split(whole, [3, 3, 5])])
    rows = np.array([5, 0, 3, 2, 4, 0])
    assert blocks[rows].toarray().tolist() == whole[rows].tolist()
    assert (blocks @ np.array([1.0, -2])).tolist() == (whole @ [1, -2]).tolist()
