"""Let an editor upload recipes in the admin, check the preview, confirm it and read the report."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from recipes.formats import howtocook_download as howtocook
from recipes.importing import jobs
from recipes.importing.forms import ChoicesForm, UploadForm
from recipes.models import ImportJob


@admin.register(ImportJob)
class ImportJobAdmin(admin.ModelAdmin[ImportJob]):
    list_display = ["name", "created", "result"]

    @admin.display(description=gettext_lazy("result"))
    def result(self, job: ImportJob) -> str:
        if job.is_busy:
            return job.get_state_display()
        if job.is_interrupted:
            return str(ImportJob.State.FAILED.label)
        if job.dry_run:
            return _("Previewed only")
        if not job.changed_recipes:
            return _("Nothing was loaded")
        return (
            _("%(added)d added, %(updated)d updated, %(unchanged)d unchanged, %(refused)d refused")
            % job.report["counts"]
        )

    def get_queryset(self, request: HttpRequest) -> QuerySet[ImportJob]:
        """Leave out the households' jobs, whose reports quote private recipes."""
        return super().get_queryset(request).filter(household=None)

    def has_add_permission(self, request: HttpRequest, obj: ImportJob | None = None) -> bool:
        """Require the rights to add and change recipes, since that is what an import does."""
        return request.user.has_perms(["recipes.add_recipe", "recipes.change_recipe"])

    has_view_permission = has_change_permission = has_add_permission

    def has_delete_permission(self, request: HttpRequest, obj: ImportJob | None = None) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.howtocook_view))
        return [path("howtocook/", view, name="recipes_importjob_howtocook"), *super().get_urls()]

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        self._require_permission(request)
        form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
        if form.is_valid():
            jobs.start(job := form.job(), form.cleaned_data["uploads"])
            return redirect(job)
        return self._page(request, "upload", title=_("Import recipes"), form=form)

    def howtocook_view(self, request: HttpRequest) -> HttpResponse:
        self._require_permission(request)
        job = self.get_queryset(request).filter(name=howtocook.NAME, dry_run=False).first()
        if not (job and job.is_busy):
            jobs.start(job := ImportJob(name=howtocook.NAME, links=[howtocook.WORD], dry_run=False))
        return redirect(job)

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        self._require_permission(request)
        if not (job := self.get_object(request, object_id)):
            raise Http404
        form = ChoicesForm(job, request.POST if request.method == "POST" else None)
        if form.is_valid():
            form.run_again()
            return redirect(job)
        return self._page(request, "job", title=job.name, job=job, form=form)

    def _require_permission(self, request: HttpRequest) -> None:
        if not self.has_add_permission(request):
            raise PermissionDenied

    def _page(self, request: HttpRequest, name: str, **context: Any) -> HttpResponse:
        context |= self.admin_site.each_context(request) | {"opts": self.opts}
        return render(request, f"admin/recipes/importjob/{name}.html", context)
