"""Serve the home page, and the page that deals one dish at a time."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from browse.home.outcomes import CountedResponse
from browse.home.sections import dealt_card, home_sections, pipeline_for
from recipes.restrictions import restrictions_of

MOST_PASSED = 50  # The address remembers this many dealt dishes.


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    pipeline = pipeline_for(request.user, restrictions_of(request))
    sections, profile = home_sections(pipeline), pipeline.profile
    context = {
        "sections": sections,
        "hidden": pipeline.candidates.hidden,
        "has_recipes": profile.catalogue.live.any(),
        "is_unknown": profile.is_empty,
    }
    shown = {section.name: [card.id for card in section.cards] for section in sections}
    return _respond(request, "browse/home.html", context, shown)


@require_safe
@vary_on_headers("HX-Request")
def today(request: HttpRequest) -> HttpResponse:
    passed = [int(number) for number in re.findall("[0-9]{1,15}", request.GET.get("passed", ""))[-MOST_PASSED:]]
    pipeline = pipeline_for(request.user, restrictions_of(request))
    card = dealt_card(pipeline, passed)
    dealt = [card.id] if card else []
    context = {"card": card, "hidden": pipeline.candidates.hidden, "passed": ".".join(map(str, passed + dealt))}
    template = "browse/deal.html" if "HX-Request" in request.headers else "browse/today.html"
    return _respond(request, template, context, {"today": dealt})


def _respond(
    request: HttpRequest, template: str, context: dict[str, Any], shown: Mapping[str, Sequence[int]]
) -> HttpResponse:
    return CountedResponse(render_to_string(template, context, request), shown if request.user.is_authenticated else {})
