"""These pages ask for a member's taste and restrictions."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.feedback import pick_dishes
from accounts.forms import RestrictionsForm, TasteForm
from accounts.household_form import HouseholdAnswersForm
from accounts.models import Member
from accounts.models.member import Diner
from accounts.requests import MemberRequest
from common.navigation import back, next_page
from recipes.models import Recipe
from recipes.restrictions import GUEST_SESSION_KEY


@login_required
def taste(request: MemberRequest) -> HttpResponse:
    return _ask_taste(request, "accounts/taste.html", then="home")


@login_required
def profile(request: MemberRequest) -> HttpResponse:
    return _ask_taste(request, "accounts/profile.html", then="profile")


def _ask_taste(request: MemberRequest, template: str, then: str) -> HttpResponse:
    member, household = request.user, request.user.household
    if request.method == "POST":
        with transaction.atomic():
            household.lock()
            household_form = HouseholdAnswersForm(request.POST, household=household)
            form = TasteForm(request.POST, instance=member)
            if is_valid := form.is_valid() & household_form.is_valid():
                household_form.save()
                form.save(commit=False).save(update_fields=form.Meta.fields)
                picked = Recipe.objects.visible_to(member).filter(pk__in=form.picked_ids())
                pick_dishes(member, set(picked.values_list("pk", flat=True)))
        if is_valid:
            confirm_saved(request, member, _("Saved. The suggestions now follow your answers."))
            if household_form.leaves_out_stove():
                messages.warning(request, render_to_string("accounts/no_stove.html"))
            return back(request, reverse(then))
    else:
        form, household_form = TasteForm(instance=member), HouseholdAnswersForm(household=household)
    return render(request, template, {"form": form, "household_form": household_form, "next": next_page(request)})


def restrictions(request: HttpRequest) -> HttpResponse:
    """Ask what someone cannot eat. A guest's answers are kept in their session."""
    diner = request.user if isinstance(request.user, Member) else Member(**request.session.get(GUEST_SESSION_KEY, {}))
    if request.method != "POST":
        return render(request, "accounts/restrictions.html", {"form": RestrictionsForm(instance=diner)})
    with transaction.atomic():
        form = RestrictionsForm(request.POST, instance=diner)
        if form.is_valid() and diner.pk:
            diner.save(update_fields=form.Meta.fields)
    if form.errors:
        return render(request, "accounts/restrictions.html", {"form": form})
    if not diner.pk:
        request.session[GUEST_SESSION_KEY] = {name: form.cleaned_data[name] for name in form.Meta.fields}
    confirm_saved(request, diner, _("Saved."))
    return back(request, "/")


def confirm_saved(request: HttpRequest, diner: Diner, message: str) -> None:
    """Show a message, followed by each of the diner's restrictions as understood and the dishes that it hides."""
    messages.success(request, render_to_string("accounts/saved.html", {"message": message, "diner": diner}, request))
