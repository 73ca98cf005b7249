"""Jobs that people start, such as an upload. Their worker runs only while there are any, so it holds no memory."""

import subprocess
import time

from django.core.management import call_command
from django_tasks import TaskResultStatus
from django_tasks_db.models import DBTaskResult

from common.commands import spawn_command
from common.locks import site_lock

MOST_ATTEMPTS = 3  # a job that has killed its worker so often will do so again
REST = 5  # seconds between two starts, for a worker that cannot work at all, as on a full disk


class Jobs:
    """Call `tick` about once a second."""

    def __init__(self) -> None:
        self._worker: subprocess.Popen | None = None
        self._rested = time.monotonic()

    def tick(self) -> None:
        idle = self._worker is None or self._worker.poll() is not None
        failed = self._worker is not None and self._worker.returncode
        if idle and (not failed or time.monotonic() >= self._rested) and _any_unfinished():
            self._worker, self._rested = spawn_command("run_jobs"), time.monotonic() + REST

    def stop(self) -> None:
        """A job that is cut short starts again, here or on another node."""
        if self._worker:
            self._worker.kill()
            self._worker.wait()


def run_jobs() -> None:
    """Whoever holds the lock is the site's only worker, so a job that it finds running was interrupted."""
    while _any_unfinished():
        with site_lock("jobs"):  # for one job at a time, since a restart of the database takes it away
            for job in DBTaskResult.objects.running():
                _take_back(job)
            call_command("db_worker", "--batch", "--max-tasks=1", "--no-startup-delay", "--interval=0", verbosity=0)


def _any_unfinished() -> bool:
    return (DBTaskResult.objects.ready() | DBTaskResult.objects.running()).exists()


def _take_back(job: DBTaskResult) -> None:
    if len(job.worker_ids) < MOST_ATTEMPTS:
        DBTaskResult.objects.filter(pk=job.pk).update(status=TaskResultStatus.READY)
    else:
        job.set_failed(InterruptedError("The worker died."))
