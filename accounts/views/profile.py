"""These pages ask for a member's taste and restrictions."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.feedback import pick_dishes
from accounts.forms import RestrictionsForm, TasteForm
from accounts.models import Member
from accounts.requests import MemberRequest
from common.navigation import back
from recipes.models import Recipe
from recipes.restrictions import GUEST_SESSION_KEY


@login_required
def taste(request: MemberRequest) -> HttpResponse:
    return _ask_taste(request, "accounts/taste.html", then="home")


@login_required
def profile(request: MemberRequest) -> HttpResponse:
    return _ask_taste(request, "accounts/profile.html", then="profile")


def _ask_taste(request: MemberRequest, template: str, then: str) -> HttpResponse:
    member = request.user
    form = TasteForm(request.POST or None, instance=member)
    if form.is_valid():
        ids = [value for value in request.POST.getlist("picked") if value.isdecimal() and len(value) < 16]
        with transaction.atomic():
            form.save(commit=False).save(update_fields=form.Meta.fields)
            pick_dishes(member, set(Recipe.objects.visible_to(member).filter(pk__in=ids).values_list("pk", flat=True)))
        messages.success(request, _("Saved. The suggestions now follow your answers."))
        return redirect(then)
    picked = list(member.feedback.filter(picked=True).values_list("recipe_id", flat=True))
    return render(request, template, {"form": form, "picked": picked})


def restrictions(request: HttpRequest) -> HttpResponse:
    """For guests too, whose answers stay in their session."""
    diner = request.user if isinstance(request.user, Member) else Member(**request.session.get(GUEST_SESSION_KEY, {}))
    form = RestrictionsForm(request.POST or None, instance=diner)
    if not form.is_valid():
        return render(request, "accounts/restrictions.html", {"form": form})
    if diner.pk:
        diner.save(update_fields=form.Meta.fields)
    else:
        request.session[GUEST_SESSION_KEY] = form.cleaned_data
    messages.success(request, _("Saved."))
    return back(request, "/")
