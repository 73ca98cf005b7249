"""A site must keep at least one admin who can open the admin."""

from collections.abc import Iterable

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts.models import Member

ADMIN_FLAGS = ("is_active", "is_staff", "is_superuser")
ONLY_ADMIN = _("This is the only admin. Make someone else an admin first.")


@transaction.atomic
def would_leave_no_admin(members: Iterable[Member]) -> bool:
    """Return whether the site would lose its last admin if these members were demoted or deleted.

    The admins stay locked until the caller's transaction ends, so that two of them cannot remove each other at once.
    """
    admins = Member.objects.filter(**dict.fromkeys(ADMIN_FLAGS, True)).select_for_update(no_key=True).order_by("pk")
    ids = set(admins.values_list("pk", flat=True))
    return bool(ids) and ids <= {member.pk for member in members}
