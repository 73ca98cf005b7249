"""A web worker: gunicorn's threaded one, forked straight from `serve`. A master between them would hold 19 MB."""

import logging
import multiprocessing
import os
import socket
import time

from django.core.handlers.wsgi import WSGIHandler
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger
from gunicorn.workers.gthread import ThreadWorker

from common.parent_watchdog import end_with_parent
from zhiwei.serving.memory import keep_heap_small

THREADS = 4  # a browser's idle connection would hold a worker without threads for half a minute
LAST_REQUESTS = 10  # seconds that they get when their worker is dismissed
LONGEST_SILENCE = 30  # seconds; a worker that is not stuck gives a sign of life every second

logger = logging.getLogger(__name__)


class Gunicorn(BaseApplication):
    def __init__(self, site: WSGIHandler, listener: socket.socket) -> None:
        super().__init__()
        self.callable, self.listener, self.log = site, listener, Logger(self.cfg)
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        logging.getLogger("gunicorn.http.wsgi").setLevel(logging.ERROR)  # it warns of the body of every HEAD

    def load_config(self) -> None:
        self.cfg.set("threads", THREADS)
        self.cfg.set("graceful_timeout", LAST_REQUESTS)
        self.cfg.set("loglevel", "warning")


class Worker:
    def __init__(self, app: Gunicorn) -> None:
        self._gunicorn = ThreadWorker(0, os.getpid(), [app.listener], app, LONGEST_SILENCE, app.cfg, app.log)
        self._gunicorn.notify()
        self._process = multiprocessing.get_context("fork").Process(target=self._work)
        self._process.start()
        self.dismissed = False

    def dismiss(self) -> None:
        """It finishes its requests, and takes no more."""
        self.dismissed = True
        self._process.terminate()

    def has_ended(self) -> bool:
        """One that is stuck is killed."""
        if self._process.is_alive() and time.monotonic() - self._gunicorn.tmp.last_update() > LONGEST_SILENCE:
            self._process.kill()
        if self._process.is_alive():
            return False
        if not self.dismissed:
            logger.error("Web worker %s ended with %s.", self._process.pid, self._process.exitcode)
        self._gunicorn.tmp.close()
        return True

    def _work(self) -> None:
        end_with_parent()  # so `kill -9` of `serve` frees the port at once, whatever a slow client does
        keep_heap_small()
        self._gunicorn.init_process()
        os._exit(0)  # a plain exit would wait for requests that have outlasted LAST_REQUESTS
