"""Keep web workers small: they share what all of them need, and give back what they have freed."""

import ctypes
import platform
import time
from io import BytesIO
from threading import Thread
from urllib.parse import urlencode
from wsgiref.util import setup_testing_defaults

from django.core.handlers.wsgi import WSGIHandler

from recommender.index.current import index_is_ready, public_catalogue

WARMING_PATHS = (
    *("/", "/today/", "/recipes/", "/search/", "/fridge/", "/api/v1/recipes"),
    *("/recipes/{id}/", "/recipes/{id}/goes-with/", "/recipes/{id}/cook/"),
)
WARMING_QUERY = urlencode({"q": "宫爆鸡丁 doufu", "have": "鸡蛋"})
TRIM_EVERY = 2  # seconds
M_ARENA_MAX = -8  # from malloc.h

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def warm_up(site: WSGIHandler) -> None:
    """Show a guest the main pages, so that workers forked afterwards inherit what those derive from the index."""
    if index_is_ready():
        catalogue = public_catalogue()
        for recipe_id in catalogue.ids[catalogue.live][:1]:
            for path in WARMING_PATHS:
                _visit(site, path.format(id=recipe_id))


def _visit(site: WSGIHandler, path: str) -> None:
    request = {"PATH_INFO": path, "QUERY_STRING": WARMING_QUERY, "wsgi.url_scheme": "https"}
    setup_testing_defaults(request)
    site(request, lambda *head: BytesIO().write).close()


def keep_heap_small() -> None:
    """One heap for all threads, in place of one each, as large as that thread's largest request made it."""
    if _GLIBC:
        _GLIBC.mallopt(M_ARENA_MAX, 1)
        Thread(target=_trim_for_ever, daemon=True).start()


def trim_heap() -> None:
    """glibc would keep freed memory for good."""
    if _GLIBC:
        _GLIBC.malloc_trim(0)


def _trim_for_ever() -> None:
    while True:
        time.sleep(TRIM_EVERY)
        trim_heap()
