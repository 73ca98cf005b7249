"""The `worker` command does all the work that happens outside a request."""

from typing import Any

from common.commands import SiteCommand
from zhiwei.serving.background import background_tasks, run_until_stopped
from zhiwei.serving.first_start import first_admin_notice
from zhiwei.serving.outages import handle_outages


class Command(SiteCommand):
    help = "Keep the index and models current and run uploads, beside `gunicorn zhiwei.wsgi`. `serve` includes this."

    def handle(self, **options: Any) -> None:
        if notice := first_admin_notice():
            self.stdout.write(notice)
            self.stdout.flush()
        handle_outages()
        run_until_stopped(background_tasks())
