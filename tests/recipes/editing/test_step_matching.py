import pytest

from recipes.editing.step_matching import new_places

CUT, FRY, STEW = STEPS = ["五花肉切块，冷水下锅焯水。", "小火炒出糖色。", "加开水炖四十分钟。"]


@pytest.mark.parametrize(
    ("new", "places"),
    [
        ([CUT, FRY, STEW], [0, 1, 2]),
        (["买肉。", CUT, FRY, STEW], [1, 2, 3]),
        ([STEW, CUT, FRY], [1, 2, 0]),
        ([CUT, STEW], [0, None, 1]),
        ([FRY, STEW], [None, 0, 1]),
        ([CUT, "倒老抽。", STEW], [0, 1, 2]),
        ([CUT, "擦干。", "小火慢慢炒出糖色。", STEW], [0, 2, 3]),
        ([CUT, "加开水炖一小时四十分钟。"], [0, None, 1]),
        ([CUT, "小火炒出糖色，加开水炖四十分钟。"], [0, 1, 1]),
        (["五花肉切块。", "冷水下锅焯水。", FRY, STEW], [1, 2, 3]),
        ([], [None, None, None]),
    ],
)
def test_each_step_is_found_again_or_counts_as_deleted(new, places):
    assert new_places(STEPS, new) == places


def test_repeated_steps_keep_their_order():
    assert new_places(["翻面", "刷油", "翻面"], ["预热", "翻面", "刷油", "翻面"]) == [1, 2, 3]
