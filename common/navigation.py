"""Lead a person back to the page that they came from."""

from django.http import HttpRequest, HttpResponseRedirect
from django.utils.http import url_has_allowed_host_and_scheme


def back(request: HttpRequest, otherwise: str) -> HttpResponseRedirect:
    """Redirect to the request's `next`, as long as that stays on this site."""
    return HttpResponseRedirect(next_page(request) or otherwise)


def next_page(request: HttpRequest) -> str:
    """Return the request's `next` if that is a page of this site, or else ""."""
    target = request.POST.get("next") or request.GET.get("next", "")
    on_site = target.startswith("/") and url_has_allowed_host_and_scheme(target, allowed_hosts=None)
    return target if on_site else ""
