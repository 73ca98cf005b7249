"""These views list, download and delete a household's recipes."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from food.restrictions import Restrictions
from recipes.importing.exporting import download
from recipes.models import Recipe
from recipes.own.changes import delete_recipe
from recipes.own.publishing import offered_to
from recipes.quota import usage_of
from recipes.restrictions import restrictions_of
from recipes.summary import summarise
from recipes.viewers import household_id_of

PAGE_SIZE = 24  # This fills rows of two, three and four cards.


@require_safe
@login_required
def recipe_list(request: HttpRequest) -> HttpResponse:
    """List all of the household's recipes. One that the member cannot eat is flagged, not hidden."""
    household_id = household_id_of(request.user)
    assert household_id
    recipes = Recipe.objects.owned_by(request.user).select_related("share_link", "offer").order_by("-pk")
    page, restrictions = Paginator(recipes, PAGE_SIZE).get_page(request.GET.get("page")), restrictions_of(request)
    context = {
        "page": page,
        "cards": [_card(recipe, restrictions) for recipe in page],
        "usage": usage_of(household_id),
        "offers": offered_to(request.user).count(),
    }
    return render(request, "recipes/own/list.html", context)


@require_safe
@login_required
def export(request: HttpRequest) -> FileResponse:
    return download(Recipe.objects.owned_by(request.user), ".zip")


@login_required
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    recipe = get_object_or_404(Recipe.objects.owned_by(request.user), pk=pk)
    if request.method != "POST":
        return render(request, "recipes/own/delete.html", {"recipe": recipe})
    delete_recipe(recipe)
    messages.success(request, _("“%(title)s” is deleted.") % {"title": recipe.title})
    return redirect("own_recipes")


def _card(recipe: Recipe, restrictions: Restrictions) -> dict[str, str]:
    summary = summarise(recipe, restrictions)
    return {
        "url": recipe.get_absolute_url(),
        "title": recipe.title,
        "photo": summary.photo,
        "colour": summary.colour,
        "facts": " · ".join(_states(recipe)),
        "reason": _("May hold something you cannot eat") if summary.conflicts else "",
    }


def _states(recipe: Recipe) -> list[str]:
    states = [_("Our version")] if recipe.original_id else []
    if hasattr(recipe, "share_link"):
        states.append(_("Shared by link"))
    if hasattr(recipe, "offer"):
        states.append(_("Not published") if recipe.offer.declined else _("Offered for publishing"))
    return states
