"""The admin sees the blend's weights here, and adds models to it."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse

from recommender.evaluation.descriptions import DESCRIPTIONS
from recommender.models.blend import ExtraModel
from recommender.personal.training import FEWEST_MEMBERS, current_blend


@admin.register(ExtraModel)
class ExtraModelAdmin(admin.ModelAdmin):
    change_list_template = "admin/recommender/blend.html"

    def formfield_for_choice_field(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        """Offer each model with the line that says what it does."""
        options["choices"] = [(name, f"{name} · {DESCRIPTIONS[name]}") for name, _ in db_field.choices]
        return super().formfield_for_choice_field(db_field, request, widget=forms.RadioSelect, **options)

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return super().changelist_view(request, {"trained": current_blend(), "fewest_members": FEWEST_MEMBERS})
