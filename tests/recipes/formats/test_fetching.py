import threading
import time
from contextlib import suppress

import pytest

from common.messages import BadInputError
from recipes.formats import fetching
from recipes.formats.fetching import Fetcher, is_public
from tests.file_fixtures import PUBLIC


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "0.0.0.0", "10.0.0.1", "172.16.0.1", "192.168.1.1", "169.254.0.1", "100.64.0.1", "224.0.0.1"),
        *("::1", "::", "fe80::1", "fd00::1", "::ffff:127.0.0.1", "64:ff9b::a00:1", "2002:7f00:1::"),
    ],
)
def test_addresses_that_are_not_public(address):
    assert not is_public(address)


def test_addresses_that_are_public():
    assert is_public(PUBLIC)
    assert is_public("2606:2800:220:1::1")


@pytest.mark.parametrize("addresses", [["127.0.0.1"], [PUBLIC, "10.0.0.1"]])
def test_a_host_with_any_private_address_is_not_called(web, addresses):
    web.hosts["food.test"] = addresses
    with pytest.raises(BadInputError, match="private or loopback"):
        Fetcher().fetch("http://food.test/", 1)
    assert web.dialled == []


@pytest.mark.parametrize(("target", "cause"), [("http://127.0.0.1/", "loopback"), ("file:///a", "not an http")])
def test_a_redirect_is_checked_like_the_link(web, target, cause):
    web.pages["/"] = target
    with pytest.raises(BadInputError, match=cause):
        Fetcher().fetch("http://food.test/", 1)
    assert web.dialled == [PUBLIC]


def test_the_address_that_was_checked_is_the_one_called(web, monkeypatch):
    answers = iter([[PUBLIC], ["127.0.0.1"]])
    monkeypatch.setattr(fetching, "resolve", lambda host: next(answers))
    web.pages["/a?b=%E8%8F%9C"] = b"page"
    assert Fetcher().fetch("http://food.test/a?b=菜", 1).content == b"page"
    assert (web.dialled, web.asked) == ([PUBLIC], [("food.test", "/a?b=%E8%8F%9C")])


def test_only_the_host_that_an_operator_typed_may_be_private(web):
    web.pages = {"/": b"page", "/away": "http://127.0.0.1:2/"}
    fetcher = Fetcher(trusted=["http://127.0.0.1:1/"])
    assert fetcher.fetch("http://127.0.0.1:1/", 1).content == b"page"
    with pytest.raises(BadInputError, match="loopback"):
        fetcher.fetch("http://127.0.0.1:1/away", 1)


@pytest.mark.parametrize(
    ("page", "cause"),
    [("/", "more often than the limit of 5"), (b"x" * 2**21, "limit of 1 MB"), (None, "answered 404")],
    ids=["loop", "large", "missing"],
)
def test_refusals(web, page, cause):
    web.pages["/"] = page
    with pytest.raises(BadInputError, match=cause):
        Fetcher().fetch("http://food.test/", 1)


def test_a_server_that_drips_is_hung_up_on(web, monkeypatch):
    def drip(handler):
        with suppress(OSError):
            handler.wfile.write(b"HTTP/1.0 200 OK\r\nSlow: ")
            while handler.wfile.write(b"x"):
                time.sleep(0.02)

    monkeypatch.setattr(fetching, "FETCH_SECONDS", 0.2)
    web.pages["/"] = drip
    with pytest.raises(BadInputError, match="longer than the limit"):
        Fetcher().fetch("http://food.test/", 1)


def test_a_resolver_that_hangs_is_not_waited_for(web, monkeypatch):
    released = threading.Event()
    monkeypatch.setattr(fetching, "FETCH_SECONDS", 0.05)
    monkeypatch.setattr(fetching, "resolve", lambda host: released.wait(60) and [PUBLIC])
    with pytest.raises(BadInputError, match="longer than the limit"):
        Fetcher().fetch("http://food.test/", 1)
    released.set()
    assert web.dialled == []


def test_a_host_that_keeps_failing_is_left_alone(web):
    web.pages["/"] = lambda handler: None
    fetcher = Fetcher()
    for _ in range(5):
        with pytest.raises(BadInputError):
            fetcher.fetch("http://food.test/", 1)
    assert len(web.dialled) == 3
