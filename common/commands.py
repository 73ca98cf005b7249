"""Define the base of the management commands, which first turns an empty or older data folder into a working site."""

import os
import signal
import sys
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import InterfaceError, OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from django.dispatch import Signal
from django.utils import translation

from common.garbage import rare_collections
from common.locks import site_lock
from common.messages import BadInputError

tables_ready = Signal()  # Apps bring their shipped data up to date when they receive this.


@rare_collections()
def prepare_site() -> None:
    """Bring the database's tables and the shipped dictionaries up to this release."""
    with site_lock("prepare"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
        tables_ready.send(sender=None)


def terminal_language() -> str:
    return "zh-hans" if (os.environ.get("LC_ALL") or os.environ.get("LANG", "")).startswith("zh") else "en"


class SiteCommand(BaseCommand):
    """This command prepares the site, writes in the terminal's language, and reports bad input in one line."""

    requires_system_checks = []

    def uses_site(self, options: dict[str, Any]) -> bool:
        """Return whether the command needs the database when it is given these options."""
        return True

    def execute(self, *args: Any, **options: Any) -> str | None:
        with translation.override(terminal_language()):
            try:
                if self.uses_site(options):
                    prepare_site()
                return super().execute(*args, **options)
            except BadInputError as problem:
                raise CommandError(problem.translated(translation.gettext)) from None
            except BrokenPipeError:  # as under `| head`
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
                raise SystemExit(128 + signal.SIGPIPE) from None
            except KeyboardInterrupt:
                raise SystemExit(128 + signal.SIGINT) from None
            except (OperationalError, InterfaceError) as problem:
                cause = translation.gettext("The database cannot be used (DATABASE_URL): %(cause)s")
                raise CommandError(cause % {"cause": str(problem).strip()}) from None
