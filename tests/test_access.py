"""Walk every address of the site as each kind of visitor, with GET and with POST."""

import re

import pytest
from django.contrib.admindocs.views import extract_views_from_urlpatterns, simplify_regex
from django.core.management.color import no_style
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from accounts.models import ApiToken, Cooking, Feedback
from kitchen.models import Companion, Household, Meal, MenuItem, OwnLine, ShoppingRecipe
from recipes.models import Recipe
from zhiwei.urls import urlpatterns

SECRET = "only-the-owner-knows"
PERSONAL = [Feedback, Cooking, ApiToken, Companion, OwnLine, ShoppingRecipe, Meal, MenuItem]
SAME_FOR_ALL = {"/manifest.webmanifest", "/service-worker.js"}
PUBLIC = {
    *("/", "/today/", "/recipes/", "/search/", "/search/suggestions/", "/fridge/", "/offline/", "/healthz"),
    "/recipes/paste/share/",
    *("/recipes/1/", "/recipes/1/similar/", "/recipes/1/nutrition/", "/recipes/1/cook/", "/recipes/1/goes-with/"),
    *("/accounts/register/", "/accounts/login/", "/accounts/restrictions/", "/admin/login/"),
    *("/accounts/reset/", "/accounts/reset/sent/", "/accounts/reset/1/1/"),
    *("/api/v1/docs", "/api/v1/openapi.json", "/api/v1/recipes", "/api/v1/recipes/1", "/api/v1/recipes/1/similar"),
    *SAME_FOR_ALL,
}
FOR_STAFF = re.compile(r"/admin/(?!login/)|/welcome/|/recipes/(add|1/edit)/")
FOR_ADMINS = re.compile(r"/admin/(accounts|auth|axes|django_tasks\w*|kitchen)/")
PATHS = sorted(
    {re.sub("<.*?>", "1", simplify_regex(found[1])) for found in extract_views_from_urlpatterns(urlpatterns)}
)
ANY_FORM = {"name": "x", "rating": 1, "remove": 1, "action": "remove", "people": 3, "post": "yes"}


@pytest.fixture
def owner(make_member, make_recipe):
    """A member who owns row 1 of every personal table."""
    owner = make_member("owner", pk=10**6, avoided_foods=[SECRET])
    Household.objects.filter(members=owner).update(pantry=[SECRET])
    recipe = make_recipe("红烧肉", ["五花肉 500克"], ["炖40分钟。"], pk=1)
    own = {"pk": 1, "member": owner}
    shared = {"pk": 1, "household": owner.household}
    Feedback.objects.create(**own, recipe=recipe, rating=5)
    Cooking.objects.create(**own, recipe=recipe, note=SECRET)
    ApiToken.objects.create(**own, name=SECRET)
    Companion.objects.create(**shared, name=SECRET)
    OwnLine.objects.create(**shared, text=SECRET)
    ShoppingRecipe.objects.create(**shared, recipe=recipe)
    MenuItem.objects.create(
        pk=1, recipe=recipe, meal=Meal.objects.create(**shared, date=timezone.localdate(), people=2)
    )
    with connection.cursor() as cursor:  # PostgreSQL would hand out 1 again
        for statement in connection.ops.sequence_reset_sql(no_style(), [Recipe, *PERSONAL]):
            cursor.execute(statement)
    return owner


def signed_in(member):
    client = Client()
    if member:
        client.force_login(member)
    return client


def belongings():
    return [list(model.objects.filter(pk=1).values()) for model in PERSONAL]


def walk(visitor):
    """Each answer, while what it changed still stands. Every request starts from the same database and cookies."""
    cookies = signed_in(visitor).cookies.output(attrs=[], header="", sep=";")
    client = Client(headers={"Cookie": cookies})
    for path in PATHS:
        for method in ("get", "post"):
            with transaction.atomic():
                response = getattr(client, method)(path, ANY_FORM if method == "post" else {})
                assert response.status_code < 500, path
                assert "default-src 'self'" in response["Content-Security-Policy"], path
                assert ("no-store" if visitor else "private") in response["Cache-Control"] or path in SAME_FOR_ALL, path
                yield path, response
                transaction.set_rollback(True)


def opened_by(visitor):
    """The addresses that answer someone who is not the owner. None of them shows or touches what the owner has."""
    before, opened = belongings(), set()
    for path, response in walk(visitor):
        assert SECRET.encode() not in response.getvalue(), path
        assert belongings() == before or (FOR_STAFF.match(path) and visitor.is_staff), path
        if response.status_code == 200:
            opened.add(path)
    return opened


def test_a_guest_opens_just_the_public_pages(owner):
    assert opened_by(None) == PUBLIC


def test_a_member_sees_their_own(owner):
    showing = {path for path, response in walk(owner) if SECRET.encode() in response.getvalue()}
    assert showing >= {
        "/accounts/profile/",
        "/accounts/history/",
        "/accounts/data/",
        "/menu/household/1/",
        "/shopping/",
    }


def test_another_member_opens_nothing_of_the_staff(owner, member):
    opened = opened_by(member)
    assert "/accounts/profile/" in opened
    assert list(filter(FOR_STAFF.match, opened)) == []


def test_an_editor_opens_nothing_about_people(owner, editor):
    opened = opened_by(editor)
    assert {"/recipes/1/edit/", "/admin/recipes/food/", "/admin/recommender/attribute/"} <= opened
    assert list(filter(FOR_ADMINS.match, opened)) == []


def test_an_admin_manages_people_without_reading_their_notes(owner, admin_user):
    assert {"/admin/accounts/member/", "/admin/auth/group/"} <= opened_by(admin_user)
