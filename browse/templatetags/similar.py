"""This tag puts similar dishes on a recipe's page."""

from typing import Any

from django import template
from django.urls import reverse

from browse.similar.cards import similar_to
from recipes.models import Recipe
from recipes.restrictions import restrictions_of
from recommender.index.current import catalogue_for

register = template.Library()


@register.inclusion_tag("browse/similar.html", takes_context=True)
def similar_dishes(context: template.Context, recipe: Recipe) -> dict[str, Any]:
    request = context["request"]
    similar = similar_to(catalogue_for(request.user), recipe.pk, restrictions_of(request))
    scores = reverse("similar_scores", args=[recipe.pk], query=request.GET)
    return {"scores": scores, **similar._asdict()}
