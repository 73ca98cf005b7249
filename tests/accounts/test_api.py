import re

import pytest
from django.test import Client

from accounts.account_forms import MOST_TOKENS
from accounts.tokens import issue_token


@pytest.fixture
def rating_url(make_recipe):
    return f"/api/v1/me/ratings/{make_recipe('红烧肉').pk}"


def put(client, url, rating=5, **headers):
    return client.put(url, {"rating": rating}, "application/json", headers=headers).status_code


def test_a_token_works_until_it_is_revoked(member_client, member, rating_url):
    token = re.search(r"zw_[\w-]+", member_client.post("/accounts/tokens/", {"name": "script"}).text)[0]
    assert token not in member_client.get("/accounts/tokens/").text
    program = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {token}"})
    assert put(program, rating_url, 3) == 200
    assert member.feedback.get().rating == 3
    assert program.delete(rating_url).status_code == 204
    assert member.feedback.get().rating is None

    member_client.post(f"/accounts/tokens/{member.tokens.get().pk}/revoke/")
    assert put(program, rating_url) == 401
    assert program.get("/api/v1/recipes").status_code == 401


def test_the_cookie_needs_a_csrf_token(member, rating_url):
    client = Client(enforce_csrf_checks=True)
    assert put(client, rating_url) == 401
    client.force_login(member)
    assert put(client, rating_url) == 403
    client.get("/accounts/tokens/")
    assert put(client, rating_url, x_csrftoken=client.cookies["csrftoken"].value) == 200


@pytest.mark.parametrize("rating", [0, 6, 2.5, "five", True, None, 10**30])
def test_a_rating_is_a_whole_number_from_one_to_five(member_client, rating_url, rating):
    assert put(member_client, rating_url, rating) == 422


@pytest.mark.parametrize("recipe_id", [987654, 10**30])
def test_an_unknown_recipe_cannot_be_rated(member_client, recipe_id):
    assert put(member_client, f"/api/v1/me/ratings/{recipe_id}") == 404


@pytest.mark.parametrize("header", ["Token {}", "Basic {}", "{}", "Bearer", "Bearer {}x"])
def test_a_token_that_is_sent_wrongly_never_passes_as_a_guest(client, member, header):
    headers = {"Authorization": header.format(issue_token(member, "script"))}
    assert client.get("/api/v1/recipes", headers=headers).status_code == 401


def test_a_member_has_a_limited_number_of_tokens(member_client, member):
    for _ in range(MOST_TOKENS + 1):
        page = member_client.post("/accounts/tokens/", {"name": "script"})
    assert (member.tokens.count(), bool(page.context["form"].errors)) == (MOST_TOKENS, True)
