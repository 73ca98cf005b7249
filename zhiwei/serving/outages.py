"""While the database is away, a serving process fails quickly and keeps its log readable."""

import logging
import select
import time
from http import HTTPStatus
from typing import Any

from django.core.signals import request_started
from django.db import connection
from psycopg2 import OperationalError, extensions

from zhiwei.environment import CONNECT_TIMEOUT
from zhiwei.health import RETRY_AFTER, is_temporary

QUERY_TIMEOUT = 10  # seconds of silence from PostgreSQL; the slowest query of a page takes well under one
LOG_INTERVAL = 60  # seconds between two reports of an outage from one process


def handle_outages() -> None:
    """Set this process up for outages. Commands do not call this, since their queries may rightly take minutes."""
    if connection.vendor == "postgresql":
        extensions.set_wait_callback(TimedWait())
        request_started.connect(drop_broken_connection)
    for handler in logging.getLogger().handlers:
        handler.addFilter(OutageFilter())


def drop_broken_connection(**kwargs: Any) -> None:
    """Close a PostgreSQL connection that broke while it was idle, so that the next query opens a new one.

    An idle socket has nothing to read unless the server ended the session or TCP's probes went unanswered. Looking
    at it spares each request the round trip of CONN_HEALTH_CHECKS.
    """
    database = connection.connection
    if isinstance(database, extensions.connection) and (database.closed or _is_ready(database, select.POLLIN, 0)):
        connection.close()


def _is_ready(database: extensions.connection, event: int, seconds: float) -> bool:
    socket = select.poll()
    socket.register(database, event)
    return bool(socket.poll(seconds * 1000))


class TimedWait:
    """This waits for PostgreSQL on psycopg2's behalf, and gives up when it stays silent.

    No setting can do this: a frozen server enforces no statement_timeout, and its kernel still answers TCP's probes.
    After a failure to connect, further attempts fail at once for a while, or each queued request would wait its turn.
    """

    def __init__(self) -> None:
        self._retry_at = 0.0

    def __call__(self, database: extensions.connection) -> None:
        connecting = database.status == extensions.STATUS_SETUP
        if connecting and time.monotonic() < self._retry_at:
            raise OperationalError("The database did not answer a moment ago.")
        seconds = CONNECT_TIMEOUT if connecting else QUERY_TIMEOUT
        while (state := database.poll()) != extensions.POLL_OK:
            if not _is_ready(database, select.POLLIN if state == extensions.POLL_READ else select.POLLOUT, seconds):
                if connecting:
                    self._retry_at = time.monotonic() + RETRY_AFTER
                raise OperationalError(f"The database did not answer within {seconds} seconds.")


class OutageFilter(logging.Filter):
    """This filter logs a temporary failure as one line, at most once in LOG_INTERVAL. Other records pass unchanged."""

    def __init__(self) -> None:
        super().__init__()
        self._reported = 0.0

    def filter(self, record: logging.LogRecord) -> bool:
        problem = record.exc_info[1] if record.exc_info else None
        if not is_temporary(problem):
            return getattr(record, "status_code", None) != HTTPStatus.SERVICE_UNAVAILABLE
        if record.created < self._reported + LOG_INTERVAL:
            return False
        self._reported = record.created
        cause = " ".join(str(problem).split()) or type(problem).__name__
        record.msg, record.args, record.exc_info = f"{record.getMessage()}: {cause}", (), None
        return True
