"""The admin manages members here. It never shows what they like, cannot eat, planned or noted."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import AdminPasswordChangeForm, UserChangeForm
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.apps import EDITORS
from accounts.group_admin import GroupAdmin, GroupsField, group_label
from accounts.last_admin import ADMIN_FLAGS, ONLY_ADMIN, would_leave_no_admin
from accounts.models import ApiToken, Member
from accounts.tokens import reset_path

admin.site.unregister(Group)
admin.site.register(Group, GroupAdmin)


class MemberForm(UserChangeForm):
    groups = GroupsField(Group.objects.order_by("name"), label=_("Groups"), required=False)

    def clean(self) -> None:
        super().clean()
        self._keep_editors_on_staff()
        unticked = [flag for flag in ADMIN_FLAGS if self.cleaned_data.get(flag) is False]
        if unticked and would_leave_no_admin([self.instance]):
            self.add_error(unticked[0], ONLY_ADMIN)

    def _keep_editors_on_staff(self) -> None:
        """Make a member staff when they join the editors, and refuse to take that away while they are one."""
        if any(group.name == EDITORS for group in self.cleaned_data.get("groups", ())):
            if self.instance.is_staff and self.cleaned_data.get("is_staff") is False:
                message = _("An editor is always staff. Take them out of the group %(group)s as well.")
                self.add_error("is_staff", forms.ValidationError(message, params={"group": group_label(EDITORS)}))
            else:
                self.cleaned_data["is_staff"] = True


class MemberPasswordForm(AdminPasswordChangeForm):
    def __init__(self, *args: Any, **options: Any) -> None:
        """Replace Django's warning about disabling the password, which cannot be translated."""
        super().__init__(*args, **options)
        if field := self.fields.get("usable_password"):
            field.help_text = _("Disabling it erases the password, and the member can no longer sign in.")

    def save(self, commit: bool = True) -> Any:
        """Revoke the tokens also when the password is disabled, for which Django calls no `password_changed`."""
        ApiToken.objects.filter(member=self.user.pk).delete()
        return super().save(commit)


@admin.register(Member)
class MemberAdmin(UserAdmin):
    form = MemberForm
    change_password_form = MemberPasswordForm
    list_display = ["username", "email", "is_staff", "is_active", "date_joined"]
    list_filter = ["is_staff", "is_superuser", "is_active"]
    search_fields = ["username", "email"]
    show_full_result_count = False
    actions = ["make_reset_links"]
    fieldsets = [
        (None, {"fields": ["username", "password", "email"]}),
        (_("Rights"), {"fields": ["is_active", "groups", "is_staff", "is_superuser"]}),
    ]

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[Any], dict[str, int], set[str], list[str]]:
        """Name the members without listing what they stored, and protect the only admin."""
        wording = gettext("%(name)s, with their taste, ratings, notes and all else that is theirs alone")
        names = [wording % {"name": member} for member in objs]
        protected = [str(ONLY_ADMIN)] if would_leave_no_admin(objs) else []
        return names, {str(self.opts.verbose_name_plural): len(names)}, set(), protected

    @admin.action(description=_("Make a one-time link to reset the password"), permissions=["change"])
    def make_reset_links(self, request: HttpRequest, members: QuerySet[Member]) -> None:
        for member in members:
            self.message_user(request, f"{member}: {request.build_absolute_uri(reset_path(member))}")
