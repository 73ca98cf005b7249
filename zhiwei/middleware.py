"""What holds for every request and response of the site."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext

from accounts.requests import View
from common.messages import BadInputError


def private_by_default(get_response: View) -> View:
    """Any page may show someone's taste, so no shared cache keeps one unless its view says otherwise.

    Nor does the browser keep a page of someone with a session, or its Back button would show it after signing out.
    """

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        personal = settings.SESSION_COOKIE_NAME in request.COOKIES
        response.setdefault("Cache-Control", "private, no-store" if personal else "private, no-cache")
        return response

    return middleware


class RefuseBadInput(MiddlewareMixin):
    """Answer bad input with a 400 that gives its cause."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        """PostgreSQL takes no NUL in a text, and no person types one."""
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return refusal(request, gettext("The address holds a NUL character."))
        return None

    def process_exception(self, request: HttpRequest, problem: Exception) -> HttpResponse | None:
        return refusal(request, problem.translated(gettext)) if isinstance(problem, BadInputError) else None


def refusal(request: HttpRequest, cause: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": cause}, status=400)
    return render(request, "400.html", {"cause": cause}, status=400)
