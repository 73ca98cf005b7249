"""This tag shows, in the recipe editor, the paste that a recipe was read from."""

from typing import Any

from django import template

from recipes.models import Recipe
from recipes.pasting.originals import FIELD, original_of

register = template.Library()


@register.inclusion_tag("recipes/pasting/original.html", takes_context=True)
def pasted_original(context: template.RequestContext, recipe: Recipe) -> dict[str, Any]:
    dish = original_of(context.request, recipe)
    if dish is None:
        return {}
    is_paster = dish.paste.user_id == context.request.user.pk
    return {
        "field": FIELD,
        "dish": dish,
        "dishes": list(dish.paste.dishes.all()) if is_paster else [],
        "pictures": dish.paste.pictures.only("pk", "paste"),
        "is_new": recipe.pk is None,
    }
