"""These views serve the fridge page and the form for the pantry."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_safe

from accounts.requests import MemberRequest
from browse.filters import Filters
from browse.fridge.available import AvailableFoods, available_foods
from browse.fridge.forms import PantryForm
from browse.search.results import find_recipes
from browse.search.suggestions import common_foods
from browse.search.views import results_context
from recipes.dictionary.names import food_name
from recipes.restrictions import restrictions_of
from recommender.index.current import catalogue_for

FOODS_TO_PICK = 24


@require_safe
def fridge(request: HttpRequest) -> HttpResponse:
    catalogue, restrictions = catalogue_for(request.user), restrictions_of(request)
    available = available_foods(request, catalogue)
    chosen = set(map(catalogue.lexicon.food, available.have))
    picks = [food_name(food) for food in common_foods(catalogue, restrictions, FOODS_TO_PICK) if food not in chosen]
    passed = [(name, value) for name, values in request.GET.lists() if name not in ("have", "page") for value in values]
    context = _food_lists(available) | {"picks": picks, "passed": passed}
    if available.have or available.pantry:
        context |= results_context(
            request, find_recipes(catalogue, restrictions, Filters.of(request.GET), available=available)
        )
    return render(request, "browse/fridge.html", context)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def pantry(request: MemberRequest) -> HttpResponse:
    catalogue = catalogue_for(request.user)
    if request.method != "POST":
        return render(request, "browse/pantry.html", {"form": PantryForm(request.user, catalogue)})
    with transaction.atomic():
        request.user.household.lock()
        form = PantryForm(request.user, catalogue, request.POST)
        if not form.is_valid():
            return render(request, "browse/pantry.html", {"form": form})
        form.save()
    messages.success(request, gettext("Your pantry is saved."))
    if unknown := gettext(", ").join(form.unknown_names):
        warning = gettext("The dictionary does not know %(unknown)s, so only recipes that write it the same way match.")
        messages.warning(request, warning % {"unknown": unknown})
    return redirect("fridge")


def _food_lists(available: AvailableFoods) -> dict[str, Any]:
    comma = gettext(", ")
    return {
        "have": available.have,
        "unknown": comma.join(name for name in available.have if not available.catalogue.lexicon.food(name)),
        "pantry": comma.join(available.pantry),
        "basics": comma.join(map(food_name, available.basics)),
    }
