"""These pages show the shopping list to its household and to whoever holds its link."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.models import Member
from accounts.requests import MemberRequest
from common.navigation import back
from kitchen.cooking.batch import BatchSize
from kitchen.forms import cleaned
from kitchen.menu.warnings import unsafe_dishes
from kitchen.missing import not_found_page
from kitchen.models import Household
from kitchen.shopping import changes
from kitchen.shopping.forms import DayRangeForm, OwnLinesForm
from kitchen.shopping.listing import aisle_order, shopping_list
from kitchen.shopping.needs import MOST_DAYS, USUAL_DAYS, DayRange, next_planned
from kitchen.shopping.ticks import set_tick
from recipes.models import Recipe
from recommender.index.current import catalogue_for


@login_required
@never_cache
def own_list(request: MemberRequest) -> HttpResponse:
    return _show_or_change(request, request.user.household, request.user)


@never_cache
@not_found_page("kitchen/not_shared.html")
def shared_list(request: HttpRequest, token: str) -> HttpResponse:
    """Let the link's holder read the list, tick it and add a line, and nothing more."""
    household = get_object_or_404(Household.objects.distinct(), shopping_token=token, members__is_active=True)
    return _show_or_change(request, household, None)


def _show_or_change(request: HttpRequest, household: Household, member: Member | None) -> HttpResponse:
    days, form = _days(request), OwnLinesForm(request.POST if "lines" in request.POST else None)
    if form.is_valid():
        changes.add_lines(household, form.cleaned_data["lines"])
        return redirect(request.get_full_path())
    if request.method == "POST" and not form.is_bound:
        ticked = "tick" in request.POST
        set_tick(household, request.POST.get("tick" if ticked else "untick", ""), ticked)
        return redirect(request.get_full_path())
    catalogue = catalogue_for(household)
    found = shopping_list(household, catalogue, days)
    extras = [extra.recipe for extra in found.extras]
    context = {
        "list": found,
        "unsafe": unsafe_dishes(household, days.first, days.last, extras, member, catalogue),
        "form": form,
        "household": member and household,
        "today": timezone.localdate(),
        "most_days": MOST_DAYS,
    }
    return render(request, "kitchen/shopping.html", context)


def _days(request: HttpRequest) -> DayRange:
    return cleaned(DayRangeForm(request.GET))["days"] if request.GET else DayRange(timezone.localdate())


@login_required
@require_POST
def add_recipe(request: MemberRequest, pk: int) -> HttpResponse:
    """Put a recipe on the list, unless the menu has it there already."""
    household, recipe = request.user.household, get_object_or_404(Recipe.objects.visible_to(request.user), pk=pk)
    if day := next_planned(household, pk):
        message = gettext("%(dish)s is on the menu for %(day)s, so it is on the list already.")
        messages.info(request, message % {"dish": recipe.title, "day": date_format(day, "MONTH_DAY_FORMAT")})
        days = (day - timezone.localdate()).days + 1
        return redirect(reverse("shopping", query={"days": days} if days > USUAL_DAYS else None))
    changes.add_recipe(household, pk, BatchSize.of(request.GET, recipe).times)
    messages.success(request, gettext("%(dish)s is on the shopping list.") % {"dish": recipe.title})
    return back(request, reverse("shopping"))


@login_required
@never_cache
def order_aisles(request: MemberRequest) -> HttpResponse:
    household = request.user.household
    if request.method != "POST":
        return render(request, "kitchen/aisles.html", {"aisles": aisle_order(household)})
    changes.move_aisle(
        household, request.POST.get("first") or request.POST.get("up", ""), to_top="first" in request.POST
    )
    return redirect("aisles")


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
    household = request.user.household
    changes.stock_pantry(household, shopping_list(household, catalogue_for(household), _days(request)).to_stock)
    return redirect("shopping")


@login_required
@require_POST
def share(request: MemberRequest) -> HttpResponse:
    changes.share(request.user.household, on="stop" not in request.POST)
    return redirect(reverse("shopping", fragment="share"))
