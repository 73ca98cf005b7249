import re
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from axes.models import AccessAttempt
from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.db.models import F
from django.test import Client

from accounts import limits
from accounts.models import Member
from accounts.tokens import first_admin_path, issue_token, reset_path
from tests.conftest import PASSWORD

pytestmark = pytest.mark.django_db


NEW_PASSWORD = {"new_password1": "twice-cooked-pork", "new_password2": "twice-cooked-pork"}


def join(client, name="newcomer", path="/accounts/register/", **extra):
    return client.post(path, {"username": name, "password1": PASSWORD, "password2": PASSWORD}, **extra)


def sign_in(client, password=PASSWORD, name="cook", **extra):
    return client.post("/accounts/login/", {"username": name, "password": password}, **extra)


def test_registering_needs_no_email_signs_in_and_leads_to_the_taste_questions(client):
    assert join(client).url == "/accounts/taste/"
    member = get_user(client)
    assert (member.username, member.is_staff) == ("newcomer", False)


def test_a_name_that_differs_only_in_case_is_taken(client, member):
    assert "username" in join(client, "COOK").context["form"].errors


def test_a_name_taken_at_the_last_moment_is_an_error_at_its_field(client, transactional_db, monkeypatch):
    monkeypatch.setattr(Member, "set_password", lambda member, _: Member.objects.create(username=member.username))
    assert "username" in join(client).context["form"].errors


def test_errors_are_in_chinese_and_at_their_fields(client):
    page = client.post("/accounts/register/", {"username": "小 王", "password1": "x7!k", "password2": "x7!k"})
    errors = page.context["form"].errors
    assert errors["password1"] == ["密码太短，至少要 8 位。"]
    assert "汉字" in errors["username"][0]


def test_a_guests_restrictions_come_along_into_the_account(client):
    client.post("/accounts/restrictions/", {"allergens": ["peanut"], "diet": "vegan", "avoided_foods": ["香菜"]})
    join(client)
    member = get_user(client)
    assert (member.allergens, member.diet, member.avoided_foods) == (["peanut"], "vegan", ["香菜"])


def test_registration_can_be_closed(client, settings):
    settings.REGISTRATION_OPEN = False
    assert join(client).status_code == 403
    assert not Member.objects.exists()


def test_the_first_admins_link_works_once(client):
    link = first_admin_path()
    assert join(client, "first", link).url == "/welcome/"
    assert get_user(client).is_superuser
    assert "HowToCook" in client.get("/welcome/").text
    assert join(client, "second", link).status_code == 404
    assert first_admin_path() is None
    Member.objects.all().delete()
    assert join(client, "second", link).status_code == 404
    assert join(client, "second", first_admin_path()).url == "/welcome/"


def test_a_forged_link_creates_no_admin(client):
    assert join(client, path=first_admin_path()[:-3] + "xx/").status_code == 404


def test_signing_out_clears_the_device(member_client):
    assert member_client.get("/accounts/logout/").status_code == 405
    assert member_client.post("/accounts/logout/")["Clear-Site-Data"] == '"storage"'
    assert get_user(member_client).is_anonymous


def test_the_password_can_be_changed(member_client):
    member_client.post("/accounts/password/", {"old_password": PASSWORD, **NEW_PASSWORD})
    assert get_user(member_client).check_password("twice-cooked-pork")


def follow_reset_link(client, text):
    link = urlsplit(re.search(r"http://\S+/accounts/reset/[\w-]+/[\w-]+/", text)[0]).path
    client.post(client.get(link).url, NEW_PASSWORD)
    return link


def test_a_password_is_reset_by_mail_where_the_site_has_mail(client, make_member, settings, mailoutbox):
    settings.MAIL_SERVER = {"EMAIL_HOST": "localhost"}
    make_member("cook", email="cook@example.org")
    client.post("/accounts/reset/", {"email": "cook@example.org"})
    follow_reset_link(client, mailoutbox[0].body)
    assert sign_in(client, "twice-cooked-pork").status_code == 302


def test_without_mail_an_admin_makes_a_link_that_works_once(client, admin_client, member):
    assert "管理员" in client.get("/accounts/reset/").text
    action = {"action": "make_reset_links", "_selected_action": member.pk}
    link = follow_reset_link(client, admin_client.post("/admin/accounts/member/", action, follow=True).text)
    assert sign_in(client, "twice-cooked-pork").status_code == 302
    assert "已用过" in client.get(link).text


def test_guessing_locks_out_the_guesser_and_not_the_member(client, member):
    for _ in range(5):
        sign_in(client, "wrong", REMOTE_ADDR="203.0.113.9")
    assert sign_in(client, REMOTE_ADDR="203.0.113.9").status_code == 429
    assert sign_in(client, REMOTE_ADDR="203.0.113.10").status_code == 302


@pytest.mark.parametrize(("path", "limit"), [("register", 50), ("reset", 10), ("login", 100)])
def test_one_address_behind_a_proxy_is_limited_whatever_it_claims(client, settings, path, limit):
    settings.PROXIES = 1

    def post(forwarded):
        return client.post(f"/accounts/{path}/", headers={"X-Forwarded-For": forwarded}).status_code

    assert {post(f"198.51.100.{claim}, 203.0.113.9") for claim in range(limit)} == {200}
    assert post("198.51.100.200, 203.0.113.9") == 429
    assert post("203.0.113.10") == 200


@pytest.mark.parametrize("way", ["change", "reset", "admin", "disabled"])
def test_a_new_password_revokes_the_tokens(member_client, admin_client, member, way):
    issue_token(member, "script")
    if way == "change":
        member_client.post("/accounts/password/", {"old_password": PASSWORD, **NEW_PASSWORD})
    elif way == "reset":
        follow_reset_link(Client(), f"http://testserver{reset_path(Member.objects.get(pk=member.pk))}")
    else:
        form = dict.fromkeys(["password1", "password2"], "twice-cooked-pork")
        form |= {"usable_password": "true"} if way == "admin" else {"usable_password": "false", "unset-password": "1"}
        admin_client.post(f"/admin/accounts/member/{member.pk}/password/", form)
    assert not member.tokens.exists()


def test_a_lockout_says_how_long_it_lasts_and_trying_does_not_renew_it(client, member):
    def let_pass(minutes):
        AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=minutes))

    for _ in range(5):
        sign_in(client, "wrong")
    let_pass(10)
    refused = sign_in(client, "wrong")
    assert int(refused["Retry-After"]) <= 5 * 60
    assert re.search("[1-5] 分钟", refused.text)
    let_pass(6)
    assert sign_in(client).status_code == 302


def test_a_reset_lifts_the_lockout(client, member):
    for _ in range(5):
        sign_in(client, "wrong")
    follow_reset_link(client, f"http://testserver{reset_path(member)}")
    assert sign_in(client, "twice-cooked-pork").status_code == 302


def test_one_address_starts_a_limited_number_of_guest_sessions(client, monkeypatch):
    monkeypatch.setattr(limits, "GUEST_SESSIONS_PER_HOUR", 2)
    guests = [client, Client(), Client(), client]
    statuses = [guest.post("/accounts/restrictions/", {"allergens": "egg"}).status_code for guest in guests]
    assert (statuses, Session.objects.count()) == ([302, 302, 429, 302], 2)
