"""Serve the home page, and the page that deals one dish at a time."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import replace_url

from browse.home.outcomes import CountedResponse
from browse.home.sections import dealt_card, home_sections, pipeline_for
from recipes.restrictions import restrictions_of
from recommender.personal.pipeline import Pipeline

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
        **(_deal(request, pipeline) if "dealt" in request.GET else {}),
    }
    shown = {section.name: [card.id for card in section.cards] for section in sections}
    return _respond(request, "browse/home.html", context, shown)


@require_safe
@vary_on_headers("HX-Request")
def today(request: HttpRequest) -> HttpResponse:
    pipeline = pipeline_for(request.user, restrictions_of(request))
    context = {"hidden": pipeline.candidates.hidden, **_deal(request, pipeline)}
    shown = {"today": [card.id] if (card := context["card"]) else []}
    if "HX-Request" not in request.headers:
        return _respond(request, "browse/today.html", context, shown)
    response = _respond(request, "browse/deal.html", context, shown)
    # The page's address remembers the deal, so that Back and Reload show the same dish.
    query = request.GET.copy()
    query.pop("passed", None)
    query["dealt"] = context["passed"]
    return replace_url(response, f"?{query.urlencode()}")


def _deal(request: HttpRequest, pipeline: Pipeline) -> dict[str, Any]:
    """Return the context of a deal. `passed=` asks for a dish after those, and `dealt=` for the last of those again."""
    passed, dealt = _ids(request, "passed"), _ids(request, "dealt")
    card = dealt_card(pipeline, passed or dealt[:-1], again=dealt[-1:])
    seen = (passed or dealt[:-1]) + ([card.id] if card else [])
    return {"card": card, "passed": ".".join(map(str, seen))}


def _ids(request: HttpRequest, parameter: str) -> list[int]:
    return [int(number) for number in re.findall("[0-9]{1,15}", request.GET.get(parameter, ""))[-MOST_PASSED:]]


def _respond(
    request: HttpRequest, template: str, context: dict[str, Any], shown: Mapping[str, Sequence[int]]
) -> HttpResponse:
    return CountedResponse(render_to_string(template, context, request), shown if request.user.is_authenticated else {})
