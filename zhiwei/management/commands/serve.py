"""`serve`: the production server."""

import socket
from argparse import ArgumentParser
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.management import CommandError
from django.utils.translation import gettext as _

from accounts.tokens import first_admin_path
from common.commands import SiteCommand, spawn_command
from recipes.revisions import revisions
from recommender.index.scheduler import RebuildScheduler
from recommender.personal.trainer import Trainer
from zhiwei.serving.jobs import Jobs
from zhiwei.serving.logs import quieten_outages
from zhiwei.serving.supervisor import supervise
from zhiwei.serving.sweeping import Sweeper
from zhiwei.serving.web import Web

LOOPBACK = {"127.0.0.1", "localhost", "::1"}


def address(text: str) -> tuple[str, int]:
    parts = urlsplit(f"//{text}")
    if not parts.hostname or parts.port is None:
        raise ValueError(text)
    return parts.hostname, parts.port


def default_bind() -> str:
    """Loopback, unless the site's address says that other devices reach it directly."""
    url = settings.SITE_URL
    if settings.PROXIES or url.scheme == "https":
        return "127.0.0.1:8000"
    return f"{'127.0.0.1' if url.hostname in LOOPBACK else '0.0.0.0'}:{url.port or 80}"


def load_starter() -> None:
    with spawn_command("import_recipes", str(settings.FIXTURES_DIR / "starter")) as loading:
        try:
            loading.wait()
        finally:
            loading.terminate()


class Command(SiteCommand):
    help = "Serve the site, and keep its index and models current."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--bind", type=address, default=default_bind(), metavar="HOST:PORT")
        parser.add_argument("--workers", type=int, choices=range(1, 65), default=2, metavar="N")
        parser.add_argument("--starter", action="store_true", help="load the starter recipes into a new site")

    def handle(self, *, bind: tuple[str, int], workers: int, starter: bool, **options: Any) -> None:
        with self.listen(*bind) as listener:
            if starter and not revisions().recipes:
                load_starter()
            web = Web(listener, workers)
            self.announce(*listener.getsockname()[:2])
            quieten_outages()
            supervise([web, RebuildScheduler(), Trainer(), Jobs(), Sweeper()])

    def listen(self, host: str, port: int) -> socket.socket:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            return socket.create_server((host, port), family=family, backlog=socket.SOMAXCONN)
        except OSError as problem:
            message = _("Cannot listen on %(host)s:%(port)d: %(cause)s. Choose another address with --bind.")
            raise CommandError(message % {"host": host, "port": port, "cause": problem.strerror}) from None

    def announce(self, host: str, port: int) -> None:
        local = settings.SITE_URL.hostname in LOOPBACK
        url = f"http://{'[::1]' if ':' in host else '127.0.0.1'}:{port}" if local else settings.SITE_URL.geturl()
        self.stdout.write(_("Zhiwei is at %(url)s/") % {"url": url})
        if path := first_admin_path():
            self.stdout.write(_("Create the first admin with this one-time link: %(url)s") % {"url": url + path})
        if local:
            hint = _("For a phone on your home network, start with ZHIWEI_URL=http://THIS-COMPUTERS-ADDRESS:%(port)d")
            self.stdout.write(hint % {"port": port})
        self.stdout.flush()
