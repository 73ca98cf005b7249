"""Clear away rows that would otherwise pile up for ever."""

import time
from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

SWEEP_EVERY = 3600  # seconds
JOBS_KEPT = timedelta(days=30)


class Sweeper:
    """The sweeper deletes expired sessions and old jobs once an hour."""

    def __init__(self) -> None:
        self._due = time.monotonic()

    def tick(self) -> None:
        if time.monotonic() >= self._due:
            self._due = time.monotonic() + SWEEP_EVERY
            SessionStore.clear_expired()
            DBTaskResult.objects.filter(finished_at__lt=timezone.now() - JOBS_KEPT).delete()

    def stop(self) -> None:
        """Do nothing, since sweeping starts no process."""
