"""A calendar file updates the events of an earlier one."""

from datetime import datetime, timedelta

from icalendar import Calendar


def exported(client):
    return {event["uid"]: event for event in Calendar.from_ical(client.get("/menu/menu.ics").content).walk("VEVENT")}


def test_an_empty_menu_gives_a_calendar_with_a_component_and_no_event(member_client):
    calendar = Calendar.from_ical(member_client.get("/menu/menu.ics").content)
    assert [component.name for component in calendar.subcomponents] == ["VTIMEZONE"]


def test_a_second_file_raises_the_sequence_of_just_what_changed(member_client, put, make_recipe, monday):
    pork, greens = (make_recipe(title, [line], ["炒熟。"]) for title, line in [("炒肉", "猪肉"), ("炒青菜", "青菜")])
    _, moved, extended, removed = (put(pork, monday + timedelta(offset)).meal for offset in range(4))
    first = exported(member_client)
    member_client.post(f"/menu/meals/{moved.pk}/timeline/", {"time": "19:45", "burners": 2})
    put(greens, extended.date)
    removed.delete()
    second = exported(member_client)
    assert list(second) == list(first)
    assert [second[uid]["sequence"] - event["sequence"] for uid, event in first.items()] == [0, 1, 1, 1]
    _, moved, extended, removed = second.values()
    assert moved.decoded("dtstart") == datetime.fromisoformat("2027-01-05T19:45")
    assert extended["summary"] == "晚餐 · 炒肉、炒青菜"
    assert (extended["status"], removed["status"]) == ("CONFIRMED", "CANCELLED")


def test_a_meal_that_is_planned_again_revives_its_cancelled_event(member_client, put, make_recipe):
    recipe, versions = make_recipe("炒肉", ["猪肉"], ["炒熟。"]), []
    for change in (lambda: put(recipe), lambda: put(recipe).meal.delete(), lambda: put(recipe)):
        change()
        versions += [(event["sequence"], event["status"]) for event in exported(member_client).values()]
    assert versions == [(1, "CONFIRMED"), (2, "CANCELLED"), (3, "CONFIRMED")]
