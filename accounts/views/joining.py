"""These views register a member, sign them out, and set a new password."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth import login, logout
from django.contrib.auth import views as auth
from django.contrib.messages.views import SuccessMessageMixin
from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.account_forms import RegistrationForm
from accounts.limits import limited
from accounts.models import Member
from accounts.receipts import handle_once
from accounts.tokens import may_create_first_admin
from common.navigation import next_page
from recipes.restrictions import GUEST_SESSION_KEY


@limited("register", per_hour=50)
def register(request: HttpRequest) -> HttpResponse:
    if not settings.REGISTRATION_OPEN:
        return render(request, "accounts/closed.html", status=403)
    return sign_up(request, new_member(request), "accounts/register.html", then="taste")


def create_first_admin(request: HttpRequest, token: str) -> HttpResponseBase:
    """Create the site's first admin. The receipt keeps the link void even if that admin is removed later."""
    if not may_create_first_admin(token):
        raise Http404
    admin = Member(is_staff=True, is_superuser=True)
    return handle_once(token, lambda: sign_up(request, admin, "accounts/first_admin.html", then="welcome"))


def new_member(request: HttpRequest) -> Member:
    """Return an unsaved member with the restrictions that the guest has chosen."""
    return Member(**request.session.get(GUEST_SESSION_KEY, {}))


def sign_up(
    request: HttpRequest,
    newcomer: Member,
    template: str,
    then: str,
    on_created: Callable[[Member], None] | None = None,
    context: dict[str, Any] | None = None,
) -> HttpResponse:
    """Show the registration form, or create the member and sign them in. If `on_created` fails, nobody is created."""
    form = RegistrationForm(request.POST or None, instance=newcomer)
    if form.is_valid():
        member = form.save(commit=False)  # The password is hashed before the transaction takes its lock.
        try:
            with transaction.atomic():
                member.save()
                if on_created:
                    on_created(member)
        except IntegrityError:  # the name was taken while the password was being hashed
            form.add_error("username", newcomer.unique_error_message(Member, ["username"]))
        else:
            login(request, member, backend="django.contrib.auth.backends.ModelBackend")
            return redirect(reverse(then, query={"next": target} if (target := next_page(request)) else None))
    return render(request, template, {"form": form, **(context or {})})


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    logout(request)
    response = redirect("home")
    response["Clear-Site-Data"] = '"storage"'
    return response


@limited("reset", per_hour=10)
def reset_password(request: HttpRequest) -> HttpResponseBase:
    if not settings.MAIL_SERVER:
        return render(request, "accounts/reset_by_admin.html")
    return auth.PasswordResetView.as_view(
        template_name="accounts/reset.html",
        email_template_name="accounts/reset_mail.txt",
        extra_email_context={"site_url": settings.SITE_URL.geturl(), "site_name": "知味"},
    )(request)


class NewPassword(SuccessMessageMixin):
    template_name: str | None = "accounts/password.html"
    success_message = _("Your new password is set. Any API tokens that you had have been revoked.")


class ChangePassword(NewPassword, auth.PasswordChangeView):
    success_url = reverse_lazy("profile")


class SetPassword(NewPassword, auth.PasswordResetConfirmView):
    success_url = reverse_lazy("login")
