import pytest
from hypothesis import given
from hypothesis import strategies as st

from food.text.normalise import normalise


@pytest.mark.parametrize(
    ("typed", "folded"),
    [
        ("蔥油拌麵", "葱油拌面"),
        ("豆腐乾", "豆腐干"),
        ("１７０ｇ，ＯＫ（好）", "170g,ok(好)"),
        ("Jalapeño\u00a0Crème", "jalapeno creme"),
        ("面包坯", "面包坯"),
        ("1½杯 ① 180℃", "1½杯 ① 180℃"),
        ("盐\u200b\x00\t糖\n", "盐   糖\n"),
    ],
)
def test_spellings_fold_together(typed, folded):
    assert normalise(typed) == folded


@given(st.text(st.characters(exclude_categories=[])))
def test_length_is_kept_and_folding_again_changes_nothing(text):
    folded = normalise(text)
    assert len(folded) == len(text)
    assert normalise(folded) == folded


def test_every_common_character_folds_in_one_step():
    folded = normalise("".join(map(chr, range(0x10000))))
    assert normalise(folded) == folded


def test_a_long_text_is_folded_as_its_characters_are():
    text = "".join(map(chr, range(0, 0x20000, 37))) + "\ud800\n雞蛋，ＯＩＬ"
    assert normalise(text) == "".join(map(normalise, text))
