"""The site answers under `serve`, under a stock gunicorn and under `make dev`, whatever its clients do."""

import gzip
import json
import re
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from http.client import HTTPConnection

import pytest
from playwright.sync_api import expect

from tests.support import sites
from tests.support.sites import MANAGE, ROOT, Server, free_port, fresh_site, have_ended, wait_for

pytestmark = pytest.mark.end_to_end

FORM = b"POST /accounts/login/ HTTP/1.1\r\nHost: localhost\r\nCookie: csrftoken=%s\r\n" % (b"a" * 32)


@pytest.fixture(scope="module")
def site():
    with fresh_site() as site:
        (file := site.folder / "one.jsonl").write_text(json.dumps({"title": "红烧肉", "ingredients": ["五花肉"]}))
        site.manage("import_recipes", file)
        yield site


@pytest.fixture(scope="module")
def server(site):
    with site.serving() as server:
        yield server
    assert "Traceback" not in server.log.read_text()


def listing(server):
    return server.get("/recipes/").data.decode()


@contextmanager
def running(site, log, *command):
    with (
        log.open("a") as out,
        subprocess.Popen(command, env=site.environment, cwd=ROOT, stdout=out, stderr=out, process_group=0) as process,
    ):
        try:
            yield process
        finally:
            for member in sites.process_tree(process):
                member.kill()


@pytest.mark.parametrize(
    "sent",
    [
        pytest.param(b"", id="nothing"),
        pytest.param(b"GET / HTTP/1.1\r\nHost: loc", id="half of the headers"),
        pytest.param(
            FORM + b"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: 99\r\n\r\nuser",
            id="half a form",
        ),
        pytest.param(FORM + b"Transfer-Encoding: chunked\r\n\r\n9\r\nuser", id="half a chunk"),
    ],
)
def test_a_page_comes_while_a_hundred_clients_stall(server, sent):
    with ExitStack() as stack:
        clients = [stack.enter_context(socket.create_connection(("127.0.0.1", server.port))) for _ in range(100)]
        for client in clients:
            client.sendall(sent)
        assert "红烧肉" in listing(server)
        clients[0].setblocking(False)
        with pytest.raises(BlockingIOError):  # so the page did not have to wait until they were dropped
            clients[0].recv(1)


def test_a_body_past_the_limit_is_refused_before_it_is_sent(server):
    with socket.create_connection(("127.0.0.1", server.port)) as client:
        client.sendall(FORM + b"Content-Length: 9000000000\r\n\r\n")
        assert client.recv(12) == b"HTTP/1.1 413"


def test_one_connection_serves_head_get_and_a_long_file(server):
    phone, answers = HTTPConnection("127.0.0.1", server.port), []
    for method, path in [("HEAD", "/recipes/"), ("GET", "/recipes/"), ("GET", "/static/ninja/swagger-ui-bundle.js")]:
        phone.request(method, path)
        response = phone.getresponse()
        answers.append((int(response.headers["Content-Length"]), len(response.read())))
    (announced, head), (_, page), (size, script) = answers
    assert (head, page, script) == (0, announced, size)
    assert size > 2**20


def test_static_files_are_hashed_compressed_and_cached_for_at_least_a_year(server):
    addresses = re.findall(r'"(/static/[^"]+\.(?:css|js))"', listing(server))
    assert len(addresses) > 2
    for address in addresses:
        response = server.get(address, {"Accept-Encoding": "gzip"})
        assert re.search(r"\.[0-9a-f]{12}\.\w+$", address)
        assert int(re.search(r"max-age=(\d+)", response.headers["Cache-Control"])[1]) >= 365 * 24 * 3600
        assert server.get(address, {"Accept-Encoding": "gzip, br"}).headers["Content-Encoding"] == "br"
        assert gzip.decompress(response.data) == server.get(address).data


def test_a_recipe_keeps_its_styles_offline(site, page):
    with site.serving() as server:
        page.goto(f"{server.url}/recipes/1/")
        page.evaluate("navigator.serviceWorker.ready")
        is_kept = """async () => (await Promise.all(
            [location.href, ...[...document.styleSheets].map((sheet) => sheet.href)].map((url) => caches.match(url))
        )).every(Boolean)"""
        wait_for(lambda: page.evaluate(is_kept), "the page and its styles to be kept")
        font = page.evaluate("getComputedStyle(document.body).fontFamily")
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload()
    expect(page.locator("h1")).to_have_text("红烧肉")
    expect(page.locator("body")).to_have_css("font-family", font)


def test_a_stuck_worker_is_replaced(site, monkeypatch):
    impatient = """
import os, django
os.environ["DJANGO_SETTINGS_MODULE"] = "zhiwei.settings"
django.setup()
from zhiwei import cli
from zhiwei.serving import web
web.GUNICORN_SETTINGS["timeout"] = 5
cli.main()
"""
    monkeypatch.chdir(ROOT)
    monkeypatch.setattr(sites, "MANAGE", [sys.executable, "-c", impatient])
    with site.serving("--workers=1") as server:
        (stuck,) = server.web_workers()
        stuck.suspend()
        assert "红烧肉" in listing(server)
        assert have_ended([stuck])


def test_a_stock_gunicorn_and_the_worker_are_a_whole_site():
    port = free_port()
    gunicorn = [sys.executable, "-m", "gunicorn", "--no-control-socket", f"--bind=127.0.0.1:{port}", "zhiwei.wsgi"]
    with (
        fresh_site() as site,
        running(site, log := site.folder / "log", *gunicorn) as web,
        running(site, log, *MANAGE, "worker") as worker,
    ):
        server = Server(web, port, log)
        server.wait_until_healthy()  # only the worker builds an index
        assert server.get(re.search(r"/accounts/first-admin/\S+", log.read_text())[0]).status == 200
        assert server.get(re.search(r"/static/css/site\.\w+\.css", listing(server))[0]).status == 200
        worker.terminate()
        assert worker.wait() == 0
        assert "Traceback" not in log.read_text()


def test_the_development_server_shows_debug_pages_and_plain_static_files(site):
    port, log = free_port(), site.folder / "dev.log"
    # The reloader is left out, since a restart would drop the request that is under way.
    command = [*MANAGE, "runserver", "--noreload", "--settings=zhiwei.development.settings", str(port)]
    with running(site, log, *command) as process:
        server = Server(process, port, log)
        server.wait_until_healthy()
        assert "/static/css/site.css" in listing(server)
        assert b"DEBUG = True" in server.get("/no-such-page/").data
