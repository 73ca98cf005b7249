import re

import pytest
from django.urls import reverse

from accounts.feedback import rate, record_cooking, set_mark
from recipes.models import Recipe
from recommender.evaluation.outcomes import section_outcomes
from recommender.index.current import catalogue_for
from recommender.personal.training import train

ENGLISH = {"Accept-Language": "en"}
FROM_HOME = {"Referer": "http://testserver/"}


def linked(response):
    return [int(pk) for pk in re.findall(r'href="/recipes/(\d+)/"', response.text)]


def test_an_empty_site_says_what_to_do(member_client):
    assert "No recipes yet" in member_client.get("/", headers=ENGLISH).text
    assert member_client.get("/today/").status_code == member_client.get(reverse("profile")).status_code == 200
    assert member_client.get("/api/v1/me/recommendations").json()["items"] == []


def test_a_guest_gets_a_mix_within_the_restrictions_of_the_address(ids, client):
    response = client.get("/?avoid=虾", headers=ENGLISH)
    assert len(linked(response)) > 10
    assert not set(linked(response)) & {pk for title, pk in ids.items() if "虾" in title}
    assert "4 dishes are hidden" in response.text
    assert not response.cookies


def test_the_api_gives_the_home_pages_first_row(ids, member, member_client):
    rate(member, ids["清蒸鲈鱼"], 5)
    items = member_client.get("/api/v1/me/recommendations?limit=25").json()["items"]
    scores = [item["score"] for item in items]
    assert [item["id"] for item in items[:10]] == linked(member_client.get("/"))[:10]
    assert len({item["id"] for item in items}) == 25
    assert scores == sorted(scores, reverse=True)
    assert all(item["reasons"] for item in items)


def test_the_api_needs_a_member_and_a_sane_limit(db, client, member):
    assert client.get("/api/v1/me/recommendations").status_code == 401
    client.force_login(member)
    assert client.get("/api/v1/me/recommendations?limit=101").status_code == 422


def test_titles_and_foods_stay_text(ids, member, member_client, make_recipe):
    member.loved_foods = ["<i>"]
    member.save()
    make_recipe("豆腐<i>", ["豆腐"])
    rate(member, make_recipe("<b>豆腐", ["豆腐"]).pk, 5)
    page = member_client.get("/").text
    assert "&lt;b&gt;豆腐" in page
    assert not re.search("<[bi]>", page)


@pytest.mark.parametrize("passed", ["x", "9" * 400, "1.1.-1", "²"])
def test_the_deal_takes_any_address(ids, client, passed):
    assert len(linked(client.get("/today/", {"passed": passed}))) == 1


def test_the_grid_keeps_earlier_picks_and_obeys_restrictions(ids, make_member, client):
    member = make_member("plain", diet="vegetarian")
    set_mark(member, ids["柠檬水"], "picked", True)
    client.force_login(member)
    boxes = dict(re.findall(r'name="picked" value="(\d+)"( checked)?', client.get(reverse("taste")).text))
    assert [pk for pk, checked in boxes.items() if checked] == [str(ids["柠檬水"])]
    assert len(boxes) > 5
    assert not Recipe.objects.filter(pk__in=boxes, category__in=["荤菜", "水产"])


def test_the_number_of_queries_is_fixed(ids, member, make_member, member_client, django_assert_num_queries):
    for someone in (member, make_member("b"), make_member("c")):
        record_cooking(someone, ids["清蒸鲈鱼"])
    train()
    catalogue_for(member)  # Only a household's first page lists its private recipes.
    with django_assert_num_queries(6 + 4):  # The last four count what was shown, after it is sent.
        member_client.get("/")
    with django_assert_num_queries(6):
        member_client.get("/api/v1/me/recommendations")
    member_client.logout()
    with django_assert_num_queries(1):
        member_client.get("/")


def test_outcomes_count_only_what_was_opened_from_a_section(ids, member, member_client):
    member_client.get("/")
    saved, cooked, from_elsewhere, *_ = linked(member_client.get("/"))
    for pk in (saved, saved, cooked, ids["辣椒酱"]):
        member_client.get(f"/recipes/{pk}/", headers=FROM_HOME)
    member_client.get(f"/recipes/{from_elsewhere}/", headers={"Referer": "http://testserver/search/"})
    set_mark(member, saved, "favourite", True)
    for pk in (cooked, from_elsewhere):
        record_cooking(member, pk)
    for_you, quick = section_outcomes()
    assert (for_you[1:], quick[2:]) == ((20, 2, 1, 1), (0, 0, 0))


def test_signing_out_leaves_no_trace_of_what_was_shown(ids, member_client):
    member_client.get("/")
    assert member_client.cookies["shown-for-you"].value
    member_client.post(reverse("logout"))
    assert not any(cookie.value for name, cookie in member_client.cookies.items() if name.startswith("shown-"))


def test_dishes_are_dealt_in_place_and_back_finds_the_last(ids, live_server, page):
    page.goto(live_server.url)
    page.get_by_role("link", name="帮我挑一道").click()
    first = page.locator(".dealt h2").inner_text()
    page.get_by_role("link", name="换一道").click()
    page.locator(".dealt h2", has_not_text=first).wait_for()
    second = page.locator(".dealt h2").inner_text()
    assert page.url.startswith(f"{live_server.url}/?dealt=")
    page.locator(".dealt .primary").click()
    page.wait_for_url("**/recipes/*/")
    page.go_back()
    page.reload()
    assert page.locator(".dealt h2").inner_text() == second


def test_a_remembered_deal_obeys_the_restrictions(ids, client):
    address = f"/today/?dealt={ids['红烧虾']}"
    assert linked(client.get(address)) == [ids["红烧虾"]] != linked(client.get(address + "&avoid=虾"))
