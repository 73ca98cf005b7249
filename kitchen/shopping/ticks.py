"""A tick sets the state of one row, so a repeat is harmless and two phones cannot collide."""

from datetime import date

from django.core.signing import BadSignature, Signer

from common.messages import BadInputError, gettext_noop
from kitchen.models import Household, OwnLine, Tick
from kitchen.shopping.lines import Purchase

_OWN = "own:"


def own_key(line: OwnLine) -> str:
    return f"{_OWN}{line.pk}"


def sign_item(household_id: int, key: str, purchase: Purchase | None = None) -> str:
    """Return the line as the shopper sees it, signed. A tick covers that much, even if the menu has grown since."""
    seen = [purchase.day.toordinal(), purchase.until.toordinal(), purchase.amounts] if purchase else []
    return _signer(household_id).sign_object([key, *seen])


def set_tick(household: Household, signed: str, ticked: bool) -> None:
    try:
        key, *seen = _signer(household.pk).unsign_object(signed)
    except BadSignature:
        raise BadInputError(gettext_noop("That line is not on this shopping list.")) from None
    if key.startswith(_OWN):
        household.own_lines.filter(pk=key.removeprefix(_OWN)).update(ticked=ticked)
    elif ticked:
        day, until, amounts = seen
        tick = Tick(
            household=household, key=key, day=date.fromordinal(day), until=date.fromordinal(until), amounts=amounts
        )
        Tick.objects.bulk_create(
            [tick], update_conflicts=True, unique_fields=["household", "key"], update_fields=Purchase._fields
        )
    else:
        household.ticks.filter(key=key).delete()


def _signer(household_id: int) -> Signer:
    return Signer(salt=f"shopping-{household_id}")
