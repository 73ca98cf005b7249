import base64

import pytest
from django.test import Client

from accounts.tokens import issue_token
from recipes.models import Recipe
from tests.file_fixtures import jpeg

RECIPES = "/api/v1/me/recipes"
CONGEE = {"title": "皮蛋瘦肉粥", "ingredients": ["大米 100克", "皮蛋 2个"], "steps": ["煮"], "minutes": 40}


@pytest.fixture
def call(member):
    """Return a function that calls the API with the member's token."""
    client = Client(headers={"Authorization": f"Bearer {issue_token(member, 'test')}", "Accept-Language": "en"})
    return lambda method, path, body=None: getattr(client, method)(path, body, content_type="application/json")


def test_a_recipe_is_added_found_replaced_and_deleted(call, visit, stranger):
    photo = "data:image/jpeg;base64," + base64.b64encode(jpeg()).decode()
    pk = call("post", RECIPES, CONGEE | {"photo": photo}).json()["id"]
    (item,) = call("get", "/api/v1/recipes?q=皮蛋").json()["items"]
    assert (item["id"], item["is_private"], call("get", item["photo"]).status_code) == (pk, True, 200)
    assert visit(stranger).get("/api/v1/recipes?q=皮蛋").json()["count"] == 0

    assert call("put", f"{RECIPES}/{pk}", {"title": "白粥", "ingredients": ["大米"]}).status_code == 200
    assert Recipe.objects.values_list("title", "steps", "minutes").get() == ("白粥", [], None)
    assert call("get", item["photo"]).status_code == 200
    assert [each["title"] for each in call("get", RECIPES).json()["items"]] == ["白粥"]

    assert call("delete", f"{RECIPES}/{pk}").status_code == 204
    assert [call("get", path).status_code for path in (f"/api/v1/recipes/{pk}", item["photo"])] == [404, 404]


def test_a_record_that_is_sent_back_changes_nothing(call, private):
    address, before = f"{RECIPES}/{private.pk}", Recipe.objects.values().get()
    assert call("put", address, call("get", address).json()).json()["remarks"] == []
    assert Recipe.objects.values().get() | {"revision": 0} == before | {"revision": 0}
    call("put", address, CONGEE | {"photo": "", "step_photos": []})
    assert Recipe.objects.values_list("photo", "step_photos").get() == ("", [])


def test_what_is_left_out_is_named_and_no_link_is_fetched(call, web):
    remarks = call("post", RECIPES, CONGEE | {"photo": "http://food.test/a.jpg", "household": 7}).json()["remarks"]
    assert ["household" in remarks[0], "only editors" in remarks[1], web.dialled] == [True, True, []]


@pytest.mark.parametrize(
    "body", [{}, [], {"title": " "}, {"title": "长" * 301}, {"title": {"a": []}}, CONGEE | {"steps": ["煮" * 9000] * 4}]
)
def test_a_bad_record_is_refused(call, body):
    assert call("post", RECIPES, body).status_code in {400, 422}
    assert not Recipe.objects.exists()


def test_the_quota_holds(call, private, settings):
    settings.RECIPE_QUOTA = 1
    assert "can keep 1 recipes" in call("post", RECIPES, CONGEE).json()["detail"]


@pytest.mark.parametrize("method", ["get", "put", "delete"])
def test_public_recipes_and_other_households_are_out_of_reach(call, stranger, make_recipe, method):
    for recipe in (make_recipe("白粥"), make_recipe("白粥", household=stranger.household)):
        assert call(method, f"{RECIPES}/{recipe.pk}", CONGEE if method == "put" else None).status_code == 404
    assert Recipe.objects.filter(title="白粥").count() == 2
