"""The admin sees the blend's weights here, and adds models to it."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse

from recommender.models.blend import ExtraModel
from recommender.personal.training import FEWEST_MEMBERS, current_blend


@admin.register(ExtraModel)
class ExtraModelAdmin(admin.ModelAdmin):
    change_list_template = "admin/recommender/blend.html"

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return super().changelist_view(request, {"trained": current_blend(), "fewest_members": FEWEST_MEMBERS})
