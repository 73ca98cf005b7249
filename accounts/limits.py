"""Limit how often one address may sign in, register or start a session, and say how long it must wait."""

import math
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import wraps
from http import HTTPStatus
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.messages import get_messages
from django.db.models import Max, Min
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone

from accounts.models import Attempt
from accounts.requests import View

WINDOW = timedelta(hours=1)
GUEST_SESSIONS_PER_HOUR = 100


def client_address(request: HttpRequest) -> str:
    """Return the client's IP address. An IPv6 client commands a whole /64, which therefore counts as one address.

    Each trusted proxy appends one address to X-Forwarded-For; anything before those is the client's own claim.
    """
    hops = [*request.headers.get("X-Forwarded-For", "").split(","), request.META.get("REMOTE_ADDR", "")]
    hops = [hop.strip() for hop in hops if hop.strip()] or [""]
    try:
        address = ip_address(hops[-1 - settings.PROXIES :][0])
    except ValueError:
        return "0.0.0.0"
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False).network_address)
    return str(address)


def admit(request: HttpRequest, action: str, per_hour: int) -> bool:
    """Count an attempt at the action and return True, or return False if the client's address has none left."""
    address = client_address(request)
    Attempt.objects.filter(time__lt=timezone.now() - WINDOW).delete()
    if Attempt.objects.filter(action=action, address=address).count() >= per_hour:
        return False
    Attempt.objects.create(action=action, address=address)
    return True


def limited(action: str, per_hour: int) -> Callable[[View], View]:
    """Return a decorator that answers 429 once an address has posted to the view that often."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            if request.method == "POST" and not admit(request, action, per_hour):
                return _over_limit(request, action)
            return view(request, *args, **kwargs)

        return guarded

    return decorate


limited_sign_in = limited("sign-in", per_hour=100)  # under all names; django-axes counts the failures under each
limited_password_check = limited("password-check", per_hour=20)


def limit_guest_sessions(get_response: View) -> View:
    """Answer 429 instead of storing a guest's new session once their address has started too many."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response, session = get_response(request), request.session
        is_new = session.modified and session.session_key is None and not session.is_empty()
        if is_new and not admit(request, "guest-session", GUEST_SESSIONS_PER_HOUR):
            session.clear()
            list(get_messages(request))  # discards the view's "Saved"
            return _over_limit(request, "guest-session")
        return response

    return middleware


def locked_out(request: HttpRequest, response: HttpResponse, credentials: dict[str, Any] | None) -> HttpResponse:
    """Answer a sign-in that django-axes has locked out, with the time that the lockout still lasts."""
    failures = AccessAttempt.objects.filter(
        username=(credentials or {}).get("username"), ip_address=client_address(request)
    )
    latest = failures.aggregate(time=Max("attempt_time"))["time"] or timezone.now()
    return _wait_until(request, latest + settings.AXES_COOLOFF_TIME, signing_in=True)


def _over_limit(request: HttpRequest, action: str) -> HttpResponse:
    attempts = Attempt.objects.filter(action=action, address=client_address(request))
    return _wait_until(request, (attempts.aggregate(time=Min("time"))["time"] or timezone.now()) + WINDOW)


def _wait_until(request: HttpRequest, end: datetime, **context: Any) -> HttpResponse:
    seconds = max(math.ceil((end - timezone.now()).total_seconds()), 1)
    context["minutes"] = math.ceil(seconds / 60)
    response = render(request, "429.html", context, status=HTTPStatus.TOO_MANY_REQUESTS)
    response["Retry-After"] = seconds
    return response
