"""Fetch a page or photo from the public internet, within limits on time, size and redirects."""

import http.client
import ipaddress
import math
import socket
import threading
import time
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from string import punctuation
from typing import NamedTuple
from urllib.parse import quote

from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.exceptions import HTTPError
from urllib3.util import Url, parse_url

from common.messages import BadInputError, gettext_noop
from recipes.formats.files import check_size
from recipes.formats.limits import FETCH_REDIRECTS, FETCH_SECONDS, MEGABYTE
from recipes.formats.links import absolute

USER_AGENT = "Mozilla/5.0 (compatible; Zhiwei recipe importer)"
FAILURES_OF_A_HOST = 3  # Then its other links are not tried, so that photos do not each wait for a timeout.
_GLOBAL_UNICAST = ipaddress.ip_network("2000::/3")  # Only 6to4 and Teredo embed an IPv4 address within this range.


class Fetched(NamedTuple):
    url: str  # after redirects
    content: bytes
    content_type: str = ""


class _Answer(NamedTuple):
    location: str = ""  # where a redirect leads
    content: bytes = b""
    content_type: str = ""


def resolve(host: str) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address) and (ip not in _GLOBAL_UNICAST or ip.sixtofour or ip.teredo):
        return False
    return ip.is_global and not ip.is_multicast


class Fetcher:
    """A fetcher connects to the very address that it checked, so that DNS cannot change its answer in between.

    `trusted` are the links that an operator typed on the command line: their hosts may be private.
    """

    def __init__(self, trusted: Iterable[str] = (), seconds_in_all: float = math.inf) -> None:
        self.trusted = {_parse(link).netloc for link in trusted}
        self.last_deadline = time.monotonic() + seconds_in_all
        self.failures: Counter[str | None] = Counter()

    def fetch(self, link: str, megabytes: int) -> Fetched:
        deadline = min(time.monotonic() + FETCH_SECONDS, self.last_deadline)
        for _ in range(FETCH_REDIRECTS + 1):
            answer = self._try(_parse(link), megabytes, deadline)
            if not answer.location:
                return Fetched(link, answer.content, answer.content_type)
            link = absolute(link, answer.location)
        raise BadInputError(
            gettext_noop("The link redirects more often than the limit of %(limit)s."), limit=FETCH_REDIRECTS
        )

    def _try(self, url: Url, megabytes: int, deadline: float) -> _Answer:
        if self.failures[url.netloc] >= FAILURES_OF_A_HOST:
            raise BadInputError(gettext_noop("%(host)s did not answer before, and was not asked again."), host=url.host)
        try:
            return _get(url, self._address(url, deadline), megabytes, deadline)
        except (OSError, HTTPError, http.client.HTTPException, UnicodeError) as error:
            self.failures[url.netloc] += 1
            if time.monotonic() >= deadline:
                template = gettext_noop("The link took longer than the limit of %(limit)s seconds.")
                raise BadInputError(template, limit=FETCH_SECONDS) from error
            raise BadInputError(gettext_noop("The link cannot be fetched: %(cause)s"), cause=str(error)) from error

    def _address(self, url: Url, deadline: float) -> str:
        pool = ThreadPoolExecutor(1)  # The system's resolver takes no timeout, so a slow one is left behind.
        lookup = pool.submit(resolve, str(url.host).strip("[]"))
        pool.shutdown(wait=False)
        addresses = lookup.result(deadline - time.monotonic())
        if url.netloc not in self.trusted and not all(map(is_public, addresses)):
            raise BadInputError(gettext_noop("%(host)s is a private or loopback address."), host=url.host)
        # Many hosts have no route for IPv6, so IPv4 is first.
        return min(addresses, key=lambda address: ":" in address)


class RefusingFetcher(Fetcher):
    """This stands in for a fetcher where the person may not make the server fetch links."""

    def fetch(self, link: str, megabytes: int) -> Fetched:
        raise BadInputError(gettext_noop("On this site, only editors can have a link fetched."))


def _parse(link: str) -> Url:
    with suppress(HTTPError):
        if (url := parse_url(link.strip())).scheme in {"http", "https"} and url.host:
            return url
    raise BadInputError(gettext_noop("“%(link)s” is not an http or https link."), link=link[:100])


def _get(url: Url, address: str, megabytes: int, deadline: float) -> _Answer:
    """Return where the server redirects to, or else the body of its answer."""
    with closing(_connect(url, address, deadline)) as connection:
        # A socket's timeout applies to each read, so a server that drips bytes needs a clock on the whole.
        alarm = threading.Timer(deadline - time.monotonic(), _hang_up, [connection.sock])
        alarm.start()
        try:
            headers = {"Host": str(url.netloc), "User-Agent": USER_AGENT}
            connection.request("GET", url.request_uri, headers=headers, preload_content=False)
            with closing(connection.getresponse()) as response:
                if location := response.get_redirect_location():
                    # Headers arrive as Latin-1. A server that sends raw UTF-8 wants those same bytes back.
                    return _Answer(location=quote(location, safe=punctuation, encoding="latin-1"))
                if response.status != http.HTTPStatus.OK:
                    raise BadInputError(gettext_noop("The server answered %(status)s."), status=response.status)
                check_size(response.length_remaining or 0, megabytes)
                content = response.read(megabytes * MEGABYTE + 1) + response.read(1)  # The second notices a cut body.
        finally:
            alarm.cancel()
    check_size(len(content), megabytes)
    if time.monotonic() >= deadline:
        raise TimeoutError
    return _Answer(content=content, content_type=response.headers.get("Content-Type", ""))


def _connect(url: Url, address: str, deadline: float) -> HTTPConnection:
    timeout = max(deadline - time.monotonic(), 0.001)
    if url.scheme == "https":
        connection: HTTPConnection = HTTPSConnection(
            address, url.port or 443, timeout=timeout, server_hostname=str(url.host).strip("[]")
        )
    else:
        connection = HTTPConnection(address, url.port or 80, timeout=timeout)
    connection.connect()
    return connection


def _hang_up(sock: socket.socket) -> None:
    with suppress(OSError):
        sock.shutdown(socket.SHUT_RDWR)
