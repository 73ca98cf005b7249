"""Walk every address of the site as each kind of visitor, and check what it shows and changes."""

import json
import re

import pytest
from django.contrib.admindocs.views import extract_views_from_urlpatterns, simplify_regex
from django.core.management.color import no_style
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from accounts.models import ApiToken, Cooking, Feedback
from kitchen.models import Companion, Household, Meal, MenuItem, OwnLine, ShoppingRecipe
from recipes.importing.run import Options, import_recipes
from recipes.models import ImportJob, PrivatePhoto, Recipe, ShareLink
from recipes.photo_store import PhotoStore
from recipes.photos import photo_url
from recommender.index.build import rebuild
from tests.file_fixtures import jpeg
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
FOR_STAFF = re.compile(r"/admin/(?!login/)|/welcome/|/recipes/(offers|1/edit)/")
FOR_ADMINS = re.compile(r"/admin/(accounts|auth|axes|django_tasks\w*|kitchen)/")
PATTERNS = sorted({simplify_regex(found[1]) for found in extract_views_from_urlpatterns(urlpatterns)})
PATHS = sorted({re.sub("<.*?>", "1", pattern) for pattern in PATTERNS})
ANY_FORM = {"name": "x", "rating": 1, "remove": 1, "action": "remove", "people": 3, "post": "yes"}


@pytest.fixture
def owner(make_member, make_recipe):
    """Return a member who owns row 1 of every personal table."""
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
    reset_sequences()
    return owner


def reset_sequences():
    """Keep PostgreSQL from handing out again the ids that a fixture chose."""
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), [Recipe, *PERSONAL]):
            cursor.execute(statement)


def signed_in(member):
    client = Client()
    if member:
        client.force_login(member)
    return client


def belongings():
    return [list(model.objects.filter(pk=1).values()) for model in PERSONAL]


def walk(visitor):
    """Yield each answer while its changes still stand. Every request starts from the same database and cookies."""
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
    """Return the addresses that answer the visitor, and check that none shows or touches what the owner has."""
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


PRIVATE_ID = 2
PRIVATE_TITLE = "秘制红烧肉"
# Each value is one that the private recipe would answer, complete, correct or add to a count.
PROBES = [
    {"q": "秘制"},
    {"q": "mizhihongshaorou", "tag": "家传"},
    {"have": "五花肉", "recipe": PRIVATE_ID, "offer": PRIVATE_ID},
]
TAKES_PROBES = re.compile(
    r"/(api/v1/recipes$|(recipes|fridge|today)/$|search/|photos/|admin/(recommender/|recipes/recipe/$))"
)
# These differ from one request to the next: random tokens, a new recipe's key, and the time of the index's build.
VOLATILE = re.compile(
    r'(name="(csrfmiddlewaretoken|page_id)" value=|csrf-token=)"[^"]*"|"readonly">[0-9a-f]{12}<|建于 .*? 秒'
)


@pytest.fixture
def add_private_recipes(owner, tmp_path):
    """Return a function that gives the owner a version of recipe 1, with all that can hang on it, and an import."""

    def add():
        recipe = Recipe.objects.create(
            pk=PRIVATE_ID,
            household=owner.household,
            original_id=1,
            title=PRIVATE_TITLE,
            ingredients=["五花肉 500克", "咕噜噜粉 5克"],
            steps=["炖一小时。"],
            tags=["家传"],
            source=SECRET,
            photo=PhotoStore(owner.household_id).store(jpeg()),
        )
        reset_sequences()
        ShareLink.objects.create(recipe=recipe)
        Feedback.objects.create(member=owner, recipe=recipe, rating=5, favourite=True)
        Cooking.objects.create(member=owner, recipe=recipe, date=timezone.localdate())
        MenuItem.objects.create(meal_id=1, recipe=recipe)
        ImportJob.objects.create(pk=PRIVATE_ID, household=owner.household, name=SECRET)
        (file := tmp_path / "a.json").write_text(json.dumps({"title": "秘制卤肉", "ingredients": ["五花肉"]}))
        import_recipes([file], Options(household_id=owner.household_id))
        return recipe

    return add


def private_paths():
    """Return every address, with the public recipe's id and with the private one's, and that of its photo."""
    photo = photo_url(PhotoStore(household_id=0).name_of(jpeg()), "card")
    return sorted({*PATHS, *(re.sub("<.*?>", str(PRIVATE_ID), pattern) for pattern in PATTERNS), photo})


def text_of(response):
    """Return a response's text, in which JSON has its Chinese unescaped."""
    text = response.getvalue().decode(errors="replace")
    is_json = response.get("Content-Type", "").startswith("application/json")
    return json.dumps(json.loads(text), ensure_ascii=False) if is_json and text else text


def answers_to(client):
    """Return the status and text of every address under each probe. No request leaves a trace for the next."""
    answers = {}
    for path in private_paths():
        for number, probe in enumerate([{}, *PROBES] if TAKES_PROBES.match(path) else [{}]):
            with transaction.atomic():
                response = client.get(path, probe)
                answers[path, number] = response.status_code, VOLATILE.sub("", text_of(response))
                transaction.set_rollback(True)
    return answers


def new_lines(before, after):
    return [after[0], *set(after[1].splitlines()) - set(before[1].splitlines())]


@pytest.mark.parametrize("visitor", [None, "member", "admin_user"])
def test_no_address_answers_differently_once_another_household_has_private_recipes(
    request, add_private_recipes, visitor
):
    client = signed_in(visitor and request.getfixturevalue(visitor))
    rebuild()
    before = answers_to(client)
    add_private_recipes()
    rebuild()
    after = answers_to(client)
    changed = {
        address: new_lines(before[address], after[address]) for address in before if before[address] != after[address]
    }
    assert changed == {}


def test_the_same_walk_shows_the_owner_their_private_recipe(owner, add_private_recipes):
    add_private_recipes()
    showing = {path for (path, _), (_, text) in answers_to(signed_in(owner)).items() if PRIVATE_TITLE in text}
    assert showing >= {
        *("/recipes/", "/search/", "/search/suggestions/", "/fridge/", "/menu/", "/recipes/own/", "/accounts/data/"),
        *("/recipes/2/", "/recipes/2/edit/", "/recipes/2/cook/", "/api/v1/recipes/2", "/api/v1/me/recipes/2"),
    }


@pytest.mark.parametrize("visitor", ["member", "admin_user"])
def test_nobody_else_changes_a_private_recipe_or_makes_a_row_point_at_it(request, add_private_recipes, visitor):
    recipe, visitor = add_private_recipes(), request.getfixturevalue(visitor)
    cookies = signed_in(visitor).cookies.output(attrs=[], header="", sep=";")
    client, form = (
        Client(headers={"Cookie": cookies}),
        ANY_FORM | {"recipe": recipe.pk, "title": "x", "action": "offer"},
    )

    def private_rows():
        relations = (field for field in Recipe._meta.get_fields(include_hidden=True) if field.auto_created)
        pointing = (
            each.related_model._base_manager.filter(**{each.field.name: recipe})
            for each in relations
            if each.is_relation
        )
        itself = Recipe.objects.values("title", "household", "revision").get(pk=recipe.pk)
        return [itself, *(list(rows.values()) for rows in (PrivatePhoto.objects, *pointing))]

    before = private_rows()
    for path in private_paths():
        for method in ("post", "put", "delete") if path.startswith("/api/") else ("post",):
            with transaction.atomic():
                options = {"content_type": "application/json"} if path.startswith("/api/") else {}
                response = getattr(client, method)(path, form, **options)
                assert response.status_code < 500, path
                assert PRIVATE_TITLE not in text_of(response), path
                assert private_rows() == before, path
                transaction.set_rollback(True)
