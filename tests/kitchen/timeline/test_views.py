"""A meal's timeline follows its hour."""

from datetime import datetime

import pytest

from kitchen.menu.changes import mark_cooked


@pytest.fixture
def dishes(put, make_recipe):
    stew = make_recipe("黄豆炖猪蹄", ["黄豆 100克", "猪蹄 1个"], ["黄豆泡一夜。", "加水小火炖90分钟。"])
    greens = make_recipe("炒青菜", ["青菜 300克"], ["青菜洗净。", "热油，大火炒2分钟。"])
    return put(stew), put(greens)


def tasks(client, meal):
    timeline = client.get(f"/menu/meals/{meal.pk}/timeline/").context["timeline"]
    return {(task.name, task.dish and task.dish.recipe.title): task.start for task in timeline.tasks}


def test_the_beans_soak_the_night_before_and_the_greens_come_last(member_client, dishes):
    found = tasks(member_client, dishes[0].meal)
    assert found["浸泡", "黄豆炖猪蹄"] == datetime.fromisoformat("2027-01-03T21:30")
    assert found["炖煮", "黄豆炖猪蹄"] == datetime.fromisoformat("2027-01-04T17:00")
    assert list(found)[-1] == ("下锅", "炒青菜")


def test_the_hour_and_the_burners_are_kept(member_client, dishes):
    meal = dishes[0].meal
    member_client.post(f"/menu/meals/{meal.pk}/timeline/", {"time": "20:00", "burners": 1})
    assert tasks(member_client, meal)["炖煮", "黄豆炖猪蹄"] == datetime.fromisoformat("2027-01-04T18:25")


def test_a_wrong_hour_gets_an_error_at_its_field(member_client, dishes):
    page = member_client.post(f"/menu/meals/{dishes[0].meal_id}/timeline/", {"time": "25:00", "burners": 2})
    assert list(page.context["form"].errors) == ["time"]


def test_a_cooked_dish_leaves_the_timeline(member_client, member, dishes):
    mark_cooked(dishes[0], member)
    assert {title for _, title in tasks(member_client, dishes[0].meal)} == {"炒青菜", None}
