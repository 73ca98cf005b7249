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


def test_leaving_deletes_all_that_the_member_stored(member_client, member, make_recipe):
    recipe = make_recipe("红烧肉")
    rate(member, recipe.pk, 5)
    record_cooking(member, recipe.pk)
    assert member_client.post("/accounts/leave/", {"password": "guess"}).status_code == 200
    assert member_client.post("/accounts/leave/", {"password": PASSWORD}).status_code == 302
    assert not any(model.objects.exists() for model in (Member, Feedback, Cooking))


def test_the_only_admin_cannot_leave(admin_client):
    assert "唯一的管理员" in admin_client.post("/accounts/leave/", {"password": "password"}).text
