"""The admin manages groups here. The editors' group and all rights have English names, which pages word anew."""

from typing import Any

from django import forms
from django.apps import apps
from django.contrib import admin
from django.contrib.auth.models import Group, Permission
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.apps import EDITORS

ACTIONS = {"view": _("View"), "add": _("Add"), "change": _("Change"), "delete": _("Delete")}


def group_label(name: str) -> str:
    return gettext("Editors") if name == EDITORS else name


class GroupsField(forms.ModelMultipleChoiceField):
    widget = forms.CheckboxSelectMultiple

    def label_from_instance(self, obj: Any) -> str:
        return group_label(obj.name)


class PermissionsField(forms.ModelMultipleChoiceField):
    widget = forms.CheckboxSelectMultiple

    def label_from_instance(self, obj: Any) -> str:
        return f"{capfirst(obj.content_type.name)} · {ACTIONS.get(obj.codename.partition('_')[0], obj.name)}"


class GroupForm(forms.ModelForm):
    permissions = PermissionsField(None, label=_("Rights"), required=False)

    def __init__(self, *args: Any, **options: Any) -> None:
        """Offer the rights over the tables that the admin shows. The other rights allow nothing."""
        super().__init__(*args, **options)
        offered = Q()
        for model in filter(admin.site.is_registered, apps.get_models()):
            offered |= Q(content_type__app_label=model._meta.app_label, content_type__model=model._meta.model_name)
        if isinstance(field := self.fields.get("permissions"), PermissionsField):
            field.queryset = Permission.objects.filter(offered).select_related("content_type")


class GroupAdmin(admin.ModelAdmin):
    """The editors' group is found by its name and returns after every migration, so it is never renamed or deleted."""

    form = GroupForm
    list_display = ["label"]
    ordering = ["name"]
    actions = None

    @admin.display(description=_("name"), ordering="name")
    def label(self, group: Group) -> str:
        return group_label(group.name)

    def get_fields(self, request: HttpRequest, obj: Group | None = None) -> list[Any]:
        return ["permissions"] if obj and obj.name == EDITORS else ["name", "permissions"]

    def has_delete_permission(self, request: HttpRequest, obj: Group | None = None) -> bool:
        return not (obj and obj.name == EDITORS) and super().has_delete_permission(request, obj)

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **options: Any) -> Any:
        subtitle = context["subtitle"] and group_label(context["subtitle"])
        return super().render_change_form(request, context | {"subtitle": subtitle}, *args, **options)

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        group = self.get_object(request, object_id)
        headings = {"title": gettext("History"), "subtitle": group and self.label(group)}
        return super().history_view(request, object_id, headings)
