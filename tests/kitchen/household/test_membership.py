"""Members invite each other, join and leave, and neither side loses anything."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.feedback import rate, record_cooking
from accounts.models import Member
from kitchen.household.membership import invite, join, leave
from kitchen.menu.changes import add_dish
from kitchen.menu.proposals import plan_days
from kitchen.menu.seating import save_diner
from kitchen.models import Companion, Household, Invitation, MenuItem
from kitchen.personal_data import kitchen_data
from kitchen.shopping.changes import add_lines, add_recipe, share, stock_pantry
from recipes.conflicts import conflicts
from recipes.models import Recipe
from tests.conftest import PASSWORD

REGISTRATION = {"username": "newcomer", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture
def partner(make_member):
    return make_member("partner", allergens=["peanut"])


@pytest.fixture
def partner_client(partner):
    client = Client()
    client.force_login(partner)
    return client


@pytest.fixture
def fill(make_recipe, monday):
    """Return a function that gives a member's household one of everything, named after a word."""

    def fill_household(member, word):
        household = member.household
        recipe = make_recipe(f"{word}炒蛋", ["鸡蛋2个"], household=household)
        save_diner(Companion(household=household, name=f"{word}的孩子"))
        add_dish(household, monday, "dinner", recipe.pk)
        add_recipe(household, recipe.pk, 2)
        add_lines(household, [f"{word}的纸巾"])
        stock_pantry(household, [word])
        household.ticks.create(key=word, day=monday, until=monday, amounts={})
        return recipe

    return fill_household


def holdings(member):
    member.refresh_from_db()
    data = kitchen_data(member)
    return {
        "pantry": sorted(data["household"]["pantry"]),
        "companions": sorted(companion["name"] for companion in data["companions"]),
        "dishes": [sorted(dish["title"] for dish in meal["dishes"]) for meal in data["meals"]],
        "seated": [sorted(meal["companions"]) for meal in data["meals"]],
        "to_buy": sorted(recipe["title"] for recipe in data["shopping"]["recipes"]),
        "lines": sorted(line["text"] for line in data["shopping"]["own_lines"]),
        "ticks": sorted(tick["line"] for tick in data["shopping"]["bought"]),
        "recipes": sorted(Recipe.objects.visible_to(member).values_list("title", flat=True)),
    }


BOTH = {
    "pantry": ["姜", "葱"],
    "companions": ["姜的孩子", "葱的孩子"],
    "dishes": [["姜炒蛋", "葱炒蛋"]],
    "seated": [["姜的孩子", "葱的孩子"]],
    "to_buy": ["姜炒蛋", "葱炒蛋"],
    "lines": ["姜的纸巾", "葱的纸巾"],
    "ticks": ["姜", "葱"],
    "recipes": ["姜炒蛋", "葱炒蛋"],
}


def test_joining_keeps_all_that_both_sides_had(member, partner, fill):
    fill(member, "姜")
    fill(partner, "葱")
    join(partner, invite(member).token)
    assert holdings(member) == holdings(partner) == BOTH
    assert Household.objects.count() == 1
    assert member.household.meals.get().people == 4


def test_leaving_gives_both_sides_everything_and_then_parts_them(member, partner, fill):
    recipe = fill(member, "姜")
    fill(partner, "葱")
    join(partner, invite(member).token)
    rate(partner, recipe.pk, 5)
    record_cooking(partner, recipe.pk, timezone.localdate() - timedelta(1), "少放盐")
    leave(partner, partner.household)
    assert holdings(member) == holdings(partner) == BOTH
    own = Recipe.objects.visible_to(partner).get(title="姜炒蛋")
    assert own != recipe
    assert partner.feedback.get().recipe == partner.cookings.get().recipe == own
    assert {dish.recipe.household for dish in MenuItem.objects.filter(meal__members=partner)} == {partner.household}
    assert [list(each.household.meals.get().members.all()) for each in (member, partner)] == [[member], [partner]]
    assert [each.household.meals.get().people for each in (member, partner)] == [3, 3]


def test_every_table_of_a_household_is_carried_over_or_meant_to_stay():
    """A new table that belongs to a household must be added to kitchen/household/transfer.py."""
    carried = {"Companion", "Meal", "ShoppingRecipe", "OwnLine", "Tick", "Recipe", "PrivatePhoto", "MenuRule"}
    staying = {"ImportJob", "Member", "Invitation", "MenuChange", "ExportedEvent"}
    relations = (field for field in Household._meta.get_fields(include_hidden=True) if field.auto_created)
    assert {field.related_model.__name__ for field in relations if field.is_relation} == carried | staying


def test_a_joiners_allergy_is_flagged_and_then_planned_around(member_client, member, partner, starter, put, lexicon):
    monday = put(starter["宫保鸡丁"]).meal.date
    join(partner, invite(member).token)
    assert "partner不能吃：" in member_client.get("/menu/").text
    plan_days(member.household, monday + timedelta(1), 7, people=2, soup=False, lunches=False)
    planned = [dish.recipe for dish in MenuItem.objects.filter(meal__date__gt=monday)]
    assert len(planned) == 14
    assert not any(conflicts(partner.restrictions, recipe, lexicon) for recipe in planned)


def test_notes_and_ratings_stay_personal(member, partner, partner_client, make_recipe):
    recipe = make_recipe("红烧肉", ["五花肉"])
    record_cooking(member, recipe.pk, note="婆婆做的更好吃")
    join(partner, invite(member).token)
    for path in ("/accounts/history/", "/accounts/data/", "/menu/", recipe.get_absolute_url()):
        assert "婆婆" not in partner_client.get(path).text


def test_the_page_says_what_is_shared_before_anything_is(member, partner, partner_client):
    link = invite(member).get_absolute_url()
    assert "只属于自己：评分" in partner_client.get(link).text
    assert Household.objects.count() == 2
    assert partner_client.post(link).url == "/menu/household/"
    assert member.household.members.count() == 2


def test_a_newcomer_registers_once_where_registration_is_closed(member, settings):
    settings.REGISTRATION_OPEN = False
    link = invite(member).get_absolute_url()
    assert Client().post(link, REGISTRATION).url == "/accounts/taste/"
    assert Member.objects.get(username="newcomer").household == member.household
    assert Client().post(link, REGISTRATION | {"username": "second"}).status_code == 404
    assert Member.objects.count() == 2


@pytest.mark.parametrize("end", ["withdrawn", "expired", "sender deactivated"])
def test_an_ended_invitation_admits_nobody(end, member, member_client, partner_client):
    invitation = invite(member)
    if end == "withdrawn":
        member_client.post("/menu/household/invitations/", {"withdraw": invitation.token})
    elif end == "expired":
        Invitation.objects.update(expires=timezone.now())
    else:
        Member.objects.filter(pk=member.pk).update(is_active=False)
    assert partner_client.post(invitation.get_absolute_url()).status_code == 404
    body = {"token": invitation.token}
    assert partner_client.post("/api/v1/me/household/join", body, content_type="application/json").status_code == 400
    assert member.household.members.count() == 1


def test_an_invited_companion_becomes_the_member(member, partner, make_recipe, put):
    companion = Companion(household=member.household, name="太太", allergens=["crustacean"])
    save_diner(companion)
    meal = put(make_recipe("红烧肉", ["五花肉"])).meal
    join(partner, invite(member, companion).token)
    meal.refresh_from_db()
    assert (set(meal.diners), meal.people) == ({member, partner}, 2)
    assert Member.objects.get(pk=partner.pk).allergens == ["peanut", "crustacean"]


def test_the_api_invites_joins_and_leaves(member_client, partner_client):
    body = {"token": member_client.post("/api/v1/me/household/invitations").json()["token"]}
    assert member_client.post("/api/v1/me/household/join", body, content_type="application/json").status_code == 400
    joined = partner_client.post("/api/v1/me/household/join", body, content_type="application/json")
    assert joined.json()["members"] == ["cook", "partner"]
    assert partner_client.post("/api/v1/me/household/leave").json()["members"] == ["partner"]


def test_a_joiners_shopping_link_does_not_open_the_hosts_list(member, partner):
    share(partner.household, on=True)
    link = f"/shopping/shared/{partner.household.shopping_token}/"
    join(partner, invite(member).token)
    assert Client().get(link).status_code == 404


def test_the_household_outlives_all_but_its_last_member(member, partner, fill):
    fill(member, "姜")
    join(partner, invite(member).token)
    member.delete()
    assert holdings(partner)["dishes"] == [["姜炒蛋"]]
    partner.delete()
    assert not Household.objects.exists()
    assert not Recipe.objects.exists()


def test_a_newcomer_is_told_that_they_have_joined(client, member):
    answer = client.post(invite(member).get_absolute_url(), REGISTRATION, follow=True)
    assert [message.level_tag for message in answer.context["messages"]] == ["success"]
