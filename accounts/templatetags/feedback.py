"""These tags render a member's feedback buttons and their own notes."""

from typing import Any

from django import template
from django.http import HttpRequest
from django.middleware.csrf import get_token

from recipes.models import Recipe

register = template.Library()

LATEST_COOKINGS = 3  # Earlier ones are shown only if they have a note or a photo.
COOKINGS_READ = 30


@register.inclusion_tag("accounts/feedback.html")
def feedback_buttons(request: HttpRequest, recipe: Recipe) -> dict[str, Any]:
    if not request.user.is_authenticated:
        return {"recipe": recipe}
    cookings = enumerate(request.user.cookings.of_recipe(recipe)[:COOKINGS_READ])
    return {
        "recipe": recipe,
        "csrf_token": get_token(request),
        "stars": range(1, 6),
        "given": request.user.feedback.filter(recipe=recipe).first(),
        "cookings": [cooking for place, cooking in cookings if place < LATEST_COOKINGS or cooking.has_content],
    }


@register.inclusion_tag("accounts/own_notes.html")
def own_notes(request: HttpRequest, recipe: Recipe) -> dict[str, Any]:
    """Show the member's latest notes on a recipe."""
    if not request.user.is_authenticated:
        return {}
    return {"cookings": request.user.cookings.of_recipe(recipe).exclude(note="")[:LATEST_COOKINGS]}


@register.inclusion_tag("accounts/matching_notes.html")
def matching_notes(request: HttpRequest, typed: str) -> dict[str, Any]:
    """Link to the member's notes that hold the words of a search."""
    if not (typed and request.user.is_authenticated):
        return {}
    return {"count": request.user.cookings.mentioning(typed).count(), "typed": typed}
