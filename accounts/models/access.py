"""These tables hold personal API tokens, the attempts that rate limits count, and the receipts of submissions."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class ApiToken(models.Model):
    """A row holds the hash of a token, and never the token itself."""

    member = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tokens")
    name = models.CharField(_("what it is for"), max_length=100)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created = models.DateTimeField(default=timezone.now, editable=False)

    def __str__(self) -> str:
        return self.name


class Attempt(models.Model):
    """A row is one request to a rate-limited action. It is in the database so that all workers count together."""

    action = models.CharField(max_length=20)
    address = models.CharField(max_length=64)
    time = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"{self.action} · {self.address}"


class Receipt(models.Model):
    """A row says that a submission was handled, so that a repeat of it does nothing."""

    digest = models.CharField(max_length=64, primary_key=True)
    location = models.TextField(blank=True)  # where the answer redirected to; empty while the view still runs
    time = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.digest
