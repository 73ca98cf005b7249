"""Show what goes well with a recipe, on a page of its own that the recipe's page pulls in."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from browse.cards import cards
from kitchen.menu.proposals import course_of, goes_well_with
from kitchen.menu.week import course_name
from recipes.models import Recipe
from recipes.restrictions import restrictions_of
from recommender.index.current import catalogue_for


def pairing(request: HttpRequest, pk: int) -> HttpResponse:
    recipe, catalogue = (
        get_object_or_404(Recipe.objects.visible_to(request.user).only("title"), pk=pk),
        catalogue_for(request.user),
    )
    member = request.user if request.user.is_authenticated else None
    restrictions = restrictions_of(request) | member.dislikes if member else restrictions_of(request)
    row = catalogue.row_of(pk)
    rows = [] if row is None else goes_well_with(row, catalogue, restrictions, member)
    courses = [course_name(course_of(recipe_id, catalogue)) for recipe_id in catalogue.ids[rows].tolist()]
    return render(request, "kitchen/pairing.html", {"recipe": recipe, "cards": cards(catalogue, rows, courses)})
