"""Meals are loaded with their diners and dishes in a fixed number of queries."""

from datetime import timedelta

from kitchen.menu.queries import meals_between
from kitchen.models import Companion
from recipes.models import Recipe


def test_each_meal_has_its_own_diners_and_each_diner_is_read_once(member, put, monday, django_assert_num_queries):
    recipe = Recipe.objects.create(title="炒青菜", ingredients=["青菜 300克"], steps=["炒熟。"])
    first, second, third = (put(recipe, monday + timedelta(days)).meal for days in range(3))
    child, guest = (Companion.objects.create(household=member.household, name=name) for name in ("孩子", "客人"))
    first.companions.add(guest, child)
    second.companions.add(guest)
    second.members.clear()
    third.members.clear()
    with django_assert_num_queries(4):
        meals = meals_between(member.household, monday, third.date, recipes=True, known=[member])
        assert [meal.diners for meal in meals] == [[member, child, guest], [guest], []]
        shown = meals[0].dishes.all()[0].recipe
        assert shown.title == "炒青菜"
    with django_assert_num_queries(1):
        assert (shown.ingredients, shown.steps, shown.notes) == (["青菜 300克"], ["炒熟。"], "")
