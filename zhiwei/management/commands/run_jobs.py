"""`run_jobs`: the worker that `serve` starts."""

from typing import Any

from common.commands import SiteCommand
from zhiwei.serving.jobs import run_jobs


class Command(SiteCommand):
    help = "Run the waiting uploads and evaluations, then end. `serve` does this by itself."

    def handle(self, **options: Any) -> None:
        run_jobs()
