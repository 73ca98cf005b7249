"""These views plan a feast, and show its table beside what custom expects."""

from collections.abc import Container

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.views.decorators.cache import never_cache
from django_stubs_ext import StrOrPromise

from accounts.requests import MemberRequest
from food.dishes.calendar import next_festival
from kitchen.feasts.expectations import expectations_of
from kitchen.feasts.forms import FeastForm
from kitchen.menu import proposals
from kitchen.menu.views import offering_undo
from kitchen.menu.week import meal_card
from kitchen.missing import not_found_page
from kitchen.planning.courses import Course
from recommender.index.current import catalogue_for

FEWEST_OFFERED = 6  # The form suggests at least so many people.
SECTIONS: list[tuple[StrOrPromise, Container[str]]] = [
    (pgettext_lazy("feast", "Cold starters"), [Course.COLD]),
    (pgettext_lazy("feast", "Main dishes"), [Course.HOT_POT, Course.MEAT, Course.PROTEIN]),
    (pgettext_lazy("feast", "Vegetables"), [Course.VEGETABLE, Course.SIDE]),
    (pgettext_lazy("feast", "Soup"), [Course.SOUP]),
    (pgettext_lazy("feast", "Staple"), [Course.STAPLE, Course.DUMPLINGS, Course.NOODLES, Course.MAIN]),
    (pgettext_lazy("feast", "Sweets and others"), [Course.SWEET, ""]),
]


@login_required
@never_cache
def new_feast(request: MemberRequest) -> HttpResponse:
    household = request.user.household
    initial = {
        "occasion": request.GET.get("occasion") or next_festival(timezone.localdate()).name,
        "people": max(household.people, FEWEST_OFFERED),
    }
    form = FeastForm(request.POST if request.method == "POST" else None, initial=initial)
    if not form.is_valid():
        return render(request, "kitchen/new_feast.html", {"form": form})
    with offering_undo(request, gettext("Planned."), [form.cleaned_data["day"]]):
        meal = proposals.plan_feast(household, **form.cleaned_data)
    return redirect("feast", meal.pk)


@login_required
@never_cache
@not_found_page("kitchen/not_on_menu.html")
def feast(request: MemberRequest, pk: int) -> HttpResponse:
    meals = request.user.household.meals.prefetch_related("members", "companions", "dishes__recipe")
    meal, catalogue = get_object_or_404(meals, pk=pk), catalogue_for(request.user)
    if not meal.occasion:
        return redirect("meal", pk)
    card = meal_card(meal, request.user, catalogue)
    sections = ((name, [row for row in card.rows if row.dish.course in courses]) for name, courses in SECTIONS)
    context = {
        "meal": meal,
        "card": card,
        "is_past": meal.date < timezone.localdate(),
        "sections": [(name, rows) for name, rows in sections if rows],
        "expectations": expectations_of(meal, catalogue),
    }
    return render(request, "kitchen/feast.html", context)
