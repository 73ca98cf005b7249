"""Serve the page of scores behind a recipe's similar dishes."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from browse.similar.cards import shares_of, similar_to
from recipes.models import Recipe
from recipes.restrictions import restrictions_of
from recommender.index.current import catalogue_for
from recommender.models.attributes import DEFAULTS


@require_safe
def similar_scores(request: HttpRequest, pk: int) -> HttpResponse:
    recipe = get_object_or_404(Recipe.objects.visible_to(request.user).only("title"), pk=pk)
    catalogue = catalogue_for(request.user)
    similar = similar_to(catalogue, pk, restrictions_of(request))
    found = [*similar.dishes, *similar.versions]
    scored = [
        (card, [(DEFAULTS[name].label, share) for name, share in shares.items()])
        for card, shares in zip(found, shares_of(catalogue, pk, found), strict=True)
    ]
    template = "browse/shares.html" if request.headers.get("HX-Request") else "browse/shares_page.html"
    return render(request, template, {"recipe": recipe, "scored": scored, "hidden": similar.hidden})
