"""Define the background job that the dashboard's button starts."""

from django_tasks import TaskResultStatus, task
from django_tasks_db.models import DBTaskResult

from recommender.evaluation.site import record_evaluation


@task()
def evaluate_site() -> None:
    """Run the evaluation. The process that runs jobs exits afterwards, which frees the models' memory."""
    record_evaluation()


def latest_job() -> DBTaskResult | None:
    return DBTaskResult.objects.filter(task_path=evaluate_site.module_path).order_by("enqueued_at").last()


def request_evaluation() -> None:
    """Queue an evaluation, unless one is still waiting and so will see the same history."""
    job = latest_job()
    if job is None or job.status != TaskResultStatus.READY:
        evaluate_site.enqueue()
