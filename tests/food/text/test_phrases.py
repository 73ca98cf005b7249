import pytest

from food.text.phrases import Phrases


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("", [""]),
        ("面粉", ["", "面粉", ""]),
        ("先放面粉鸡蛋。", ["先放", "面粉", "", "鸡蛋", "。"]),
        ("撒上面粉", ["撒上", "面粉", ""]),
        ("放在上面", ["放在", "上面", ""]),
        ("boil the oil", ["boil the ", "oil", ""]),
    ],
)
def test_splitting_puts_the_phrases_between_the_gaps(text, pieces):
    assert Phrases(["面粉", "鸡蛋", "上面", "oil"], yielding={"上面"}).split(text) == pieces


def test_a_match_that_a_false_one_hid_displaces_those_that_it_overlaps():
    phrases = Phrases(["上面", "面粉", "粉丝", "丝瓜", "盐"], yielding={"上面"})
    assert phrases.split("盐上面粉丝瓜盐") == ["", "盐", "上", "面粉", "", "丝瓜", "", "盐", ""]
