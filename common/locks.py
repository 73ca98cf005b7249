"""These locks hold across all processes and nodes of a site, and are released when their holder dies."""

import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.db import connection
from filelock import FileLock


@contextmanager
def site_lock(name: str) -> Iterator[None]:
    """Wait for the lock of this name. A site on SQLite has one node, so there a file will do."""
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_DIR / f"{name}.lock"):
            yield
    else:
        # The lock gets a connection of its own, so that no rollback or reconnection releases it.
        with closing(connection.copy()) as holder:
            holder.cursor().execute("SELECT pg_advisory_lock(%s)", [zlib.crc32(name.encode())])
            yield
