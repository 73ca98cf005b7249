"""These secrets stand in for a password: API tokens, reset links and the link that creates the first admin."""

import secrets
from datetime import timedelta
from hashlib import sha256

from django.contrib.auth.tokens import default_token_generator
from django.core import signing
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from accounts.models import ApiToken, Member
from accounts.receipts import was_handled

FIRST_ADMIN_LINK_LIFE = timedelta(days=1)  # shorter than the life of the receipt that its use leaves


def issue_token(member: Member, name: str) -> str:
    """Create an API token and return it. Only its hash is stored, so it cannot be shown again."""
    token = f"zw_{secrets.token_urlsafe(32)}"
    ApiToken.objects.create(member=member, name=name, digest=_digest(token))
    return token


def holder_of(token: str) -> Member | None:
    return Member.objects.filter(tokens__digest=_digest(token), is_active=True).first()


def reset_path(member: Member) -> str:
    """Return the path at which the member can set a new password. Setting one voids the path."""
    uid = urlsafe_base64_encode(str(member.pk).encode())
    return reverse("password_reset_confirm", args=[uid, default_token_generator.make_token(member)])


def first_admin_path() -> str | None:
    """Return the path at which the first admin can be created, or None if the site has an admin."""
    token = signing.dumps(secrets.token_urlsafe(6), salt=__name__)
    return None if _has_admin() else reverse("create_first_admin", args=[token])


def may_create_first_admin(token: str) -> bool:
    try:
        signing.loads(token, salt=__name__, max_age=FIRST_ADMIN_LINK_LIFE)
    except signing.BadSignature:
        return False
    return not _has_admin() and not was_handled(token)


def _has_admin() -> bool:
    return Member.objects.filter(is_superuser=True).exists()


def _digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()
