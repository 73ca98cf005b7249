"""An invitation lets one person join a household."""

import secrets
from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from kitchen.models.household import Companion, Household

LIFE = timedelta(days=7)


def new_token() -> str:
    return secrets.token_urlsafe(16)


def new_expiry() -> datetime:
    return timezone.now() + LIFE


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def valid(self) -> "InvitationQuerySet":
        return self.filter(expires__gt=timezone.now(), sender__is_active=True)


class Invitation(models.Model):
    """Whoever holds the token may join once. If `companion` is set, they take that companion's place."""

    household = models.ForeignKey(Household, models.CASCADE, related_name="invitations")
    sender = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    companion = models.ForeignKey(Companion, models.CASCADE, null=True, related_name="+")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    expires = models.DateTimeField(default=new_expiry)

    objects = InvitationQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Invitation to {self.household}"

    def get_absolute_url(self) -> str:
        return reverse("invitation", args=[self.token])
