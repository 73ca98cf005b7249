import pytest

from common.fixtures import read_toml
from food.remarks import read_remarks
from food.restrictions import CLASS_LABELS, DIET_LABELS, Restrictions, everyday_names, is_known


def test_all_that_the_everyday_names_refer_to_exists(lexicon):
    meanings, tastes_of = everyday_names().values(), read_toml("restrictions.toml")["tastes_of"]
    keys = {key for meaning in meanings for key in meaning.foods} | tastes_of.keys()
    names = {name for listed in (*(meaning.avoids for meaning in meanings), *tastes_of.values()) for name in listed}
    assert keys - lexicon.foods.keys() == set()
    assert [name for name in names if not is_known(name, lexicon)] == []
    assert {meaning.diet for meaning in meanings} == {"", *DIET_LABELS}


@pytest.mark.parametrize("name", CLASS_LABELS)
def test_every_class_has_foods(lexicon, name):
    assert Restrictions.disliking([name]).exclusions(lexicon).disliked


def test_a_general_name_in_a_list_may_mean_the_avoided_kind(lexicon):
    def general(name):
        return Restrictions.of([name]).exclusions(lexicon).general

    assert general("虾仁") == {"shrimp", "seafood"}
    assert general("猪肝") == general("苦瓜") == set()


@pytest.mark.parametrize(
    ("text", "classes"),
    [
        ("含花生", "peanut"),
        ("对花生过敏者慎食", "peanut"),
        ("Contains gluten", "gluten"),
        ("麻辣", "chilli"),
        ("不含鸡蛋、牛奶，含芝麻", "sesame"),
        ("无麸质\ndairy-free\n不辣", ""),
        ("比肉还香，荤素搭配，下酒", ""),
        ("没有肉也鲜", ""),
        ("不放肉也很香，没有花生也香", "peanut"),
    ],
)
def test_remarks_name_classes_unless_they_deny_them(lexicon, text, classes):
    assert read_remarks(text, lexicon).classes.keys() == set(classes.split())


@pytest.mark.parametrize("text", ["不放肉也可以", "没有肉也行", "没有牛肉也香", "没有肉也鲜，加点肉更香"])
def test_a_remark_that_only_makes_meat_optional_still_names_it(lexicon, text):
    assert read_remarks(text, lexicon).foods
