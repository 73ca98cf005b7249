"""The `run_jobs` command is the process that `worker` starts while jobs are waiting."""

from typing import Any

from common.commands import SiteCommand
from zhiwei.serving.jobs import run_jobs


class Command(SiteCommand):
    help = "Run the waiting uploads and evaluations, then end. `serve` and `worker` do this by themselves."

    def handle(self, **options: Any) -> None:
        run_jobs()
