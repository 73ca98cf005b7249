import pytest

from food.contents import read_contents
from recipes.dictionary.shipped import shipped_lexicon


def classes(lines, steps=()):
    """Return what a recipe contains, and what it may contain."""
    contents = read_contents("", lines, steps, shipped_lexicon())
    assert not contents.unrecognised
    return set(contents.contains), set(contents.may_contain)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("土豆仁 30g", {"peanut"}),
        ("麵腸 1條", {"gluten"}),
        ("腰果奶 100ml", {"tree-nut"}),
        ("榛子奶油 50g", {"tree-nut", "milk"}),
        ("燕麦奶酪 50g", {"gluten", "milk"}),
        ("亞麻蛋 2份", set()),
        ("素花枝丸 3顆", {"soy"}),
        ("虱目魚 1片", {"fish"}),
    ],
)
def test_a_name_brings_the_classes_of_the_food_and_not_of_its_characters(line, expected):
    assert classes([line])[0] == expected


def test_a_cooked_curry_may_hold_meat_although_the_powder_does_not():
    assert "meat" in classes(["煮好的咖哩 1碗"])[1]
    assert "meat" not in classes(["咖哩粉 1匙"])[1]


def test_the_red_oil_that_comes_out_of_bean_paste_holds_no_peanut():
    assert "peanut" not in classes(["豆瓣酱 1勺"], ["小火炒出红油"])[1]
    assert "peanut" in classes(["豆瓣酱 1勺"], ["淋上红油"])[1]
