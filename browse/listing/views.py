"""Serve the list of recipes."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_safe

from browse.cards import cards
from browse.filters import Filters
from browse.listing.collections import collections
from browse.listing.order import ORDERS, ordered_rows
from browse.paging import page_of
from common.messages import BadInputError
from recipes.restrictions import restrictions_of
from recommender.index.current import catalogue_for


@require_safe
def recipe_list(request: HttpRequest) -> HttpResponse:
    filters, order = Filters.of(request.GET), request.GET.get("order") or "best"
    if order not in ORDERS:
        raise BadInputError(gettext_noop("The order must be one of: %(orders)s."), orders=", ".join(ORDERS))
    catalogue = catalogue_for(request.user)
    matching = filters.mask(catalogue)
    rows = ordered_rows(catalogue, order)
    allowed = catalogue.allowed(restrictions_of(request))
    rows = rows[(matching & allowed)[rows]]
    page = page_of(request.GET, len(rows))
    context = {
        "cards": cards(catalogue, rows[page.window]),
        "count": len(rows),
        "hidden": int(matching.sum()) - len(rows),
        "undecided": filters.count_undecided(catalogue, allowed),
        "page": page,
        "collections": () if request.GET else collections(catalogue),
        "is_empty": not catalogue.live.any(),
    }
    return render(request, "browse/list.html", context)
