"""These tags put suggestions on the pages of the accounts app."""

from collections.abc import Collection
from typing import Any

from django import template
from django.template import RequestContext

from accounts.models import Member
from browse.home.sections import for_you, grid_cards, pipeline_for
from recipes.restrictions import restrictions_of

register = template.Library()


@register.inclusion_tag("browse/suggestions.html")
def suggestions(member: Member) -> dict[str, Any]:
    return {"cards": for_you(pipeline_for(member, member.restrictions))}


@register.inclusion_tag("browse/taste_grid.html", takes_context=True)
def taste_grid(context: RequestContext, picked_ids: Collection[int]) -> dict[str, Any]:
    request = context["request"]
    restrictions = restrictions_of(request)
    pipeline = pipeline_for(request.user, restrictions)
    cards, allowed = grid_cards(pipeline, picked_ids), pipeline.catalogue.allowed(restrictions)
    return {"cards": cards, "picked": picked_ids, "unsafe": [card.id for card in cards if not allowed[card.row]]}
