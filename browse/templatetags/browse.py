"""These tags render the filters above every long list and the pager below it."""

from functools import lru_cache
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
    """Render the filters as a form for the current page, which keeps its other parameters."""
    query: QueryDict = context["request"].GET
    chosen = tuple((name, tuple(query.getlist(name))) for name in query if name in _OF_THE_BAR)
    passed = [(name, value) for name in query if name not in {*_OF_THE_BAR, "page"} for value in query.getlist(name)]
    offer = bar.offer_of(catalogue_for(context["request"].user))
    return {"fields": _rendered_fields(offer, chosen, ordering, get_language()), "passed": passed}


@lru_cache(maxsize=128)
def _rendered_fields(
    offer: bar.Offer, chosen: tuple[tuple[str, tuple[str, ...]], ...], ordering: bool, language: str
) -> str:
    """Render the form's fields, whose hundred options take as long as the rest of the page."""
    context = bar.fields(offer, {name: list(values) for name, values in chosen}, ordering=ordering)
    return render_to_string("browse/filter_fields.html", context)


@register.inclusion_tag("browse/pager.html", takes_context=True)
def pager(context: template.Context, page: Page) -> dict[str, Any]:
    query = context["request"].GET.copy()
    query.pop("page", None)
    return {"page": page, "address": f"?{query.urlencode()}&page=" if query else "?page="}
