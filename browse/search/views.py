"""These views render the search page and the suggestions under its box."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from browse.filters import Filters
from browse.listing.collections import collections
from browse.paging import page_of
from browse.search import explanation
from browse.search.query import LONGEST_QUERY, Query, read_query
from browse.search.results import Results, find_recipes
from browse.search.suggestions import common_foods, suggest_dishes, suggest_foods
from recipes.dictionary.names import food_name
from recipes.restrictions import is_halal, restrictions_of
from recommender.index.catalogue import Catalogue
from recommender.index.current import catalogue_for

SUGGESTIONS = 8
FOODS_AMONG_DISHES = 2
FOODS_TO_PICK = 12


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    typed, catalogue = request.GET.get("q", "").strip(), catalogue_for(request.user)
    restrictions, query = restrictions_of(request), read_query(typed, catalogue)
    context: dict[str, Any] = {"typed": typed}
    if query:
        results = find_recipes(
            catalogue,
            restrictions,
            Filters.of(request.GET),
            query,
            member=request.user if request.user.is_authenticated else None,
        )
        context |= results_context(request, results) | _how_it_was_read(query, catalogue)
        if results.approximate or not results.count:
            context["instead"] = explanation.other_searches(query, catalogue, restrictions)
    if not context.get("cards"):
        context["collections"] = collections(catalogue)
        context["foods"] = list(
            map(food_name, common_foods(catalogue, restrictions | query.restrictions, FOODS_TO_PICK))
        )
    return render(request, "browse/search/search.html", context)


def _how_it_was_read(query: Query, catalogue: Catalogue) -> dict[str, Any]:
    return {
        "reading": explanation.reading(query, catalogue.lexicon),
        "chips": explanation.chips(query),
        "other_readings": explanation.other_readings(query),
        "unknown": [refusal.name for refusal in query.refusals if not refusal.known],
        "halal": any(is_halal(refusal.name) for refusal in query.refusals),
    }


@require_safe
def suggestions(request: HttpRequest) -> HttpResponse:
    """Render the suggestions under the search box or, with `foods`, under the fridge's box."""
    typed, catalogue, restrictions = request.GET.get("q", ""), catalogue_for(request.user), restrictions_of(request)
    only_foods = "foods" in request.GET
    count = SUGGESTIONS if only_foods else FOODS_AMONG_DISHES
    foods = suggest_foods(typed[:LONGEST_QUERY], catalogue, restrictions, count)
    dishes, hidden = ([], 0) if only_foods else suggest_dishes(typed, catalogue, restrictions, SUGGESTIONS - len(foods))
    context = {"foods": foods, "dishes": dishes, "hidden": hidden}
    return render(request, "browse/search/suggestions.html", context)


def results_context(request: HttpRequest, results: Results) -> dict[str, Any]:
    page = page_of(request.GET, results.count)
    return {"results": results, "cards": results.cards(page.window), "page": page, "hidden": results.hidden}
