"""Adding to a shopping list, and lending it out."""

import secrets
from collections.abc import Sequence
from fractions import Fraction

from django.db import transaction
from django.utils import timezone

from accounts.fields import MOST_FOODS
from common.messages import BadInputError, gettext_noop
from kitchen.models import Household, OwnLine
from kitchen.shopping.lines import KEEPS

MOST_OWN_LINES = 300
MOST_EXTRAS = 100


@transaction.atomic
def add_recipe(household: Household, recipe_id: int, times: Fraction) -> None:
    """Adding it again sets the amount anew."""
    household.lock()
    household.shopping_recipes.filter(cooking__date__lt=timezone.localdate() - KEEPS).delete()
    uncooked = household.shopping_recipes.filter(cooking=None)
    if uncooked.filter(recipe=recipe_id).update(times=float(times)):
        return
    if uncooked.count() >= MOST_EXTRAS:
        raise BadInputError(gettext_noop("A shopping list holds at most %(limit)d extra recipes."), limit=MOST_EXTRAS)
    household.shopping_recipes.create(recipe_id=recipe_id, times=float(times))


def add_lines(household: Household, texts: Sequence[str]) -> None:
    """A line that is there already is wanted again, rather than doubled."""
    known = set(household.own_lines.values_list("text", flat=True))
    if len(known.union(texts)) > MOST_OWN_LINES:
        raise BadInputError(gettext_noop("A list holds at most %(limit)d lines of your own."), limit=MOST_OWN_LINES)
    household.own_lines.filter(text__in=texts).update(ticked=False)
    OwnLine.objects.bulk_create(
        OwnLine(household=household, text=text) for text in dict.fromkeys(texts) if text not in known
    )


@transaction.atomic
def stock_pantry(household: Household, names: Sequence[str]) -> None:
    household.lock()
    pantry = list(dict.fromkeys([*household.pantry, *names]))
    if len(pantry) > MOST_FOODS:
        raise BadInputError(gettext_noop("At most %(limit)d foods can be listed."), limit=MOST_FOODS)
    household.pantry = pantry
    household.save(update_fields=["pantry"])


def share(household: Household, on: bool) -> None:
    """Sharing anew after a stop gives a different link."""
    household.shopping_token = (household.shopping_token or secrets.token_urlsafe(16)) if on else None
    household.save(update_fields=["shopping_token"])
