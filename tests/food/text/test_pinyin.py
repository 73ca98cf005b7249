import pytest
from hypothesis import given
from hypothesis import strategies as st

from food.text import pinyin


@pytest.mark.parametrize(
    ("dish", "typed"),
    [("长豆角", "chang dou jiao"), ("萝卜", "luo bo"), ("咖喱", "ga li"), ("绿豆", "lv dou"), ("绿茶", "lu cha")],
)
def test_dishes_are_spelled_as_cooks_say_them(dish, typed):
    assert all(character in pinyin.spelled(syllable) for character, syllable in zip(dish, typed.split(), strict=True))


@pytest.mark.parametrize(("typed", "meant"), ["爆保", "闷焖", "兹孜", "丝狮", "宾饼"])
def test_slips_sound_alike(typed, meant):
    assert meant in pinyin.sounding_like(typed)
    assert "肉" not in pinyin.sounding_like(typed)


def test_letters_are_split_into_the_fewest_syllables_first():
    assert pinyin.split_syllables("xian") == [("xian",), ("xi", "an")]
    assert pinyin.split_syllables("xi'an") == [("xi", "an")]
    assert pinyin.split_syllables("mapod") == []
    assert pinyin.split_syllables("mapod", unfinished=True)[0] == ("ma", "po", "d")


@given(st.text("红烧肉西安香菇鹅蛋藕干锅鸭", min_size=1, max_size=6))
def test_spaced_pinyin_splits_back(dish):
    syllables = tuple(pinyin.readings(character)[0] for character in dish)
    assert pinyin.split_syllables(" ".join(syllables))[0] == syllables
