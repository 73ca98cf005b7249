"""These servers run on loopback and may be killed and started again: the site's nodes, PostgreSQL and nginx."""

import os
import secrets
import shutil
import sqlite3
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import psutil
import psycopg2

from tests.support.sites import MANAGE, ROOT, Server, Site, free_port, process_tree, run, wait_for


class Node:
    """This runs one `serve`, which keeps its port, data folder and log when it is started again."""

    server: Server

    def __init__(self, site: Site, name: str = "data", **settings: str) -> None:
        self.data, self.log, self.port = site.folder / name, site.folder / f"{name}.log", free_port()
        self.site = Site(site.folder, site.environment | {"ZHIWEI_DATA_DIR": str(self.data)} | settings)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *problem: object) -> None:
        self.stop()

    def start(self) -> None:
        """Start `serve` in a process group of its own, as a shell would."""
        with self.log.open("a") as log:
            process = self.spawn("serve", f"--bind=127.0.0.1:{self.port}", stdout=log, stderr=log, process_group=0)
        self.server = Server(process, self.port, self.log)

    def stop(self) -> None:
        self.server.process.terminate()
        self.server.process.wait()

    def spawn(self, *words: object, **options: Any) -> subprocess.Popen:
        options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL} | options
        return subprocess.Popen([*MANAGE, *map(str, words)], env=self.site.environment, **options)

    def python(self, code: str) -> str:
        return self.site.manage("shell", "--verbosity=0", "-c", code)

    def query(self, statement: str) -> list[tuple]:
        """Return rows straight from the database, whatever the site may claim."""
        url = self.site.environment["DATABASE_URL"]
        with closing(psycopg2.connect(url) if url else sqlite3.connect(self.data / "zhiwei.sqlite3")) as connection:
            cursor = connection.cursor()
            cursor.execute(statement)
            return cursor.fetchall()

    def processes(self) -> list[psutil.Process]:
        return process_tree(self.server.process)

    def child(self, command: str) -> psutil.Process | None:
        return next(iter(self.server.children(command)), None)


class Cluster:
    """This runs a PostgreSQL server in a folder of its own."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._port = folder, free_port()
        self.url = f"postgres://postgres@127.0.0.1:{self._port}/postgres"
        if os.geteuid() == 0:
            shutil.chown(folder, "postgres")
        self._run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C.UTF-8", "--no-sync")

    def start(self) -> None:
        options = f"-p {self._port} -k {self._folder} -c listen_addresses=127.0.0.1"
        self._run("pg_ctl", "start", "--log", self._folder / "log", "--options", options)

    def stop(self, mode: str) -> None:
        self._run("pg_ctl", "stop", "--mode", mode)

    def processes(self) -> list[psutil.Process]:
        server = psutil.Process(int((self._folder / "postmaster.pid").read_text().split()[0]))
        return [server, *server.children()]

    def _run(self, program: str, *words: object) -> None:
        found = max(Path("/usr/lib/postgresql").glob(f"*/bin/{program}"), default=program)
        run(found, "--pgdata", self._folder, *words, cwd="/", user="postgres" if os.geteuid() == 0 else None)


@contextmanager
def own_postgresql() -> Iterator[Cluster]:
    with TemporaryDirectory(prefix="zhiwei-postgresql-") as folder:
        cluster = Cluster(Path(folder))
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.stop("immediate")


@contextmanager
def nginx(folder: Path, port: int, nodes: Sequence[Node]) -> Iterator[Path]:
    """Run deploy/nginx.conf with only its name, ports and certificate changed, and give that certificate."""
    certificate, key = folder / "fullchain.pem", folder / "privkey.pem"
    subject = ["-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1"]
    run("openssl", "req", "-x509", "-nodes", "-newkey", "rsa:2048", *subject, "-out", certificate, "-keyout", key)
    text = (ROOT / "deploy/nginx.conf").read_text()
    upstream = next(line for line in text.splitlines() if ":8000" in line)
    for shipped, ours in {
        upstream: "\n".join(upstream.replace("8000", str(node.port)) for node in nodes),
        "listen 80;": f"listen 127.0.0.1:{free_port()};",
        "listen 443 ": f"listen 127.0.0.1:{port} ",
        "/etc/letsencrypt/live/food.example.org": str(folder),
        "food.example.org": "127.0.0.1",
    }.items():
        text = text.replace(shipped, ours)
    main = f"daemon off; pid {folder}/nginx.pid; events {{}} http {{ access_log off;\n{text}}}"
    (folder / "nginx.conf").write_text(main)
    with subprocess.Popen(["nginx", "-e", folder / "nginx.log", "-c", folder / "nginx.conf"]) as process:
        try:
            wait_for((folder / "nginx.pid").exists, "nginx")
            yield certificate
        finally:
            process.terminate()


@contextmanager
def twin_nodes(site: Site, **settings: str) -> Iterator[list[Node]]:
    """Start two nodes at the same moment, on a database without tables."""
    settings |= {"ZHIWEI_PHOTO_DIR": str(site.folder / "photos"), "ZHIWEI_SECRET_KEY": secrets.token_urlsafe(50)}
    with ExitStack() as running:
        nodes = [running.enter_context(Node(site, name, **settings)) for name in ("first", "second")]
        for node in nodes:
            node.server.wait_until_healthy()
        yield nodes
