"""These views take the feedback buttons of a recipe's page, and list what the buttons recorded."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import feedback
from accounts.feedback_forms import CookingForm, FeedbackForm
from accounts.models import Cooking
from accounts.requests import MemberRequest
from common.navigation import back
from recipes.models import Recipe
from recipes.photos import photo_path
from recipes.summary import summarise

PAGE_SIZE = 24
FEEDBACK_LISTS = {"favourites": Q(favourite=True), "ratings": Q(rating__isnull=False), "refused": Q(refused=True)}


@login_required
@require_POST
def give_feedback(request: MemberRequest, pk: int) -> HttpResponse:
    recipe, form = get_object_or_404(Recipe.objects.visible_to(request.user), pk=pk), FeedbackForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    if (rating := form.cleaned_data["rating"]) is not None:
        feedback.rate(request.user, pk, rating or None)
    for mark in ("favourite", "refused"):
        if (on := form.cleaned_data[mark]) is not None:
            feedback.set_mark(request.user, pk, mark, on)
    return back(request, recipe.get_absolute_url())


@login_required
def add_cooking(request: MemberRequest, pk: int) -> HttpResponse:
    recipe = get_object_or_404(Recipe.objects.visible_to(request.user), pk=pk)
    cooking = Cooking(member=request.user, recipe=recipe)
    form = CookingForm(request.POST if request.method == "POST" else None, request.FILES or None, instance=cooking)
    if form.is_valid():
        with transaction.atomic():
            saved = feedback.record_cooking(request.user, pk, cooking.date, cooking.note)
            if saved.photo and form.cleaned_data["upload"]:  # A second photo of that day must not replace the first.
                saved = request.user.cookings.create(recipe=recipe, date=saved.date)
            form.save_photo(saved)
        return back(request, recipe.get_absolute_url())
    return render(request, "accounts/cooked.html", {"form": form, "cooking": cooking})


@login_required
def edit_cooking(request: MemberRequest, pk: int) -> HttpResponse:
    cooking = get_object_or_404(request.user.cookings, pk=pk)
    with transaction.atomic():
        form = CookingForm(request.POST if request.method == "POST" else None, request.FILES or None, instance=cooking)
        if form.is_valid():
            form.save_photo(form.save())
            messages.success(request, _("Saved."))
            return back(request, reverse("history"))
    return render(request, "accounts/cooked.html", {"form": form, "cooking": cooking})


@login_required
@require_POST
def remove_cooking(request: MemberRequest, pk: int) -> HttpResponse:
    """Delete a cooking. One with a note or a photo is deleted only once the member has seen those and confirmed."""
    cooking = request.user.cookings.filter(pk=pk).first()
    if cooking and cooking.has_content and request.POST.get("confirmed") != cooking.note_digest:
        return render(request, "accounts/remove_cooking.html", {"cooking": cooking})
    if cooking:
        cooking.delete()
    return back(request, reverse("history"))


@login_required
def history(request: MemberRequest) -> HttpResponse:
    """List the member's cookings, or those whose note or dish holds the words of `q`."""
    typed = request.GET.get("q", "").strip()
    cookings = request.user.cookings.mentioning(typed, titles=True).order_by(F("date").desc(nulls_last=True), "-pk")
    return render_records(request, cookings, "history", sought=typed)


@login_required
def cooking_photo(request: MemberRequest, pk: int, name: str) -> FileResponse:
    get_object_or_404(request.user.cookings, pk=pk, photo=name)
    try:
        return FileResponse(photo_path(name).open("rb"), content_type="image/webp")
    except FileNotFoundError:
        raise Http404 from None


@login_required
def feedback_list(request: MemberRequest, name: str) -> HttpResponse:
    return render_records(request, request.user.feedback.filter(FEEDBACK_LISTS[name]).order_by("-updated", "-pk"), name)


def render_records(request: MemberRequest, entries: QuerySet, name: str, **context: object) -> HttpResponse:
    """Render a page of the member's own records, where a dish that they can no longer eat is flagged, not hidden."""
    page = Paginator(entries.select_related("recipe"), PAGE_SIZE).get_page(request.GET.get("page"))
    restrictions = request.user.restrictions
    rows = [(entry, entry.recipe and summarise(entry.recipe, restrictions)) for entry in page]
    return render(request, "accounts/records.html", {"page": page, "rows": rows, "name": name, **context})
