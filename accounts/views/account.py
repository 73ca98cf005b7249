"""These pages manage a member's API tokens and e-mail address, and delete the account."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.account_forms import ChangeEmailForm, LeaveForm, TokenForm
from accounts.limits import limited_password_check
from accounts.models import ApiToken
from accounts.requests import MemberRequest
from accounts.tokens import issue_token
from accounts.views.joining import sign_out


@login_required
@never_cache
def tokens(request: MemberRequest) -> HttpResponse:
    form, new_token = TokenForm(request.POST or None, instance=ApiToken(member=request.user)), None
    if form.is_valid():
        form, new_token = TokenForm(), issue_token(request.user, form.cleaned_data["name"])
    context = {"form": form, "new_token": new_token, "tokens": request.user.tokens.order_by("pk")}
    return render(request, "accounts/tokens.html", context)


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
    with transaction.atomic():
        if not form.is_valid():
            return render(request, "accounts/leave.html", {"form": form})
        request.user.delete()
    response = sign_out(request)
    messages.success(request, _("Your account has been deleted."))
    return response
