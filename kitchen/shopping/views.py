"""The shopping list, for its owner and for whoever holds its link."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.requests import MemberRequest
from common.navigation import back
from kitchen.cooking.batch import BatchSize
from kitchen.forms import OwnLinesForm
from kitchen.models import Household
from kitchen.shopping import changes
from kitchen.shopping.listing import shopping_list
from kitchen.shopping.ticks import set_tick
from recipes.models import Recipe
from recommender.index.current import catalogue_for


@login_required
@never_cache
def own_list(request: MemberRequest) -> HttpResponse:
    household, form = request.user.household, OwnLinesForm(request.POST if "lines" in request.POST else None)
    if form.is_valid():
        changes.add_lines(household, form.cleaned_data["lines"])
        return redirect("shopping")
    if request.method == "POST" and not form.is_bound:
        return _tick(request, household)
    context = {
        "list": shopping_list(household, catalogue_for(household), request.user),
        "form": form,
        "household": household,
    }
    return render(request, "kitchen/shopping.html", context)


@never_cache
def shared_list(request: HttpRequest, token: str) -> HttpResponse:
    """The link lets its holder read the list and tick it, and nothing more."""
    household = get_object_or_404(Household.objects.distinct(), shopping_token=token, members__is_active=True)
    if request.method == "POST":
        return _tick(request, household)
    context = {"list": shopping_list(household, catalogue_for(household))}
    return render(request, "kitchen/shopping.html", context)


def _tick(request: HttpRequest, household: Household) -> HttpResponse:
    ticked = "tick" in request.POST
    set_tick(household, request.POST.get("tick" if ticked else "untick", ""), ticked)
    return redirect(request.path)


@login_required
@require_POST
def add_recipe(request: MemberRequest, pk: int) -> HttpResponse:
    recipe = get_object_or_404(Recipe.objects.visible_to(request.user), pk=pk)
    changes.add_recipe(request.user.household, pk, BatchSize.of(request.GET, recipe).times)
    messages.success(request, gettext("%(dish)s is on the shopping list.") % {"dish": recipe.title})
    return back(request, reverse("shopping"))


@login_required
@require_POST
def remove_recipe(request: MemberRequest, pk: int) -> HttpResponse:
    request.user.household.shopping_recipes.filter(pk=pk).delete()
    return redirect("shopping")


@login_required
@require_POST
def clear_own_lines(request: MemberRequest) -> HttpResponse:
    request.user.household.own_lines.filter(ticked=True).delete()
    return redirect("shopping")


@login_required
@require_POST
def stock_pantry(request: MemberRequest) -> HttpResponse:
    changes.stock_pantry(
        request.user.household, shopping_list(request.user.household, catalogue_for(request.user)).to_stock
    )
    return redirect("shopping")


@login_required
@require_POST
def share(request: MemberRequest) -> HttpResponse:
    changes.share(request.user.household, on="stop" not in request.POST)
    return redirect(reverse("shopping", fragment="share"))
