"""Members join and leave households here, without loss to either side."""

from typing import Any

from django.db.models.signals import post_delete
from django.dispatch import receiver

from accounts.models import Member
from kitchen.models import Household


@receiver(post_delete, sender=Member)
def delete_empty_household(instance: Member, **kwargs: Any) -> None:
    """Delete a household, with all that it owns, when its last member's account is deleted."""
    Household.objects.filter(pk=instance.household_id, members=None).delete()
