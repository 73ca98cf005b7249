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
