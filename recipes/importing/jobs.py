"""Run imports in the background, for the uploads of editors and members, and the button for HowToCook."""

import shutil
from collections.abc import Iterable
from dataclasses import asdict
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.utils import timezone, translation
from django_tasks import task

from recipes.formats.files import PHOTO_SUFFIXES, Refusal
from recipes.importing.report import ImportReport, Outcome, describe
from recipes.models import ImportJob
from recipes.photo_store import PhotoStore

PROBLEMS_KEPT = 2000
PREVIEWED_AT_ONCE = 200_000  # bytes, which take less time to read than the worker takes to start
UPLOADS_KEPT = timedelta(days=2)  # for a preview that nobody went on from


def start(job: ImportJob, uploads: Iterable[UploadedFile] = ()) -> None:
    """Save a job and run or queue it. Its uploads get a folder of their own, which no path in them can leave."""
    for old in ImportJob.objects.filter(updated__lt=timezone.now() - UPLOADS_KEPT).exclude(pk=job.pk):
        discard_uploads(old)
    job.state, job.report, job.language = ImportJob.State.WAITING, {}, translation.get_language() or ""
    job.save()
    for upload in uploads:
        job.folder.mkdir(parents=True, exist_ok=True)
        with (job.folder / Path(str(upload.name)).name).open("wb") as copy:
            copy.writelines(upload.chunks())
    if _is_quick(job):
        run_import.call(job.pk)
    else:
        run_import.enqueue(job.pk)


def _is_quick(job: ImportJob) -> bool:
    """Return whether to run the job in the request. A member's never is, since a small archive can unpack to much."""
    if job.household_id or job.links or not job.dry_run:
        return False
    return sum(path.stat().st_size for path in job.folder.glob("*")) <= PREVIEWED_AT_ONCE


def discard_uploads(job: ImportJob) -> None:
    shutil.rmtree(job.folder, ignore_errors=True)


@task()
def run_import(job_id: int) -> None:
    from recipes.formats.fetching import Fetcher, RefusingFetcher
    from recipes.importing.run import Options, import_recipes  # The readers would add to every worker's memory.

    if not (job := ImportJob.objects.filter(pk=job_id).first()):
        return
    files = sorted(path for path in job.folder.glob("*") if path.suffix.lower() not in PHOTO_SUFFIXES)
    options = Options(
        job.source,
        dict(job.columns),
        dry_run=job.dry_run,
        overwrite=job.overwrite,
        household_id=job.household_id,
        fetcher=Fetcher() if job.may_fetch else RefusingFetcher(),
    )
    state = ImportJob.State.FAILED
    try:
        _update(job, state=ImportJob.State.RUNNING)
        PhotoStore(job.household_id).release_unused()
        with translation.override(job.language):
            report = import_recipes([*files, *job.links], options, lambda report: _update(job, report=_as_json(report)))
        state = ImportJob.State.DONE
    finally:
        _update(job, state=state)
    if report.succeeded and not job.dry_run:
        discard_uploads(job)


def _update(job: ImportJob, **fields: Any) -> None:
    ImportJob.objects.filter(pk=job.pk).update(**fields, updated=timezone.now())


def _as_json(report: ImportReport) -> dict[str, Any]:
    """Return the report as JSON for its page, with the refusals first."""
    problems = sorted(report.problems, key=lambda problem: not isinstance(problem, Refusal))
    return {
        "counts": {outcome.value: report.counts[outcome] for outcome in Outcome},
        "succeeded": report.succeeded,
        "problems": [[isinstance(problem, Refusal), describe(problem)] for problem in problems[:PROBLEMS_KEPT]],
        "problems_left_out": max(len(problems) - PROBLEMS_KEPT, 0),
        "columns": [asdict(column) for column in report.columns.values()],
        "examples": [
            {
                "is_new": outcome is Outcome.ADDED,
                "title": each.title,
                "ingredients": each.ingredients,
                "steps": each.steps,
            }
            for outcome, each in report.examples
        ],
    }
