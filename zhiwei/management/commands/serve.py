"""The `serve` command runs a whole site: gunicorn with `zhiwei.wsgi`, and the tasks of `worker`."""

import socket
from argparse import ArgumentParser
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.management import CommandError
from django.core.servers.basehttp import get_internal_wsgi_application
from django.utils.translation import gettext as _

from common.commands import SiteCommand
from zhiwei.serving.background import background_tasks, run_until_stopped
from zhiwei.serving.first_start import first_admin_notice, load_starter_recipes
from zhiwei.serving.web import WebServer

LOOPBACK = {"127.0.0.1", "localhost", "::1"}


def address(text: str) -> tuple[str, int]:
    parts = urlsplit(f"//{text}")
    if not parts.hostname or parts.port is None:
        raise ValueError(text)
    return parts.hostname, parts.port


def default_bind() -> str:
    """Return loopback, unless the site's address says that other devices reach it directly."""
    url = settings.SITE_URL
    if settings.PROXIES or url.scheme == "https":
        return "127.0.0.1:8000"
    loopback, everywhere = ("[::1]", "[::]") if url.netloc.startswith("[") else ("127.0.0.1", "0.0.0.0")
    return f"{loopback if url.hostname in LOOPBACK else everywhere}:{url.port or 80}"


class Command(SiteCommand):
    help = "Serve the site, and keep its index and models current."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--bind", type=address, default=default_bind(), metavar="HOST:PORT")
        parser.add_argument("--workers", type=int, choices=range(1, 65), default=2, metavar="N")
        parser.add_argument("--starter", action="store_true", help="load the starter recipes into a new site")

    def handle(self, *, bind: tuple[str, int], workers: int, starter: bool, **options: Any) -> None:
        with self.listen(*bind) as listener:
            if starter:
                load_starter_recipes()
            web = WebServer(get_internal_wsgi_application(), listener, workers)
            self.announce(*listener.getsockname()[:2])
            run_until_stopped([web, *background_tasks()])

    def listen(self, host: str, port: int) -> socket.socket:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            listener = socket.create_server((host, port), family=family, backlog=socket.SOMAXCONN)
        except OSError as problem:
            message = _("Cannot listen on %(host)s:%(port)d: %(cause)s. Choose another address with --bind.")
            raise CommandError(message % {"host": host, "port": port, "cause": problem.strerror}) from None
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, True)  # closes the connections of vanished phones
        return listener

    def announce(self, host: str, port: int) -> None:
        local = settings.SITE_URL.hostname in LOOPBACK
        url = f"http://{'[::1]' if ':' in host else '127.0.0.1'}:{port}" if local else settings.SITE_URL.geturl()
        self.stdout.write(_("Zhiwei is at %(url)s/") % {"url": url})
        if notice := first_admin_notice(url):
            self.stdout.write(notice)
        if local:
            hint = _("For a phone on your home network, start with ZHIWEI_URL=http://THIS-COMPUTERS-ADDRESS:%(port)d")
            self.stdout.write(hint % {"port": port})
        self.stdout.flush()
