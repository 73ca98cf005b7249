import pytest

from recommender.index.current import public_catalogue


@pytest.fixture
def catalogue(make_recipe):
    make_recipe("蒸蛋", ["鸡蛋"], ["上锅蒸8分钟。"])
    make_recipe("炒春笋", ["春笋"], ["下锅翻炒。"])
    make_recipe("烤鸡翅", ["鸡翅"], ["入烤箱烤20分钟。"])
    make_recipe("吐司", ["高筋面粉", "酵母"], ["入烤箱烤40分钟。"])
    make_recipe("拌莴笋", ["莴笋"], ["切丝拌匀。"])
    return public_catalogue()


def titles(catalogue, mask):
    return [catalogue.texts("title")[row] for row in mask.nonzero()[0]]


@pytest.mark.parametrize(
    ("equipment", "expected"),
    [
        ([], ["拌莴笋"]),
        (["rice-cooker"], ["蒸蛋", "拌莴笋"]),
        (["stove", "air-fryer"], ["蒸蛋", "炒春笋", "烤鸡翅", "拌莴笋"]),
        (["oven"], ["烤鸡翅", "吐司", "拌莴笋"]),
    ],
)
def test_a_kitchen_gets_what_its_equipment_can_make(catalogue, equipment, expected):
    assert titles(catalogue, catalogue.facts.cookable_with(equipment)) == expected


def test_a_weak_guess_ranks_but_does_not_filter(catalogue):
    confidence = catalogue.facts.confidence("season:spring")
    assert titles(catalogue, catalogue.facts.sure("season:spring")) == ["炒春笋"]
    assert confidence[1] > confidence[4] > confidence[0] == 0
    assert not catalogue.facts.confidence("season:monsoon").any()
