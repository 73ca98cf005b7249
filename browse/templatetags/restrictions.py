"""These tags say back what the site understood of a person's restrictions."""

import json
from typing import Any
from zlib import crc32

from django import template
from django.template import RequestContext

from accounts.models.member import Diner, Member
from browse.avoiding import effect_of
from food.refusals.answers import read_answers
from recipes.restrictions import is_halal, names_in_address, standing_answers
from recommender.index.current import catalogue_for

register = template.Library()


@register.inclusion_tag("browse/understood.html", takes_context=True)
def understood_restrictions(context: RequestContext, diner: Diner) -> dict[str, Any]:
    """List each of a diner's restrictions with the number of dishes that it hides, or keeps off a companion's meals."""
    catalogue = catalogue_for(context.request.user)
    names = read_answers([*diner.allergens, diner.diet, *diner.avoided_foods], catalogue.lexicon)
    return {
        "effects": [effect_of(name, catalogue) for name in names],
        "halal": any(is_halal(name.text) for name in names),
        "is_companion": not isinstance(diner, Member),
    }


@register.inclusion_tag("browse/refusal_notices.html", takes_context=True)
def address_notices(context: RequestContext) -> dict[str, Any]:
    """Say which names in `avoid` are matched only as text, and what `diet=halal` cannot promise."""
    request = context.request
    names = names_in_address(request)
    return {
        "unknown": [name.text for name in names if not name.known],
        "halal": any(map(is_halal, [*request.GET.getlist("diet"), *(name.text for name in names)])),
    }


@register.simple_tag(takes_context=True)
def restrictions_digest(context: RequestContext) -> int:
    """Return a number that changes with the reader's answers, which tells a device to renew its offline copies."""
    if not hasattr(context.get("request"), "user"):  # An error page may be rendered without a request or its user.
        return 0
    return crc32(json.dumps(standing_answers(context.request), sort_keys=True).encode())
