"""These forms create an account, change its e-mail address and tokens, and delete it."""

from typing import Any

from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from accounts.last_admin import ONLY_ADMIN, would_leave_no_admin
from accounts.models import ApiToken, Member
from common.stale_forms import BaseMergingForm

MOST_TOKENS = 20

# Django's own Chinese lacks the first of these and forbids Chinese names in the second. Named here, they get ours.
RETRANSLATED = [
    ngettext_lazy(
        "This password is too short. It must contain at least %d character.",
        "This password is too short. It must contain at least %d characters.",
    ),
    _("Enter a valid username. This value may contain only letters, numbers, and @/./+/-/_ characters."),
]


class RegistrationForm(UserCreationForm):
    class Meta:
        model = Member
        fields = ["username", "password1", "password2", "email"]
        help_texts = {"username": "", "email": _("Optional. Used only to reset a forgotten password.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = _("At least 8 characters, and not only digits.")
        self.fields["password2"].help_text = ""

    def validate_password_for_user(self, user: Member, password_field_name: str = "password1") -> None:
        """Report a weak password at the first field instead of at its repetition."""
        super().validate_password_for_user(user, password_field_name)  # type: ignore[misc]  # not in the stubs


class TokenForm(forms.ModelForm):
    class Meta:
        model = ApiToken
        fields = ["name"]

    def clean(self) -> None:
        if self.instance.member.tokens.count() >= MOST_TOKENS:
            message = _("You can have at most %(limit)d tokens. Revoke one first.")
            raise forms.ValidationError(message, params={"limit": MOST_TOKENS})


class PasswordCheckForm(forms.Form):
    password = forms.CharField(label=_("Your password"), strip=False, widget=forms.PasswordInput)

    def __init__(self, member: Member, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.member = member

    def clean_password(self) -> None:
        if not self.member.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))


class ChangeEmailForm(PasswordCheckForm, BaseMergingForm):
    """This form asks for the password, since whoever holds the address can reset it."""

    email = forms.EmailField(label=_("E-mail address"), max_length=254, required=False)
    field_order = ["email"]


class LeaveForm(PasswordCheckForm):
    def clean(self) -> None:
        if would_leave_no_admin([self.member]):
            raise forms.ValidationError(ONLY_ADMIN)
