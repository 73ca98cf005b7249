"""Carry what a guest cannot eat into the account that they sign in to."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext

from accounts.models import Member
from recipes.restrictions import GUEST_SESSION_KEY, QUESTIONS, answered_restrictions, restriction_names


def adopt_guest_restrictions(request: HttpRequest, user: Member, **kwargs: Any) -> None:
    """Add the session's restrictions to the member's own, and say so. This receives `user_logged_in`."""
    answers = request.session.pop(GUEST_SESSION_KEY, None)
    if not answers or (added := answered_restrictions(**answers)) | user.restrictions == user.restrictions:
        return
    guest = Member(**answers)
    with transaction.atomic():
        user.refresh_from_db(fields=QUESTIONS, from_queryset=Member.objects.select_for_update())
        user.adopt_restrictions(guest)
        user.save(update_fields=QUESTIONS)
    message = gettext("What you avoided before signing in is now saved in your account too: %(names)s.")
    messages.info(request, message % {"names": gettext(", ").join(restriction_names(added))})
