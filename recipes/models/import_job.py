"""Store each import that someone started on the site, with its progress and report."""

import shutil
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import models, transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

SILENCE = timedelta(minutes=20)  # longer than any one step of an import, the download from npm included


class ImportJob(models.Model):
    class State(models.TextChoices):
        WAITING = "waiting", _("Waiting to start")
        RUNNING = "running", _("Running")
        DONE = "done", _("Finished")
        FAILED = "failed", _("Interrupted")

    # A job without a household imports public recipes, and only such jobs show in the admin.
    household = models.ForeignKey("kitchen.Household", models.CASCADE, null=True, related_name="import_jobs")
    may_fetch = models.BooleanField(default=True)  # whether the person who started it may have links fetched
    name = models.CharField(_("what"), max_length=300)
    links = models.JSONField(default=list)  # or the word howtocook; uploaded files are in `folder`
    source = models.CharField(_("source"), max_length=200, blank=True)
    columns = models.JSONField(default=list)  # [heading, field] pairs: PostgreSQL would reorder a dict
    overwrite = models.BooleanField(default=False)
    dry_run = models.BooleanField(_("preview only"), default=True)
    language = models.CharField(max_length=10)
    state = models.CharField(_("state"), max_length=10, choices=State, default=State.WAITING)
    report = models.JSONField(default=dict)
    created = models.DateTimeField(_("started"), auto_now_add=True)
    updated = models.DateTimeField(auto_now=True)

    class Meta:
        verbose_name = _("recipe import")
        verbose_name_plural = _("recipe imports")
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("own_import_job" if self.household_id else "admin:recipes_importjob_change", args=[self.pk])

    @property
    def folder(self) -> Path:
        """Return the uploads' folder. It lies in the photos' storage, because any node's worker may take the job."""
        return Path(settings.MEDIA_ROOT, "uploads", str(self.pk))

    @property
    def is_interrupted(self) -> bool:
        """Return whether the job failed, or has reported nothing for so long that its worker must have been killed."""
        is_silent = self.state == self.State.RUNNING and timezone.now() - self.updated > SILENCE
        return is_silent or self.state == self.State.FAILED

    @property
    def is_busy(self) -> bool:
        return self.state in (self.State.WAITING, self.State.RUNNING) and not self.is_interrupted

    @property
    def changed_recipes(self) -> int:
        """Return how many recipes the job added or updated, or would in a preview."""
        counts = self.report.get("counts", {})
        return counts.get("added", 0) + counts.get("updated", 0)

    @property
    def can_run(self) -> bool:
        """Return whether the job may be started again, which needs its files and that it is neither busy nor over."""
        is_over = self.state == self.State.DONE and not self.dry_run and self.report.get("succeeded")
        return not (self.is_busy or is_over) and (bool(self.links) or self.folder.is_dir())


@receiver(post_delete, sender=ImportJob)
def delete_uploads_after_commit(instance: ImportJob, **kwargs: Any) -> None:
    transaction.on_commit(partial(shutil.rmtree, instance.folder, ignore_errors=True))
