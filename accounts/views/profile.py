"""A member's answers about taste and restrictions, and their account."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.feedback import pick_dishes
from accounts.forms import ChangeEmailForm, LeaveForm, RestrictionsForm, TasteForm, TokenForm
from accounts.limits import limited_password_check
from accounts.models import Member
from accounts.requests import MemberRequest
from accounts.tokens import issue_token
from accounts.views.joining import sign_out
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


@login_required
@never_cache
def tokens(request: MemberRequest) -> HttpResponse:
    form, fresh = TokenForm(request.POST or None), None
    if form.is_valid():
        form, fresh = TokenForm(), issue_token(request.user, form.cleaned_data["name"])
    return render(request, "accounts/tokens.html", {"form": form, "fresh": fresh, "tokens": request.user.tokens.all()})


@login_required
@require_POST
def revoke_token(request: MemberRequest, pk: int) -> HttpResponse:
    request.user.tokens.filter(pk=pk).delete()
    return redirect("tokens")


@login_required
@limited_password_check
def change_email(request: MemberRequest) -> HttpResponse:
    form = ChangeEmailForm(request.user, request.POST or None, initial={"email": request.user.email})
    if form.is_valid():
        request.user.email = form.cleaned_data["email"]
        request.user.save(update_fields=["email"])
        messages.success(request, _("Saved."))
        return redirect("profile")
    return render(request, "accounts/email.html", {"form": form})


@login_required
@limited_password_check
def leave(request: MemberRequest) -> HttpResponse:
    form = LeaveForm(request.user, request.POST or None)
    if form.is_valid():
        request.user.delete()
        return sign_out(request)
    return render(request, "accounts/leave.html", {"form": form})
