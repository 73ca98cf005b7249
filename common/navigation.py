"""Going back to where a form was sent from."""

from django.http import HttpRequest, HttpResponseRedirect
from django.utils.http import url_has_allowed_host_and_scheme


def back(request: HttpRequest, otherwise: str) -> HttpResponseRedirect:
    """Redirect to the request's `next`, as long as that stays on this site."""
    target = request.POST.get("next") or request.GET.get("next", "")
    on_site = target.startswith("/") and url_has_allowed_host_and_scheme(target, allowed_hosts=None)
    return HttpResponseRedirect(target if on_site else otherwise)
