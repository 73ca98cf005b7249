"""The menu page charts what one person gets from each day's dishes."""

from datetime import timedelta

import pytest

from kitchen.models import MenuItem


@pytest.fixture
def pork(make_recipe):
    figures = "330 kcal, protein 20 g, fat 10 g, carbohydrate 40 g, sodium 600 mg"
    return make_recipe("炒肉", ["猪肉 200克"], ["炒熟。"], servings=2, nutrition=figures)


@pytest.fixture
def unknown(make_recipe):
    return make_recipe("祖传秘方", ["神秘配料"], ["炒熟。"])


def test_days_add_up_and_say_what_is_unknown(member_client, put, pork, unknown, monday):
    put(pork), put(pork, kind="lunch"), put(pork, monday + timedelta(1)), put(unknown, monday + timedelta(1))
    page = member_client.get("/menu/")
    balance = page.context["balance"]
    assert [(day.kcal, day.sodium_mg, day.ends, day.unknown) for day in balance.days] == [
        (660, 1200, [24, 52, 100], 0),
        (330, 600, [12, 26, 50], 1),
    ]
    assert balance.shares == [24, 27, 48]
    assert "1 道菜没有数据" in page.text
    assert 'aria-label="蛋白质 40 克，脂肪 20 克，碳水 80 克"' in page.text


def test_a_dish_that_was_doubled_counts_twice(member_client, put, pork):
    MenuItem.objects.filter(pk=put(pork).pk).update(times=2)
    assert member_client.get("/menu/").context["balance"].days[0].kcal == 660


def test_without_any_figures_there_is_no_chart(member_client, put, unknown):
    assert member_client.get("/menu/").context["balance"] is None
    put(unknown)
    assert "估算不出来" in member_client.get("/menu/").text
