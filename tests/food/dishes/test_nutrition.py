"""A serving's figures, the goals that it meets, and the number of servings."""

import pytest

from food.composition import Composition, composition_of
from food.dishes.facts import SURE
from food.dishes.goals import goal_facts
from food.dishes.nutrition import estimate_nutrition
from food.dishes.servings import estimate_servings
from food.lexicon import Lexicon

TABLE = [
    Composition("鸡胸肉", kcal=120, protein=24, fat=2, carbohydrate=0, sodium_mg=50),
    Composition("油", kcal=900, protein=0, fat=100, carbohydrate=0, sodium_mg=0, to_taste=5),
    Composition("盐", kcal=0, sodium_mg=40_000, to_taste=1),
    Composition("面粉", kcal=360),
]


@pytest.fixture(scope="module")
def estimate(lexicon):
    small = Lexicon(lexicon.foods.values(), tables={Composition: TABLE})
    return lambda *lines, title="菜", steps=(), **more: estimate_nutrition(title, lines, steps, 2, small, **more)


def test_a_soup_keeps_its_salt_although_a_food_was_blanched(estimate):
    soup = estimate("鸡胸肉 100克", "盐 4克", title="鸡丝汤", steps=["鸡肉焯水后煮汤。"])
    assert soup.figures["sodium_mg"] == 825


def test_a_dish_that_swims_in_chilli_oil_is_not_light_whatever_its_amounts_say(lexicon):
    nutrition = estimate_nutrition("鱼片", ["鲈鱼 400克", "油 10克"], [], 2, lexicon)
    assert goal_facts(nutrition, lexicon)["goal:light"] >= 0.5
    assert goal_facts(nutrition, lexicon, ["flavour:麻辣"])["goal:light"] == 0.25


def test_the_foods_are_summed_and_shared_out(estimate):
    figures = {"kcal": 330, "protein": 48, "fat": 14, "carbohydrate": 0, "sodium_mg": 900}
    assert estimate("鸡胸肉 400克", "油 20克", "盐 4克").shown == figures


def test_to_taste_is_a_usual_amount_for_each_serving(estimate):
    figures = estimate("鸡胸肉 400克", "油 适量", "盐 少许").figures
    assert (figures["kcal"], figures["sodium_mg"]) == (285, 500)


@pytest.mark.parametrize("oil", ["油 800克", "油 适量"])
def test_deep_fried_food_takes_up_some_of_the_oil(estimate, oil):
    assert estimate("鸡胸肉 400克", oil, steps=["下锅炸至金黄"]).figures["fat"] == 4 + 16


def test_oil_in_a_dough_is_all_eaten(estimate):
    assert estimate("面粉 300克", "油 150克", steps=["烤20分钟"]).figures["fat"] == 75


def test_most_of_a_brine_is_not_eaten(estimate):
    assert estimate("鸡胸肉 400克", "盐 60克", steps=["放入盐水浸泡"]).figures["sodium_mg"] == pytest.approx(1500)


def test_blanching_pours_away_salt_but_no_sauce(estimate):
    def sodium(seasoning, step):
        return estimate("莲藕 100克", seasoning, steps=[step]).figures["sodium_mg"]

    assert sodium("生抽 30克", "焯水后翻炒") == sodium("生抽 30克", "翻炒")
    assert sodium("盐 10克", "焯水后翻炒") < sodium("盐 10克", "翻炒") / 4


@pytest.mark.parametrize(
    "lines",
    [[], ["鸡胸肉 适量", "盐 2克"], ["叁峇 300克", "鸡胸肉 50克"], ["盐 适量", "油 适量"], ["面粉 50千克"]],
)
def test_nothing_is_shown_where_too_much_is_unknown_or_absurd(estimate, lines):
    assert estimate(*lines).shown is None


def test_published_figures_win_and_are_not_mixed_with_estimates(estimate):
    shown = estimate("鸡胸肉 400克", published={"kcal": 333, "fat": 9.5}).shown
    assert shown == {"kcal": 333, "protein": None, "fat": 9.5, "carbohydrate": None, "sodium_mg": None}


@pytest.mark.parametrize(
    ("lines", "goals"),
    [
        (["鸡胸肉 300克", "西兰花 300克", "盐 1克", "油 8克"], {"light", "high_protein", "low_salt", "low_sugar"}),
        (["五花肉 400克", "冰糖 40克", "生抽 30克"], set()),
        (["黄瓜 400克", "生抽 30克"], {"light", "low_sugar", "low_purine"}),
        (["虾仁 30克", "冬瓜 400克", "盐 3克"], {"light", "low_sugar"}),
        (["黄瓜 适量"], set()),
    ],
)
def test_a_dish_meets_the_goals_that_a_cook_would_expect(lexicon, lines, goals):
    facts = goal_facts(estimate_nutrition("菜", lines, [], 2, lexicon), lexicon)
    assert {fact.removeprefix("goal:") for fact, confidence in facts.items() if confidence >= SURE} == goals


@pytest.mark.parametrize(
    ("lines", "category", "plausible"),
    [
        (["五花肉 600克", "冰糖 30克"], "荤菜", {4, 5}),
        (["菠菜 300克", "蒜 3瓣"], "素菜", {2, 3}),
        (["挂面 100克", "鸡蛋 1个", "水 1升"], "主食", {1}),
        (["低筋面粉 200克", "黄油 130克", "糖粉 80克"], "烘焙", {4, 5, 6}),
        (["牛奶 500毫升", "红茶 8克", "水 200毫升"], "饮品", {2}),
        (["排骨 适量", "盐 少许"], "荤菜", {2}),
        ([], "", {2}),
    ],
)
def test_servings_are_estimated_from_the_amounts(lexicon, lines, category, plausible):
    assert estimate_servings(lines, category, lexicon) in plausible


def test_every_shipped_food_has_figures_and_every_row_a_food(lexicon):
    assert [food.name for food in lexicon.foods.values() if food.edible and not composition_of(food, lexicon)] == []
    assert [row.food for row in lexicon.rows(Composition) if not (row.is_variant or lexicon.food(row.food))] == []


def test_the_shipped_energy_agrees_with_the_nutrients(lexicon):
    """Fibre and polyols give less energy than other carbohydrate, and alcohol gives energy of its own."""
    for food in lexicon.foods.values():
        if (figures := composition_of(food, lexicon)) and "alcohol" not in lexicon.classes(food.key):
            protein, fat, carbohydrate = figures.protein, figures.fat, figures.carbohydrate
            assert protein + fat + carbohydrate <= 102, food.name
            assert figures.kcal >= 3.5 * protein + 8 * fat + 1.5 * carbohydrate - 10, food.name
            assert figures.kcal <= 4.4 * protein + 9.2 * fat + 4.2 * carbohydrate + 20 or figures.to_taste < 1, (
                food.name
            )
