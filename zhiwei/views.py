"""These few pages belong to no app."""

from django.conf import settings
from django.contrib.auth.decorators import permission_required
from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFilesSent
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from common.navigation import back
from recipes.formats.limits import MEGABYTE


def choose_language(request: HttpRequest, code: str) -> HttpResponse:
    """Store the language in a cookie. A plain link leads here, so that a guest's pages need no CSRF cookie."""
    if code not in dict(settings.LANGUAGES):
        raise Http404
    response = back(request, "/")
    response.set_cookie(settings.LANGUAGE_COOKIE_NAME, code, max_age=settings.YEAR, samesite="Lax")
    return response


@permission_required("recipes.add_importjob")
def welcome(request: HttpRequest) -> HttpResponse:
    """Show the first admin what to do with a new site."""
    return render(request, "welcome.html")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Answer a request that Django refused. The page is rendered without the request, which may be unusable."""
    cause = ""
    if isinstance(exception, DisallowedHost):
        cause = _("This is not the site's address. Whoever runs it sets that with ZHIWEI_URL.")
    elif isinstance(exception, TooManyFilesSent):
        cause = _("At most %(limit)d files can be sent at once. To import more, zip their folder and send the zip.")
        cause %= {"limit": settings.DATA_UPLOAD_MAX_NUMBER_FILES}
    elif isinstance(exception, RequestDataTooBig):
        cause = _("One request can hold at most %(limit)s MB of text.")
        cause %= {"limit": settings.DATA_UPLOAD_MAX_MEMORY_SIZE / MEGABYTE}
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": cause or _("The request cannot be read.")}, status=400)
    return HttpResponse(render_to_string("400.html", {"cause": cause}), status=400)
