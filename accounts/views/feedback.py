"""The buttons on a recipe's page, and the pages that list what they recorded."""

from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.db.models import F, Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts import feedback
from accounts.forms import CookingForm, FeedbackForm
from accounts.requests import MemberRequest
from accounts.templatetags.feedback import feedback_buttons
from common.navigation import back
from recipes.models import Recipe
from recipes.summary import summarise

PAGE_SIZE = 24
SHELVES = {"favourites": Q(favourite=True), "ratings": Q(rating__isnull=False), "refused": Q(refused=True)}


@login_required
@require_POST
def give(request: MemberRequest, pk: int) -> HttpResponse:
    recipe, form = get_object_or_404(Recipe.objects.visible_to(request.user), pk=pk), FeedbackForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    if (rating := form.cleaned_data["rating"]) is not None:
        feedback.rate(request.user, pk, rating or None)
    for mark in ("favourite", "refused"):
        if (on := form.cleaned_data[mark]) is not None:
            feedback.set_mark(request.user, pk, mark, on)
    if request.htmx:
        return render(request, "accounts/feedback.html", feedback_buttons(request, recipe))
    return back(request, recipe.get_absolute_url())


@login_required
def cooked(request: MemberRequest, pk: int) -> HttpResponse:
    recipe, form = (
        get_object_or_404(Recipe.objects.visible_to(request.user), pk=pk),
        CookingForm(request.POST if request.method == "POST" else None),
    )
    if form.is_valid():
        feedback.record_cooking(request.user, pk, form.cleaned_data["date"], form.cleaned_data["note"])
        return back(request, recipe.get_absolute_url())
    return render(request, "accounts/cooked.html", {"form": form, "recipe": recipe})


@login_required
@require_POST
def uncook(request: MemberRequest, pk: int) -> HttpResponse:
    request.user.cookings.filter(pk=pk).delete()
    return back(request, reverse("history"))


@login_required
def history(request: MemberRequest) -> HttpResponse:
    cookings = request.user.cookings.order_by(F("date").desc(nulls_last=True), "-pk")
    return _listing(request, cookings, "history")


@login_required
def shelf(request: MemberRequest, name: str) -> HttpResponse:
    return _listing(request, request.user.feedback.filter(SHELVES[name]).order_by("-updated", "-pk"), name)


def _listing(request: MemberRequest, entries: QuerySet, name: str) -> HttpResponse:
    """These are the member's own records, so a dish that they can no longer eat is flagged, not hidden."""
    page = Paginator(entries.select_related("recipe"), PAGE_SIZE).get_page(request.GET.get("page"))
    rows = [(entry, summarise(entry.recipe, request.user.restrictions)) for entry in page]
    return render(request, "accounts/records.html", {"page": page, "rows": rows, "name": name})
