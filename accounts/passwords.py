"""A new password ends what the old one allowed."""

from axes.utils import reset

from accounts.models import Member


class PasswordChangeHook:
    """Django calls this validator's `password_changed` whenever a page, the admin or a command sets a password."""

    def validate(self, password: str, user: Member | None = None) -> None:
        """Accept any password, since the other validators judge it."""

    def get_help_text(self) -> str:
        return ""

    def password_changed(self, password: str, user: Member) -> None:
        """Revoke the member's API tokens, and lift any lockout that wrong guesses caused."""
        user.tokens.all().delete()
        reset(username=user.username)
