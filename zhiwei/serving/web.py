"""`serve` runs gunicorn as a custom application, in a child process that shares the loaded site's memory with it."""

import gc
import socket
from multiprocessing.context import ForkProcess
from wsgiref.types import WSGIApplication

import uvloop  # noqa: F401  # Imported before the fork, it is shared by the workers.
from django.db import connections
from gunicorn.app.base import BaseApplication

from common.parent_watchdog import end_with_parent
from common.processes import Process, ProcessWatcher
from zhiwei.serving.buffering import BufferingAdapter
from zhiwei.serving.preloading import preload

THREADS = 4  # in each worker; every thread holds a connection to the database
GUNICORN_SETTINGS = {
    "worker_class": "asgi",  # buffering.py says why
    "asgi_loop": "uvloop",
    "asgi_lifespan": "off",
    "timeout": 30,  # seconds for which a worker, or the body of a request, may stall
    "graceful_timeout": 10,  # seconds that requests get to finish when the site stops
    "control_socket_disable": True,
    "loglevel": "warning",
    "post_fork": lambda arbiter, worker: end_with_parent(),  # so that `kill -9` of `serve` frees the port at once
}


class Gunicorn(BaseApplication):
    """This serves a WSGI application on a socket that is already listening."""

    def __init__(self, application: WSGIApplication, listener: socket.socket, workers: int) -> None:
        self._application = application
        self._settings = GUNICORN_SETTINGS | {"bind": f"fd://{listener.fileno()}", "workers": workers}
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._settings.items():
            self.cfg.set(name, value)

    def load(self) -> BufferingAdapter:
        return BufferingAdapter(self._application, THREADS)


class GunicornProcess(ForkProcess):
    """Runs gunicorn's master, and can be watched like a `subprocess.Popen`."""

    def __init__(self, gunicorn: Gunicorn) -> None:
        super().__init__()
        self._gunicorn = gunicorn

    def run(self) -> None:
        end_with_parent()
        self._gunicorn.run()

    def poll(self) -> int | None:
        return self.exitcode

    def wait(self) -> None:
        self.join()


class WebServer(ProcessWatcher):
    """This watcher keeps gunicorn running. The socket outlives it, so a restart refuses no connection."""

    stops_gracefully = True

    def __init__(self, application: WSGIApplication, listener: socket.socket, workers: int) -> None:
        super().__init__()
        self._gunicorn = Gunicorn(application, listener, workers)
        preload()

    def is_due(self) -> bool:
        return True

    def start(self) -> Process:
        connections.close_all()  # a connection must not be shared across a fork
        gc.freeze()  # or each worker's collector would write to the shared pages, and so copy them
        process = GunicornProcess(self._gunicorn)
        process.start()
        return process
