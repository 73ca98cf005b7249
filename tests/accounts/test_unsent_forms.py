import pytest
from django.test import Client

from accounts import unsent_forms
from accounts.models import Cooking
from tests.conftest import PASSWORD
from tests.support.forms import form_values

OWN_PAGE = {"Origin": "http://testserver"}


@pytest.fixture
def address(make_recipe):
    return f"/accounts/cooked/{make_recipe('红烧肉').pk}/"


def test_a_form_is_offered_again_after_signing_in_until_it_is_sent(client, member, address):
    sign_in = client.post(address, {"note": "少放糖"}, headers=OWN_PAGE).url
    resend = client.post(sign_in, {"username": "cook", "password": PASSWORD}).url
    client.post(address, form_values(client.get(resend), "note"))
    assert Cooking.objects.get().note == "少放糖"
    assert client.get(resend).url == "/"


def test_a_form_too_large_to_keep_is_handed_back(client, address, monkeypatch):
    monkeypatch.setattr(unsent_forms, "MOST_CHARACTERS", 10)
    assert form_values(client.post(address, {"note": "少放糖"}, headers=OWN_PAGE), "note")["note"] == ["少放糖"]


def test_a_password_is_never_kept(client, db):
    client.post("/accounts/email/", {"email": "cook@example.org", "password": PASSWORD}, headers=OWN_PAGE)
    assert unsent_forms.SESSION_KEY not in client.session


def test_a_form_with_an_old_csrf_token_is_offered_again_only_from_the_sites_own_page(member, address):
    client = Client(enforce_csrf_checks=True)
    client.force_login(member)
    for headers in ({}, {"Origin": "http://elsewhere.test"}):
        assert "少放糖" not in client.post(address, {"note": "少放糖"}, headers=headers).text
    client.post(address, form_values(client.post(address, {"note": "少放糖"}, headers=OWN_PAGE), "note"))
    assert Cooking.objects.get().note == "少放糖"
