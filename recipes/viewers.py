"""The viewer is the person or household on whose behalf recipes are looked up."""

from django.contrib.auth.models import AnonymousUser
from django.db.models import Model

# A guest, or a row with a `household_id`, such as a member.
Viewer = Model | AnonymousUser


def household_id_of(viewer: Viewer) -> int | None:
    """Return the id of the household whose private recipes the viewer may see, or None for a guest."""
    return getattr(viewer, "household_id", None)
