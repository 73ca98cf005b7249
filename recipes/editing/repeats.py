"""Recognise a new recipe that has been saved already, as happens after a second tap or the Back button."""

from django.contrib.auth import get_user_model
from django.http import HttpRequest

from recipes.models import Recipe

SESSION_KEY = "last_added_recipe"


def remember_added(request: HttpRequest, recipe: Recipe) -> None:
    request.session[SESSION_KEY] = recipe.pk


def find_earlier_save(request: HttpRequest, new: Recipe, *, will_be_public: bool) -> Recipe | None:
    """Return a recipe with the same text as the new one, or the session's last added recipe if this corrects it.

    For a version of a public recipe, return the version that the household has already. The person's row stays locked
    until the transaction ends, so that two saves at once take turns.
    """
    assert request.user.is_authenticated
    get_user_model().objects.select_for_update(no_key=True).only("pk").get(pk=request.user.pk)
    recipes = Recipe.objects.public() if will_be_public else Recipe.objects.owned_by(request.user)
    if new.original:
        return Recipe.objects.owned_by(request.user).filter(original=new.original).last()
    if copy := recipes.filter(title=new.title, ingredients=new.ingredients, steps=new.steps).last():
        return copy
    last = recipes.filter(pk=request.session.get(SESSION_KEY, 0)).first()
    if last is None:
        return None
    has_same_body = bool(new.steps) and (last.ingredients, last.steps) == (new.ingredients, new.steps)
    return last if last.title == new.title or has_same_body else None
