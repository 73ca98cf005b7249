"""The web workers, forked from a process that has already loaded the site, so that they share that memory."""

import gc
import socket
import time

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connections
from django.urls import reverse
from django.utils import translation
from threadpoolctl import threadpool_limits

from recommender.index.current import rely_on_scheduler
from recommender.index.status import index_store
from zhiwei.serving.memory import trim_heap, warm_up
from zhiwei.serving.worker import Gunicorn, Worker

SHORTEST_SHIFT = 60  # seconds that workers serve before a new index is reason to replace them


class Web:
    """Call `tick` about once a second. The socket outlives the workers, so replacing them refuses no connection.

    Workers follow a new index by themselves, but each then derives its own copy of what pages need. So new ones
    relieve them, which share one copy again.
    """

    def __init__(self, listener: socket.socket, workers: int) -> None:
        self._app, self._wanted = Gunicorn(get_wsgi_application(), listener), workers
        self._workers: list[Worker] = []
        self._generation, self._started = "", 0.0
        for language, _ in settings.LANGUAGES:
            with translation.override(language):
                reverse("login")  # imports every view, and loads the translations
        rely_on_scheduler()
        threadpool_limits(1)  # requests are too short to gain from threads in BLAS

    def tick(self) -> None:
        self._workers = [worker for worker in self._workers if not worker.has_ended()]
        try:
            if not self._workers or self._is_outdated():
                self._end_shift()
        finally:  # without the database, the workers start cold
            while sum(not worker.dismissed for worker in self._workers) < self._wanted:
                self._hire()

    def stop(self) -> None:
        self._dismiss_all()
        for worker in self._workers:
            while not worker.has_ended():
                time.sleep(0.05)

    def _is_outdated(self) -> bool:
        return time.monotonic() - self._started > SHORTEST_SHIFT and self._generation != index_store().current_name()

    def _end_shift(self) -> None:
        self._generation, self._started = index_store().current_name(), time.monotonic()
        gc.unfreeze()
        gc.collect()  # now, since workers would copy every page that has a gap to fill
        warm_up(self._app.callable)
        self._dismiss_all()

    def _dismiss_all(self) -> None:
        for worker in self._workers:
            worker.dismiss()

    def _hire(self) -> None:
        connections.close_all()  # a connection must not be shared across a fork
        gc.freeze()  # or the collector would write to every shared page
        trim_heap()
        self._workers.append(Worker(self._app))
