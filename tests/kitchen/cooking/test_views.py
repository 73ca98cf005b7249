"""Scaling on a recipe's page, and the cooking view, without JavaScript."""

from datetime import timedelta
from fractions import Fraction

import pytest

from food.lines.scaling import scale_line
from kitchen.cooking.steps import read_steps, with_timers


@pytest.fixture
def stew(make_recipe):
    return make_recipe("红烧肉", ["五花肉 500克", "冰糖 20克"], ["肉切块。", "加冰糖，炖40分钟。"], servings=2)


@pytest.mark.parametrize(
    ("text", "timers"),
    [
        ("炖40分钟", [("40分钟", 2400)]),
        ("焖一个半小时，再煮10-15分钟", [("一个半小时", 5400), ("10-15分钟", 600)]),
        ("煎至七分熟，腌三天", []),
    ],
)
def test_lengths_of_time_become_timers(text, timers):
    pieces = with_timers(text)
    assert [piece for piece in pieces if piece.seconds] == timers
    assert "".join(piece.text for piece in pieces) == text


def test_each_step_has_its_own_ingredients(lexicon):
    lines = ["五花肉 500克", "鸡蛋 1个", "秘制料包 1个"]
    scaled = [scale_line(line, Fraction(2), lexicon) for line in lines]
    steps = read_steps(["肉切块", "加蛋清和秘制料包", "装盘"], scaled, lexicon)
    assert [step.ingredients for step in steps] == [["五花肉 1000克"], ["鸡蛋 2个", "秘制料包 2个"], []]


def test_the_recipe_page_scales_by_servings(client, stew):
    page = client.get(f"/recipes/{stew.pk}/?servings=3").text
    assert "750克" in page
    assert f"/recipes/{stew.pk}/cook/?servings=3" in page


def test_a_recipe_without_servings_is_scaled_from_an_estimate(client, make_recipe):
    recipe = make_recipe("土豆烧牛肉", ["牛肉 400克", "土豆 400克"])
    assert "约 4 人份" in client.get(f"/recipes/{recipe.pk}/").text
    page = client.get(f"/recipes/{recipe.pk}/?servings=6").text
    assert "600克" in page
    assert "原方（估计约 4 人份）的 1.5 倍" in page


def test_metric_units_are_offered_and_reach_the_cooking_view(client, make_recipe, stew):
    cake = make_recipe("Cake", ["2 cups flour", "1 cup milk"], ["Bake at 350°F."], servings=4)
    assert "units=metric" not in client.get(f"/recipes/{stew.pk}/").text
    assert f"/recipes/{cake.pk}/?units=metric" in client.get(f"/recipes/{cake.pk}/").text
    assert "/cook/?servings=8&amp;units=metric" in client.get(f"/recipes/{cake.pk}/?servings=8&units=metric").text
    page = client.get(f"/recipes/{cake.pk}/cook/?servings=8&units=metric").text
    assert all(text in page for text in ("500 g flour", "480 ml milk", "175°C"))


def test_the_largest_batch_links_only_to_amounts_that_are_taken(client, make_recipe):
    banquet = make_recipe("饺子", ["面粉 500克"], ["包。"], servings=10)
    page = client.get(f"/recipes/{banquet.pk}/?times=50").text
    assert f"/recipes/{banquet.pk}/cook/?times=50" in page
    assert 'id="fewer" name="servings" value="200"' in page


@pytest.mark.parametrize("query", ["servings=0", "servings=1e999", "times=nan", "times=-1", "times=%00", "servings=两"])
@pytest.mark.parametrize("page", ["", "cook/"])
def test_a_senseless_amount_is_refused(client, stew, page, query):
    assert client.get(f"/recipes/{stew.pk}/{page}?{query}").status_code == 400


def test_the_cooking_view_warns_of_what_the_cook_cannot_eat(client, stew, django_assert_num_queries):
    assert "猪肉" not in client.get(f"/recipes/{stew.pk}/cook/").text
    with django_assert_num_queries(2):
        assert "猪肉" in client.get(f"/recipes/{stew.pk}/cook/?avoid=pork").text


def test_finishing_records_the_cooking_and_the_stars(member_client, member, stew, put, monday):
    early = put(stew, monday + timedelta(2))
    member_client.post(f"/recipes/{stew.pk}/cook/done/", {"rating": 4, "dish": early.pk})
    early.refresh_from_db()
    assert early.cooking.date == monday
    assert member.feedback.get().rating == 4
