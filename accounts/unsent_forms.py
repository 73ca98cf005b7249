"""Keep a form that arrives after its session has ended, and offer to send it again."""

import secrets
from http import HTTPStatus
from typing import TypedDict
from urllib.parse import urlencode, urlsplit

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.limits import admit
from accounts.requests import View

SESSION_KEY = "unsent_forms"
RESENT_FIELD = "resent_form"
MOST_CHARACTERS = 100_000  # of all the forms that one session keeps
KEPT_PER_HOUR = 20  # for one address


class UnsentForm(TypedDict):
    path: str
    fields: list[tuple[str, str]]
    had_files: bool


def keep_unsent_forms(get_response: View) -> View:
    """Put a form that is turned away for want of a sign-in into the session, and return to it after the sign-in."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if request.method != "POST":
            return response
        if asks_to_sign_in(response) and (form := _unsent_form(request)):
            return _keep(request, form, sign_in_path=urlsplit(response["Location"]).path)
        if SESSION_KEY in request.session and request.session[SESSION_KEY].pop(request.POST.get(RESENT_FIELD), None):
            request.session.modified = True
        return response

    return middleware


def asks_to_sign_in(response: HttpResponseBase) -> bool:
    if not isinstance(response, HttpResponseRedirect):
        return False
    target = urlsplit(response.url)
    return target.query.startswith("next=") and target.path in (reverse("login"), reverse("admin:login"))


@login_required
def resend(request: HttpRequest, key: str) -> HttpResponse:
    if form := request.session.get(SESSION_KEY, {}).get(key):
        return render(request, "accounts/resend.html", {"unsent": form, "key": key})
    return redirect("home")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Offer a form again with a new CSRF token. Signing in anew voids the token in every tab that is still open."""
    form = _unsent_form(request)
    return render(
        request, "accounts/resend.html" if form else "403_csrf.html", {"unsent": form}, status=HTTPStatus.FORBIDDEN
    )


def _unsent_form(request: HttpRequest) -> UnsentForm | None:
    """Return the request's form, unless it holds a password or may come from another site's page."""
    fields = [
        (name, str(value))
        for name, values in request.POST.lists()
        for value in values
        if name not in ("csrfmiddlewaretoken", RESENT_FIELD)
    ]
    is_own = request.headers.get("Origin") == f"{request.scheme}://{request.get_host()}"
    if not is_own or any("password" in name for name in request.POST):
        return None
    return UnsentForm(path=request.get_full_path(), fields=fields, had_files=bool(request.FILES))


def _keep(request: HttpRequest, form: UnsentForm, sign_in_path: str) -> HttpResponse:
    """Store the form and redirect to the sign-in. Past the limits, hand the form back in a page instead."""
    key = secrets.token_hex(4)
    forms = {**request.session.get(SESSION_KEY, {}), key: form}
    if len(str(forms)) > MOST_CHARACTERS or not admit(request, "unsent-form", KEPT_PER_HOUR):
        return render(request, "accounts/resend.html", {"unsent": form}, status=HTTPStatus.FORBIDDEN)
    request.session[SESSION_KEY] = forms
    messages.info(request, _("Your session had ended. Sign in, and you can send what you entered."))
    return redirect(f"{sign_in_path}?{urlencode({'next': reverse('resend', args=[key])})}")
