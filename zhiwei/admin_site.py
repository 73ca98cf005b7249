"""The admin lists the catalogue first, and guards every model's forms against old tabs and double clicks."""

import secrets
from functools import partial
from typing import Any

from django.contrib.admin import AdminSite, ModelAdmin
from django.db import transaction
from django.forms import ModelForm
from django.http import HttpRequest, HttpResponse

from accounts.receipts import handle_once
from common.stale_forms import MergingForm

FIRST = ["recipes", "recommender", "accounts", "auth"]


class GuardedAdmin(ModelAdmin):
    """This admin merges a stale form with newer changes, and saves a form once if it arrives twice.

    The hidden fields that this needs are in templates/admin/change_form.html and change_list.html.
    """

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **options: Any) -> type[ModelForm]:
        return _with_base(super().get_form(request, obj, change, **options), MergingForm)

    def get_changelist_form(self, request: HttpRequest, **options: Any) -> type[ModelForm]:
        return _with_base(super().get_changelist_form(request, **options), MergingForm)

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        view = super().changelist_view
        return (transaction.atomic(view) if "_save" in request.POST else view)(request, extra_context)

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, form_url: str = "", extra_context: Any = None
    ) -> Any:
        context = {**(extra_context or {}), "page_id": secrets.token_urlsafe()}
        view = partial(super().changeform_view, request, object_id, form_url, context)
        if "page_id" not in request.POST:
            return view()
        with transaction.atomic():
            return handle_once(f"{request.user.pk} {request.POST.urlencode()} {request.FILES}", view)


class Admin(AdminSite):
    site_header = site_title = "知味"

    def register(self, model_or_iterable: Any, admin_class: type[ModelAdmin] | None = None, **options: Any) -> None:
        """Register a model with its admin guarded, so that Django's own admins and later ones are guarded too."""
        super().register(model_or_iterable, _with_base(admin_class or GuardedAdmin, GuardedAdmin), **options)

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        apps = {app["app_label"]: app for app in super().get_app_list(request, app_label)}
        return [apps[label] for label in dict.fromkeys([*FIRST, *apps]) if label in apps]


def _with_base(cls: type, base: type) -> Any:
    """Return a class like `cls`, whose calls to `super()` pass through `base`."""
    return cls if issubclass(cls, base) else type(cls.__name__, (cls, base), {"__module__": cls.__module__})
