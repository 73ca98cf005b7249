"""These views register a member, sign them out, and set a new password."""

from django.conf import settings
from django.contrib.auth import login, logout
from django.contrib.auth import views as auth
from django.contrib.messages.views import SuccessMessageMixin
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.account_forms import RegistrationForm
from accounts.limits import limited
from accounts.models import Member
from accounts.receipts import handle_once
from accounts.tokens import may_create_first_admin
from recipes.restrictions import GUEST_SESSION_KEY


@limited("register", per_hour=50)
def register(request: HttpRequest) -> HttpResponse:
    if not settings.REGISTRATION_OPEN:
        return render(request, "accounts/closed.html", status=403)
    newcomer = Member(**request.session.get(GUEST_SESSION_KEY, {}))
    return _join(request, newcomer, "accounts/register.html", then="taste")


def create_first_admin(request: HttpRequest, token: str) -> HttpResponseBase:
    """Create the site's first admin. The receipt keeps the link void even if that admin is removed later."""
    if not may_create_first_admin(token):
        raise Http404
    admin = Member(is_staff=True, is_superuser=True)
    return handle_once(token, lambda: _join(request, admin, "accounts/first_admin.html", then="welcome"))


def _join(request: HttpRequest, newcomer: Member, template: str, then: str) -> HttpResponse:
    form = RegistrationForm(request.POST or None, instance=newcomer)
    if form.is_valid():
        try:
            member = form.save()
        except IntegrityError:  # the name was taken while the password was being hashed
            form.add_error("username", newcomer.unique_error_message(Member, ["username"]))
        else:
            login(request, member, backend="django.contrib.auth.backends.ModelBackend")
            return redirect(then)
    return render(request, template, {"form": form})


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
