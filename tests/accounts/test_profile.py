import re

import pytest

from accounts.feedback import rate, record_cooking
from accounts.models import Cooking, Feedback, Member
from tests.conftest import PASSWORD


def test_the_answers_are_stored_and_can_be_changed(member_client, member, make_recipe):
    tofu, pork = make_recipe("麻婆豆腐", ["豆腐"]), make_recipe("红烧肉", ["五花肉"])
    answers = {"flavours": ["麻辣"], "loved_foods": ["豆腐", "藕 山药"], "allergens": ["egg"], "picked": [tofu.pk, "x"]}
    assert member_client.post("/accounts/taste/", answers).url == "/"
    member.refresh_from_db()
    assert (member.flavours, member.loved_foods) == (["麻辣"], ["豆腐", "藕", "山药"])
    assert member.restrictions.classes == {"egg"}
    assert 'value="山药" checked' in member_client.get("/accounts/profile/").text

    member_client.post("/accounts/profile/", {"picked": [pork.pk]})
    member.refresh_from_db()
    assert member.flavours == []
    assert member.feedback.get(picked=True).recipe == pork


@pytest.mark.parametrize("typed", ["x" * 41, "\0", ",".join(map(str, range(81)))])
def test_an_impossible_list_of_foods_is_refused_at_its_field(member_client, typed):
    assert "avoided_foods" in member_client.post("/accounts/profile/", {"avoided_foods": typed}).context["form"].errors


def test_changing_the_email_takes_the_password(member_client, member):
    member_client.post("/accounts/email/", {"email": "thief@example.org", "password": "guess"})
    assert not Member.objects.get().email
    member_client.post("/accounts/email/", {"email": "cook@example.org", "password": PASSWORD})
    assert Member.objects.get().email == "cook@example.org"


def test_an_older_email_form_keeps_the_newer_address(member_client, member):
    older = member_client.get("/accounts/email/").context["form"]["baseline"].value()
    member_client.post("/accounts/email/", {"email": "cook@example.org", "password": PASSWORD})
    member_client.post("/accounts/email/", {"email": "", "password": PASSWORD, "baseline": older})
    assert Member.objects.get().email == "cook@example.org"


def test_leaving_deletes_all_that_the_member_stored(member_client, member, make_recipe):
    recipe = make_recipe("红烧肉")
    rate(member, recipe.pk, 5)
    record_cooking(member, recipe.pk)
    assert member_client.post("/accounts/leave/", {"password": "guess"}).status_code == 200
    assert member_client.post("/accounts/leave/", {"password": PASSWORD}).status_code == 302
    assert not any(model.objects.exists() for model in (Member, Feedback, Cooking))


def test_leaving_says_whether_the_households_recipes_go_too(member_client, member, make_member):
    assert "自家菜谱和照片也一并删除" in member_client.get("/accounts/leave/").text
    Member.objects.filter(pk=make_member("partner").pk).update(household=member.household)
    page = member_client.get("/accounts/leave/").text
    assert "留给其他家庭成员" in page
    assert "一并删除" not in page


def test_the_only_admin_cannot_leave(admin_client):
    assert "唯一的管理员" in admin_client.post("/accounts/leave/", {"password": "password"}).text


HOUSEHOLD = {"people": 1, "cooks_for": ["elderly"], "weekday_minutes": 20, "equipment": ["rice-cooker"]}


def household_answers():
    household = Member.objects.get().household
    return {name: getattr(household, name) for name in HOUSEHOLD}


def test_the_household_questions_are_stored_and_can_be_skipped(member_client):
    assert member_client.post("/accounts/taste/", {}).url == "/"
    assert household_answers() == {"people": 2, "cooks_for": [], "weekday_minutes": None, "equipment": []}
    member_client.post("/accounts/taste/", {f"household-{name}": value for name, value in HOUSEHOLD.items()})
    assert household_answers() == HOUSEHOLD
    assert 'value="rice-cooker" checked' in member_client.get("/accounts/profile/").text


@pytest.mark.parametrize(("equipment", "warnings"), [([], 0), (["stove", "oven"], 0), (["air-fryer", "oven"], 1)])
def test_appliances_without_a_stove_are_pointed_out_once(member_client, equipment, warnings):
    pages = [member_client.post("/accounts/profile/", {"household-equipment": equipment}, follow=True) for _ in "12"]
    assert [page.text.count("你没有勾选炉灶") for page in pages] == [warnings, 0]


def test_the_api_stores_the_household_answers_within_their_limits(member_client):
    def put(answers):
        return member_client.put("/api/v1/me/profile", answers, "application/json")

    assert put(HOUSEHOLD).json().items() >= HOUSEHOLD.items()
    assert [put(bad).status_code for bad in ({"people": 0}, {"weekday_minutes": 999}, {"equipment": ["x"]})] == [
        400
    ] * 3
    put({"flavours": ["麻辣"]})
    assert household_answers() == HOUSEHOLD


@pytest.mark.parametrize("mistake", [{"avoided_foods": "x" * 41}, {"household-people": 99}])
def test_an_error_saves_nothing_and_keeps_the_tapped_dishes(member_client, make_recipe, mistake):
    tofu = make_recipe("麻婆豆腐", ["豆腐"])
    answers = {"picked": [tofu.pk], "flavours": ["麻辣"], "household-equipment": ["oven"]}
    page = member_client.post("/accounts/taste/", answers | mistake).text
    assert all(f'value="{value}" checked' in page for value in (tofu.pk, "麻辣", "oven"))
    assert (Member.objects.get().flavours, household_answers()["equipment"]) == ([], [])


def test_food_chips_are_in_the_language_of_the_page(member_client):
    page = member_client.get("/accounts/taste/", headers={"Accept-Language": "en"}).text
    assert 'value="羊肉">lamb<' in page
    assert not re.findall(r'_foods" value="[^"]+">([^a-zA-Z<]+)<', page)
    assert 'value="羊肉">羊肉<' in member_client.get("/accounts/taste/", headers={"Accept-Language": "zh"}).text


def test_registering_from_a_recipe_leads_back_to_it(client, make_recipe):
    recipe = make_recipe("麻婆豆腐", ["豆腐"]).get_absolute_url()
    register = re.search(r'href="(/accounts/register/[^"]*)"', client.get(f"/accounts/login/?next={recipe}").text)[1]
    taste = client.post(register, {"username": "ann", "password1": PASSWORD, "password2": PASSWORD}).url
    assert f'href="{recipe}">跳过' in client.get(taste).text
    assert client.post(taste, {}).url == recipe
    assert client.post("/accounts/taste/?next=//elsewhere.example/", {}).url == "/"
