"""This tag renders the feedback buttons of a recipe's page."""

from typing import Any

from django import template
from django.http import HttpRequest
from django.middleware.csrf import get_token

from recipes.models import Recipe

register = template.Library()

LATEST_COOKINGS = 3


@register.inclusion_tag("accounts/feedback.html")
def feedback_buttons(request: HttpRequest, recipe: Recipe) -> dict[str, Any]:
    if not request.user.is_authenticated:
        return {"recipe": recipe}
    return {
        "recipe": recipe,
        "csrf_token": get_token(request),
        "stars": range(1, 6),
        "given": request.user.feedback.filter(recipe=recipe).first(),
        "cookings": request.user.cookings.filter(recipe=recipe).order_by("-pk")[:LATEST_COOKINGS],
    }
