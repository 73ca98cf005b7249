"""Run the jobs that people start, such as an upload, in a process that lives only while any are waiting."""

from django.core.management import call_command
from django_tasks import TaskResultStatus
from django_tasks_db.models import DBTaskResult

from common.locks import site_lock
from common.processes import Process, ProcessWatcher, spawn_command

MOST_ATTEMPTS = 3  # a job that has killed its process so often will do so again


class JobRunner(ProcessWatcher):
    """This starts `run_jobs` when a job is waiting. A job that is cut short starts again, here or on another node."""

    def is_due(self) -> bool:
        return _any_unfinished()

    def start(self) -> Process:
        return spawn_command("run_jobs")


def run_jobs() -> None:
    """Run jobs until none is left. Only the lock's holder runs one, so a job that it finds running was interrupted."""
    while _any_unfinished():
        with site_lock("jobs"):  # taken for each job, since a restart of the database releases it
            for job in DBTaskResult.objects.running():
                _retry_or_fail(job)
            call_command("db_worker", "--batch", "--max-tasks=1", "--no-startup-delay", "--interval=0", verbosity=0)


def _any_unfinished() -> bool:
    return (DBTaskResult.objects.ready() | DBTaskResult.objects.running()).exists()


def _retry_or_fail(job: DBTaskResult) -> None:
    if len(job.worker_ids) < MOST_ATTEMPTS:
        DBTaskResult.objects.filter(pk=job.pk).update(status=TaskResultStatus.READY)
    else:
        job.set_failed(InterruptedError("The worker died."))
