"""The pages that list who eats with a member."""

from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from accounts.requests import MemberRequest
from accounts.views.profile import confirm_saved
from kitchen.forms import CompanionForm
from kitchen.menu.seating import save_diner
from kitchen.models import Companion


@login_required
@never_cache
def everyone(request: MemberRequest) -> HttpResponse:
    return render(
        request, "kitchen/household.html", {"diners": [request.user, *request.user.household.companions.all()]}
    )


@login_required
@never_cache
@transaction.atomic
def edit_companion(request: MemberRequest, pk: int | None = None) -> HttpResponse:
    companion = (
        Companion(household=request.user.household)
        if pk is None
        else get_object_or_404(request.user.household.companions, pk=pk)
    )
    if companion.pk and "remove" in request.POST:
        companion.delete()
        return redirect("household")
    form = CompanionForm(request.POST if request.method == "POST" else None, instance=companion)
    if form.is_valid():
        save_diner(form.save(commit=False))
        confirm_saved(request, companion, gettext("Saved."))
        return redirect("household")
    return render(request, "kitchen/companion.html", {"form": form})
