"""Say what is missing, and where to go on, when a page's meal, dish or link no longer exists."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import render

from accounts.requests import View


def not_found_page(template: str) -> Callable[[View], View]:
    """Make a view answer with this template, instead of the site's general page, when it raises Http404."""

    def decorate(view: View) -> View:
        @wraps(view)
        def explaining(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            try:
                return view(request, *args, **kwargs)
            except Http404:
                return render(request, template, status=404)

        return explaining

    return decorate
