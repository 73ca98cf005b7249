"""These API calls add, read, replace and delete the private recipes of the caller's household."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext
from ninja import Body, Field, Router, Schema, Status

from accounts.api import member_auth
from accounts.requests import MemberRequest
from recipes.importing.records import record_of
from recipes.models import Recipe
from recipes.own.changes import delete_recipe
from recipes.own.plain_records import save_plain_record

router = Router(auth=member_auth, tags=["me"])

PlainRecord = dict[str, Any]


class OwnRecipe(Schema):
    id: int
    key: str
    title: str
    url: str
    original: int | None = Field(description="This is the id of the public recipe that it is a version of.")


class SavedRecipe(OwnRecipe):
    remarks: list[str] = Field(description="These name what was left out, such as an unknown field or a photo.")


class OwnRecipes(Schema):
    items: list[OwnRecipe]


@router.get("me/recipes", response=OwnRecipes)
def list_own_recipes(request: MemberRequest) -> dict[str, Any]:
    """List the household's recipes, the newest first."""
    recipes = Recipe.objects.owned_by(request.user).only("key", "title", "original").order_by("-pk")
    return {"items": [_described(recipe) for recipe in recipes]}


@router.post("me/recipes", response=SavedRecipe)
def add_own_recipe(request: MemberRequest, record: Body[PlainRecord]) -> dict[str, Any]:
    """Add a recipe that only the household sees. The body is a plain record, as in an imported JSON file."""
    return _saved(request, Recipe(household_id=request.user.household_id), record)


@router.get("me/recipes/{id}", response=PlainRecord)
def get_own_recipe(request: MemberRequest, id: int) -> PlainRecord:  # noqa: A002
    """Return the recipe as a plain record, which can be changed and sent back with PUT."""
    return record_of(_own(request, id)).as_dict() | {"id": id}


@router.put("me/recipes/{id}", response=SavedRecipe)
def replace_own_recipe(request: MemberRequest, id: int, record: Body[PlainRecord]) -> dict[str, Any]:  # noqa: A002
    """Replace the recipe with a plain record. Its photos stay unless the record has `photo` or `step_photos`."""
    return _saved(request, _own(request, id), record)


@router.delete("me/recipes/{id}", response={204: None})
def delete_own_recipe(request: MemberRequest, id: int) -> Status:  # noqa: A002
    """Delete the recipe for the whole household."""
    delete_recipe(_own(request, id))
    return Status(204, None)


def _own(request: MemberRequest, pk: int) -> Recipe:
    return get_object_or_404(Recipe.objects.owned_by(request.user), pk=pk)


def _saved(request: MemberRequest, recipe: Recipe, record: PlainRecord) -> dict[str, Any]:
    remarks = save_plain_record(request.user, recipe, record)
    return _described(recipe) | {"remarks": [remark.translated(gettext) for remark in remarks]}


def _described(recipe: Recipe) -> dict[str, Any]:
    names = {"id": recipe.pk, "key": recipe.key, "title": recipe.title}
    return names | {"url": recipe.get_absolute_url(), "original": recipe.original_id}
