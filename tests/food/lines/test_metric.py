"""Cups, ounces and °F become metric, and what is metric already stays."""

import pytest

from food.lines.metric import has_imperial, to_metric


@pytest.mark.parametrize(
    ("line", "metric"),
    [
        ("2 cups flour", "250 g flour"),
        ("1/2 cup milk", "120 ml milk"),
        ("1/4 cup lemon juice", "60 ml lemon juice"),
        ("1 lb beef", "450 g beef"),
        ("2-3 oz butter", "55-85 g butter"),
        ("2 (15 ounce) cans black beans", "2 (430 g) cans black beans"),
        ("1 cup (240 ml) water", None),
        ("300g/10oz noodles", None),
        ("2 tbsp sugar", None),
        ("牛肉 1磅", "牛肉 450克"),
    ],
)
def test_a_line_is_converted(lexicon, line, metric):
    assert to_metric(line, lexicon, is_line=True) == (metric or line)


@pytest.mark.parametrize(
    ("step", "metric"),
    [
        ("Bake at 350 degrees F (175 degrees C).", "Bake at 175°C."),
        ("Cook until it reads 165°F.", "Cook until it reads 74°C."),
        ("Add 1 cup of sugar to a 9x13 inch pan.", "Add 200 g of sugar to a 23x33 cm pan."),
        ("Heat to 180 C and add 2 cups water.", "Heat to 180 C and add 480 ml water."),
    ],
)
def test_a_step_is_converted(lexicon, step, metric):
    assert to_metric(step, lexicon) == metric


def test_a_chinese_cup_is_not_taken_for_an_american_one():
    assert not has_imperial("大米 2杯，烤箱180度")
