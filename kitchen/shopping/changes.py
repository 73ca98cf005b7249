"""These functions add to a shopping list, order its aisles and share it."""

import secrets
from collections.abc import Sequence
from fractions import Fraction

from django.db import transaction
from django.utils import timezone

from accounts.fields import MOST_FOODS
from common.messages import BadInputError, gettext_noop
from kitchen.models import Household, OwnLine
from kitchen.shopping.lines import KEEPS
from kitchen.shopping.listing import aisle_order

MOST_OWN_LINES = 300
MOST_EXTRAS = 100


@transaction.atomic
def add_recipe(household: Household, recipe_id: int, times: Fraction) -> None:
    """Put a recipe on the list. Adding it again sets its amount anew."""
    household.lock()
    household.shopping_recipes.filter(cooking__date__lt=timezone.localdate() - KEEPS).delete()
    uncooked = household.shopping_recipes.filter(cooking=None)
    if uncooked.filter(recipe=recipe_id).update(times=float(times)):
        return
    if uncooked.count() >= MOST_EXTRAS:
        raise BadInputError(gettext_noop("A shopping list holds at most %(limit)d extra recipes."), limit=MOST_EXTRAS)
    household.shopping_recipes.create(recipe_id=recipe_id, times=float(times))


@transaction.atomic
def add_lines(household: Household, texts: Sequence[str]) -> None:
    """Add lines by hand. One that is there already is unticked rather than doubled."""
    household.lock()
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


@transaction.atomic
def move_aisle(household: Household, aisle: str, *, to_top: bool) -> None:
    """Move an aisle up by one place, or to the top."""
    household.lock()
    order = [each.value for each in aisle_order(household)]
    if aisle in order:
        place = 0 if to_top else max(order.index(aisle) - 1, 0)
        order.remove(aisle)
        household.aisle_order = [*order[:place], aisle, *order[place:]]
        household.save(update_fields=["aisle_order"])


def share(household: Household, on: bool) -> None:
    """Start or stop sharing the list. Sharing anew after a stop gives a different link."""
    household.shopping_token = (household.shopping_token or secrets.token_urlsafe(16)) if on else None
    household.save(update_fields=["shopping_token"])
