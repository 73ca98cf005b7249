"""These views let a member upload files of recipes for the household, check the preview and confirm it."""

from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from recipes.access import may_fetch_links
from recipes.importing import jobs
from recipes.importing.forms import ChoicesForm, UploadForm
from recipes.models import ImportJob
from recipes.viewers import household_id_of


@login_required
def upload(request: HttpRequest) -> HttpResponse:
    """Start an import. It replaces the household's earlier one, so that its uploads cannot pile up."""
    may_fetch, earlier = may_fetch_links(request.user), _jobs(request).first()
    data = (request.POST, request.FILES) if request.method == "POST" else ()
    form = UploadForm(*data, offers_link=may_fetch)
    if form.is_valid() and earlier and earlier.is_busy:
        form.add_error("uploads", _("Another import is still running. Send these files when it has finished."))
    if not form.is_valid():
        return render(request, "recipes/own/upload.html", {"form": form, "earlier": earlier})
    _jobs(request).delete()
    job = form.job()
    job.household_id, job.may_fetch = household_id_of(request.user), may_fetch
    jobs.start(job, form.cleaned_data["uploads"])
    return redirect(job)


@login_required
def job_page(request: HttpRequest, pk: int) -> HttpResponse:
    job = get_object_or_404(_jobs(request), pk=pk)
    form = ChoicesForm(job, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "recipes/own/import_job.html", {"job": job, "form": form})
    job.may_fetch = may_fetch_links(request.user)
    form.run_again()
    return redirect(job)


def _jobs(request: HttpRequest) -> QuerySet[ImportJob]:
    return ImportJob.objects.filter(household_id=household_id_of(request.user) or 0)
