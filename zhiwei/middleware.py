"""This middleware applies to every request and response of the site."""

from http import HTTPStatus

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.middleware.gzip import GZipMiddleware
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext

from accounts.requests import View
from common.messages import BadInputError

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)


def content_security_policy(get_response: View) -> View:
    """Forbid inline scripts and styles, and everything from other sites. Django's debugging pages need the former."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if not (settings.DEBUG and response.status_code >= HTTPStatus.BAD_REQUEST):
            response["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
        return response

    return middleware


def private_by_default(get_response: View) -> View:
    """Keep pages out of shared caches unless their view says otherwise, since any page may show someone's taste.

    With a session, keep them out of the browser's cache too, or its Back button would show them after signing out.
    """

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        personal = settings.SESSION_COOKIE_NAME in request.COOKIES
        response.setdefault("Cache-Control", "private, no-store" if personal else "private, no-cache")
        return response

    return middleware


class CompressText(GZipMiddleware):
    """Compresses pages and JSON, unless another site may have caused the request.

    BREACH learns a secret from the compressed sizes of many responses that repeat an attacker's guesses beside it.
    Django masks the CSRF token and pads each response at random, which only slows that down for other secrets, such as
    the link to a shopping list. So a request with cookies is compressed only if the browser vouches for its origin.
    """

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if response.streaming or _may_be_forged(request):  # what streams is a photo or a download
            return response
        return super().process_response(request, response)


def _may_be_forged(request: HttpRequest) -> bool:
    if not request.COOKIES:
        return False
    if origin := request.META.get("HTTP_SEC_FETCH_SITE"):
        return origin not in {"same-origin", "none"}
    return request.is_secure()  # browsers send that header over https only, and plain http hides no secret anyway


class RefuseBadInput(MiddlewareMixin):
    """This middleware answers bad input with a 400 that gives its cause."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        """Refuse a NUL in the address, since PostgreSQL takes none in a text and no person types one."""
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return refusal(request, gettext("The address holds a NUL character."))
        return None

    def process_exception(self, request: HttpRequest, problem: Exception) -> HttpResponse | None:
        return refusal(request, problem.translated(gettext)) if isinstance(problem, BadInputError) else None


def refusal(request: HttpRequest, cause: str) -> HttpResponse:
    """Return a 400 that gives the cause, as JSON for the API and as a page otherwise."""
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": cause}, status=400)
    return render(request, "400.html", {"cause": cause}, status=400)
