"""Tests and benchmarks use this module to run a throwaway site by its commands."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar
from urllib.parse import urlsplit
from uuid import uuid4

import psutil
import psycopg2
import urllib3

T = TypeVar("T")

ROOT = Path(__file__).resolve().parents[2]
STARTER = ROOT / "fixtures/starter"
MANAGE = [sys.executable, str(ROOT / "manage.py")]
TIMEOUT = 180  # seconds


def wait_for(condition: Callable[[], T | None], what: str) -> T:
    """Return the condition's value once it is true. `what` names it in the error after TIMEOUT."""
    deadline = time.monotonic() + TIMEOUT
    while not (found := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited in vain for {what}.")
        time.sleep(0.03)
    return found


def have_ended(processes: Sequence[psutil.Process]) -> bool:
    return not any(map(_is_alive, processes))


def _is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def process_tree(process: subprocess.Popen) -> list[psutil.Process]:
    """Return the process and all its descendants, or nothing if it has ended."""
    if process.poll() is not None:
        return []
    root = psutil.Process(process.pid)
    return [root, *root.children(recursive=True)]


def run(*command: object, **options: Any) -> str:
    """Return a command's standard output. Its standard error is shown only when it fails."""
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, **options)
    if done.returncode:
        raise RuntimeError(f"{command} ended with {done.returncode}:\n{done.stderr[-4000:]}")
    return done.stdout


@dataclass
class Server:
    """A running site listens on this port of loopback and writes this log."""

    process: subprocess.Popen
    port: int
    log: Path

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def children(self, command: str) -> list[psutil.Process]:
        """Return the processes that `serve` started for this command. gunicorn, being forked, is named `serve` too."""
        found = []
        for child in psutil.Process(self.process.pid).children():
            with suppress(psutil.NoSuchProcess):
                found += [child] * (command in child.cmdline())
        return found

    def web_workers(self) -> list[psutil.Process]:
        return [worker for master in self.children("serve") for worker in master.children() if _is_alive(worker)]

    def get(self, path: str, headers: dict[str, str] | None = None) -> urllib3.BaseHTTPResponse:
        """Request a page once, on a new connection, and return its body as it was sent."""
        headers = {"Connection": "close", **(headers or {})}
        with urllib3.PoolManager() as pool:  # runserver closes without saying so, and a shared pool would reuse that.
            return pool.request(
                "GET", self.url + path, headers=headers, timeout=TIMEOUT, retries=False, decode_content=False
            )

    def wait_until_healthy(self, seconds: float = 300) -> None:
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline and self.process.poll() is None:
            with suppress(OSError), closing(HTTPConnection("127.0.0.1", self.port, timeout=10)) as connection:
                connection.request("GET", "/healthz")
                if connection.getresponse().status == 200:
                    return
            time.sleep(0.2)
        raise RuntimeError(f"The site did not come up:\n{self.log.read_text()[-4000:]}")


@dataclass
class Site:
    """A site keeps its files in this folder, and its commands run in this environment."""

    folder: Path
    environment: dict[str, str]

    def manage(self, *words: object) -> str:
        return run(*MANAGE, *words, env=self.environment)

    def seconds(self, *words: object) -> float:
        started = time.perf_counter()
        self.manage(*words)
        return time.perf_counter() - started

    @contextmanager
    def serving(self, *options: str, port: int = 0) -> Iterator[Server]:
        port = port or free_port()
        log = self.folder / f"serve-{port}.log"
        command = [*MANAGE, "serve", "--bind", f"127.0.0.1:{port}", *options]
        with log.open("w") as out, subprocess.Popen(command, env=self.environment, stdout=out, stderr=out) as process:
            try:
                server = Server(process, port, log)
                server.wait_until_healthy()
                yield server
            finally:
                process.terminate()


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def fresh_site() -> Iterator[Site]:
    """Make an empty site. With DATABASE_URL set, it gets a database of its own on that server."""
    with TemporaryDirectory(prefix="zhiwei-") as folder, empty_database(os.environ.get("DATABASE_URL", "")) as url:
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("ZHIWEI_", "DJANGO_"))}
        yield Site(Path(folder), inherited | {"ZHIWEI_DATA_DIR": f"{folder}/data", "DATABASE_URL": url})


@contextmanager
def empty_database(server: str) -> Iterator[str]:
    """Create a database on this PostgreSQL server and give its URL. Without a server, give an empty text."""
    if not server:
        yield ""
        return
    name = f"zhiwei_{uuid4().hex}"
    _administer(server, f"CREATE DATABASE {name}")
    try:
        yield urlsplit(server)._replace(path=name).geturl()
    finally:
        _administer(server, f"DROP DATABASE {name} WITH (FORCE)")


def _administer(server: str, statement: str) -> None:
    with closing(psycopg2.connect(server)) as connection:
        connection.autocommit = True
        connection.cursor().execute(statement)
