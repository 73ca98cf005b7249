"""A line's amount becomes the grams that are eaten. The expected weights are worked out by hand from TABLE."""

import pytest

from food.composition import Composition
from food.lexicon import Lexicon
from food.lines.weights import weigh_line

TABLE = [
    Composition("蛋", kcal=140, edible_percent=90, piece=60),
    Composition("蒜", kcal=130, piece=5, units=("瓣=5", "头=50")),
    Composition("面粉", kcal=360, cup=120, spoon=9),
    Composition("排骨", kcal=280, edible_percent=70),
    Composition("鸡腿", kcal=160, fat=10, edible_percent=75, piece=200),
    Composition("木耳", kcal=260, swells=10),
    Composition("豆类", kcal=330, swells=2.5),
    Composition("土豆", kcal=80, piece=200),
    Composition("芒果", kcal=40),
    Composition("淀粉", kcal=350, sodium_mg=6),
    Composition("水淀粉", kcal=120, is_variant=True),
]


@pytest.fixture(scope="module")
def weigh(lexicon):
    small = Lexicon(lexicon.foods.values(), cues=lexicon.cues, tables={Composition: TABLE})
    return lambda line: weigh_line(line, small)


@pytest.mark.parametrize(
    ("line", "grams"),
    [
        ("鸡蛋 2个", 108),  # It inherits from 蛋, and its shell is not eaten.
        ("蒜 3-5瓣", 20),
        ("蒜 半头", 25),
        ("蒜 几瓣", 15),
        ("2 cups flour", 240),
        ("面粉 2汤匙", 18),
        ("面粉 1小碗", 75),
        ("排骨 1斤", 350),
        ("鸡腿 2个", 300),
        ("去骨鸡腿 400克", 400),
        ("木耳 10克", 10),
        ("水发木耳 50克", 5),
        ("木耳 200克", 20),
        ("2 (250 g) cans black beans", 200),
        ("土豆 2个（约300克）", 300),
        ("土豆 2个（每个约150克）", 300),
        ("2 large potatoes", 480),
        ("土豆 适量", None),
    ],
)
def test_a_line_is_weighed(weigh, line, grams):
    (weighed,) = weigh(line)
    assert weighed.grams == (grams and pytest.approx(grams))


@pytest.mark.parametrize(
    ("line", "kcal"),
    [("淀粉 10克", 350), ("水淀粉 10克", 120), ("芒果干 50克", 280), ("1 lb skinless chicken legs", 119.5)],
)
def test_the_wording_chooses_the_figures(weigh, line, kcal):
    assert weigh(line)[0].composition.kcal == pytest.approx(kcal)


def test_a_variant_takes_its_empty_figures_from_the_food(weigh):
    assert weigh("水淀粉 10克")[0].composition.sodium_mg == 6


@pytest.mark.parametrize("line", ["烤箱 1个", "土豆 1个（可选）", "调料："])
def test_what_is_not_eaten_is_left_out(weigh, line):
    assert weigh(line) == ()
