"""These tests save a page that was opened before another change, which must survive."""

from django.utils import timezone

from kitchen.menu.changes import add_dish
from tests.support.forms import form_values


def test_the_pantry_keeps_a_food_that_was_added_meanwhile(member_client, member):
    shown = form_values(member_client.get("/fridge/pantry/"), "baseline")
    for food in ("豆瓣酱", "花椒"):
        member_client.post("/fridge/pantry/", shown | {"pantry": food})
    member.household.refresh_from_db()
    assert member.household.pantry == ["豆瓣酱", "花椒"]


def test_a_meal_keeps_a_guest_who_was_seated_meanwhile(member_client, member, make_recipe):
    meal = add_dish(member.household, timezone.localdate(), "dinner", make_recipe("红烧肉", ["五花肉"]).pk)
    guest = member.household.companions.create(name="外婆", regular=False, allergens=["peanut"])
    address = f"/menu/meals/{meal.pk}/"
    shown = form_values(member_client.get(address), "baseline")
    member_client.post(address, shown | {"companions": guest.pk})
    member_client.post(address, shown | {"soup": "on"})
    meal.refresh_from_db()
    assert (list(meal.companions.all()), meal.people, meal.soup) == ([guest], 3, True)
