"""Show the evaluation dashboard in the admin, in place of a list of evaluations."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path
from django.utils.text import capfirst

from recommender.evaluation.dashboard import dashboard
from recommender.evaluation.tasks import request_evaluation
from recommender.models import Evaluation


@admin.register(Evaluation)
class EvaluationAdmin(admin.ModelAdmin):
    def get_urls(self) -> list[URLPattern]:
        return [path("", self.admin_site.admin_view(self.changelist_view), name="recommender_evaluation_changelist")]

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        may_start = self.has_add_permission(request)
        if not self.has_view_permission(request) or (request.method == "POST" and not may_start):
            raise PermissionDenied
        if request.method == "POST":
            request_evaluation()
            return redirect(request.get_full_path())
        page = {"title": capfirst(self.opts.verbose_name), "opts": self.opts, "may_start": may_start}
        context = self.admin_site.each_context(request) | page | dashboard(request.GET.get("scenario", ""))
        return render(request, "admin/recommender/evaluation.html", context)
