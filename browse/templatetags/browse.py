"""What stands above and below every long list: its filters and its pager."""

from typing import Any

from django import template
from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.translation import get_language

from browse.filters import PARAMETERS
from browse.listing import filter_bar as bar
from browse.paging import Page
from recommender.index.current import catalogue_for

register = template.Library()

_OF_THE_BAR = frozenset({*PARAMETERS, "diet", "order"})


@register.inclusion_tag("browse/filter_form.html", takes_context=True)
def filter_bar(context: template.Context, ordering: bool = False) -> dict[str, Any]:
    """The filters as a form for the current page, which keeps its other parameters."""
    query: QueryDict = context["request"].GET
    catalogue, chosen = (
        catalogue_for(context["request"].user),
        {name: query.getlist(name) for name in query if name in _OF_THE_BAR},
    )
    passed = [(name, value) for name in query if name not in {*chosen, "page"} for value in query.getlist(name)]
    # Its hundred options take as long to render as the rest of the page.
    fields = catalogue.remember(
        ("filter bar", get_language(), ordering, repr(chosen)),
        lambda: render_to_string("browse/filter_fields.html", bar.fields(catalogue, chosen, ordering=ordering)),
    )
    return {"fields": fields, "passed": passed}


@register.inclusion_tag("browse/pager.html", takes_context=True)
def pager(context: template.Context, page: Page) -> dict[str, Any]:
    query = context["request"].GET.copy()
    query.pop("page", None)
    return {"page": page, "address": f"?{query.urlencode()}&page=" if query else "?page="}
