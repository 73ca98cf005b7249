"""Published nutrition figures are read however they are worded."""

import pytest

from food.dishes.published import published_text, read_published

FIGURES = {"kcal": 350, "protein": 20.5, "fat": 12, "sodium_mg": 1200}


@pytest.mark.parametrize(
    "text",
    [
        "350 kcal, protein 20.5 g, fat 12 g, sodium 1200 mg",
        "热量：350千卡　蛋白質20.5克　脂肪12克　饱和脂肪3克　钠1.2克",
        "Calories: 350\nSaturated fat: 3 g\nFat: 12g\nProtein: 20,5 g\nSodium: 1,200 mg",
        "350 calories; 12 g fat; 20.5 g protein; 1200 mg sodium",
        "Energy (kJ) 1464.4 | protein 20.5 | fat 12 | sodium 1200",
    ],
)
def test_figures_are_read(text):
    assert read_published(text) == FIGURES


@pytest.mark.parametrize("text", ["", "很健康", "protein 20 g", "每100克：热量120千卡", "99999 kcal"])
def test_without_the_energy_of_a_serving_there_are_none(text):
    assert read_published(text) == {}


def test_another_programs_mapping_becomes_a_text_that_reads_back():
    node = {"calories": "350 kcal", "proteinContent": 20.5, "fatContent": "12 g", "saturatedFatContent": "3 g"}
    assert read_published(published_text(node | {"sodiumContent": "1200 mg", "servingSize": "100 g"})) == FIGURES
