"""What `serve` loads before the fork is not worked out again by the pages."""

import pytest

from recommender.index import main_foods
from recommender.index.build import rebuild
from recommender.personal.item_features import ItemVectoriser
from zhiwei.serving.preloading import preload


def test_pages_use_what_was_preloaded(make_recipe, member_client, monkeypatch, caplog):
    make_recipe("番茄炒蛋", ["番茄 2个", "鸡蛋 3个", "盐 2克"], ["鸡蛋炒熟，加番茄和盐翻炒。"])
    rebuild()
    preload()
    assert not caplog.records
    monkeypatch.delattr(ItemVectoriser, "transform")
    monkeypatch.delattr(main_foods, "_numbered")
    assert member_client.post("/api/v1/me/menu/plan", {"days": 1}, "application/json").status_code == 200
    assert "番茄炒蛋" in member_client.get("/").text


@pytest.mark.parametrize("has_index", [False, True])
def test_a_site_without_recipes_can_be_preloaded(db, has_index, caplog):
    if has_index:
        rebuild()
    preload()
    assert not caplog.records
