"""These views report whether the site can answer, and answer with a 503 while it cannot."""

import errno
import sys

from django.db import DatabaseError, Error, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views.defaults import server_error

from recommender.index.current import IndexUnavailableError, index_is_ready

DISK_FULL = {errno.ENOSPC, errno.EDQUOT}
RETRY_AFTER = 5  # seconds


def is_temporary(problem: BaseException | None) -> bool:
    """Return whether the same request may well succeed later, with no change to the code."""
    return (
        isinstance(problem, OperationalError | InterfaceError | IndexUnavailableError)
        or type(problem) is DatabaseError  # as psycopg2 reports some broken connections
        or (isinstance(problem, OSError) and problem.errno in DISK_FULL)
    )


def healthz(request: HttpRequest) -> HttpResponse:
    try:
        problem = "" if index_is_ready() else "no index"
    except Error:
        problem = "no database"
    return HttpResponse(f"{problem or 'ok'}\n", content_type="text/plain", status=503 if problem else 200)


def handle_error(request: HttpRequest) -> HttpResponse:
    """Answer an uncaught error. The page is rendered without the request, whose user is in the database."""
    if not is_temporary(sys.exception()):
        return server_error(request)
    headers = {"Retry-After": str(RETRY_AFTER)}
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": "The site is briefly unavailable."}, status=503, headers=headers)
    return HttpResponse(render_to_string("503.html"), status=503, headers=headers)
