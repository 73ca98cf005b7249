"""Members are invited to a household, join it and leave it here, without loss to either side."""

from typing import Any

from django.db import transaction
from django.db.models.signals import post_delete, pre_delete
from django.dispatch import receiver

from accounts.models import Member
from common.messages import BadInputError, gettext_noop
from kitchen.household.transfer import bring_along, empty_copy
from kitchen.menu.seating import seat, seat_as_regular, unseat
from kitchen.models import Companion, Household, Invitation

MOST_MEMBERS = 20
MOST_INVITATIONS = 20
NO_LONGER_VALID = gettext_noop("This invitation has been used, withdrawn or has expired. Ask for a new one.")


@transaction.atomic
def invite(sender: Member, companion: Companion | None = None) -> Invitation:
    """Create an invitation to the sender's household. A companion has one invitation at a time."""
    household = sender.household
    household.lock()
    household.invitations.exclude(pk__in=Invitation.objects.valid()).delete()
    if companion and (standing := household.invitations.filter(companion=companion).first()):
        return standing
    if household.invitations.count() >= MOST_INVITATIONS:
        template = gettext_noop("At most %(limit)d invitations can be open. Withdraw one first.")
        raise BadInputError(template, limit=MOST_INVITATIONS)
    return household.invitations.create(sender=sender, companion=companion)


@transaction.atomic
def join(member: Member, token: str) -> None:
    """Move a member into the household that the token invites to, with all that their own household has."""
    invitations = Invitation.objects.valid().filter(token=token)
    _lock(member, *invitations.values_list("household", flat=True))
    if (invitation := invitations.first()) is None:
        raise BadInputError(NO_LONGER_VALID)
    household = invitation.household
    if household == member.household:
        raise BadInputError(gettext_noop("You already belong to this household."))
    if household.members.count() >= MOST_MEMBERS:
        raise BadInputError(gettext_noop("A household has at most %(limit)d members."), limit=MOST_MEMBERS)
    invitation.delete()
    _move(member, household)
    if invitation.companion:
        _replace_companion(invitation.companion, member)
    if member.regular:
        seat_as_regular(member)


@transaction.atomic
def leave(member: Member, household: Household) -> None:
    """Move a member out of a shared household into a new one, which starts as a copy of it."""
    _lock(member)
    if member.household == household and household.members.count() > 1:
        _move(member, empty_copy(member.household))


@receiver(pre_delete, sender=Member)
def unseat_deleted_member(instance: Member, **kwargs: Any) -> None:
    unseat(instance)


@receiver(post_delete, sender=Member)
def delete_empty_household(instance: Member, **kwargs: Any) -> None:
    """Delete a household, with all that it owns, when its last member's account is deleted."""
    Household.objects.filter(pk=instance.household_id, members=None).delete()


def _lock(member: Member, *others: int) -> None:
    """Lock the member, and then their household and the others in the order of their ids, which avoids deadlock."""
    member.refresh_from_db(from_queryset=Member.objects.select_for_update(no_key=True))
    list(Household.objects.select_for_update().filter(pk__in=[member.household_id, *others]).order_by("pk"))


def _move(member: Member, target: Household) -> None:
    source = member.household
    others_stay = source.members.count() > 1
    bring_along(member, source, target, keep_source=others_stay)
    unseat(member)
    member.meals.remove(*source.meals.all())
    source.invitations.filter(sender=member).delete()
    member.household, member.regular = target, True
    member.save(update_fields=["household", "regular"])
    if not others_stay:
        source.delete()


def _replace_companion(companion: Companion, member: Member) -> None:
    """Give the member the companion's seats. What the companion could not eat still holds, now as the member's own."""
    meals = list(companion.meals.values_list("pk", flat=True))
    member.adopt_restrictions(companion)
    member.regular = companion.regular
    member.save()
    companion.delete()
    seat(member, member.household.meals.filter(pk__in=meals))
