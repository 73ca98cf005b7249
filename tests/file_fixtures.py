"""These fixtures give the tests of reading, importing and editing small files, photos and a site on loopback."""

import io
import json
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import mkdtemp
from types import SimpleNamespace

import pytest
from PIL import Image

from recipes.dictionary.shipped import shipped_lexicon
from recipes.formats import fetching
from recipes.formats.files import Found, Refusal, Remark
from recipes.formats.reading import Reading

PUBLIC = "93.184.216.34"  # stands for any public address; the `web` fixture never connects to it


def as_bytes(content):
    """Return bytes as they are, text as UTF-8, a dict as JSON and a list as JSON Lines."""
    if isinstance(content, list):
        content = "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in content)
    elif isinstance(content, dict):
        content = json.dumps(content, ensure_ascii=False)
    return content.encode() if isinstance(content, str) else content


def zipped(entries):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in entries.items():
            archive.writestr(name, as_bytes(content))
    return stream.getvalue()


def jpeg(colour="red"):
    Image.new("RGB", (8, 8), colour).save(stream := io.BytesIO(), "JPEG")
    return stream.getvalue()


@pytest.fixture(scope="session")
def write(tmp_path_factory):
    """Return a function that writes a file into a folder of its own."""
    home = tmp_path_factory.mktemp("files")

    def write(name, content):
        path = Path(mkdtemp(dir=home), name)
        path.write_bytes(as_bytes(content))
        return path

    return write


@pytest.fixture(scope="session")
def read(write, tmp_path_factory):
    """Return a function that reads a file into its records and the text of its refusals and remarks."""
    scratch = tmp_path_factory.mktemp("scratch")

    def read(name, content=None, columns=None):
        given = name if content is None else write(name, content)
        findings = list(Reading(scratch, shipped_lexicon(), fetching.Fetcher(), columns or {}).read(given))
        found = [each for each in findings if isinstance(each, Found)]
        refusals, remarks = (
            [f"{each.place}: {each.message}" for each in findings if isinstance(each, kind)]
            for kind in (Refusal, Remark)
        )
        return SimpleNamespace(found=found, records=[each.record for each in found], refusals=refusals, remarks=remarks)

    return read


class Pages(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append((self.headers["Host"], self.path))
        page = self.server.pages.get(self.path)
        if callable(page):
            page(self)
            return
        is_redirect = isinstance(page, str) and page.startswith(("http", "/", "file:"))
        self.send_response(404 if page is None else 302 if is_redirect else 200)
        if is_redirect:
            self.send_header("Location", page)
        self.end_headers()
        self.wfile.write(as_bytes(page or ""))

    def log_message(self, *args):
        pass


@pytest.fixture
def web(monkeypatch):
    """Stand in for the internet: `hosts` is its DNS, `pages` what is served or redirects, `dialled` who was called.

    Whatever address is dialled, the connection goes to this test's own server on loopback.
    """
    server = ThreadingHTTPServer(("127.0.0.1", 0), Pages)
    server.pages, server.asked, server.dialled, server.hosts = {}, [], [], {"food.test": [PUBLIC]}
    connect = fetching._connect

    def dial(url, address, deadline):
        server.dialled.append(address)
        return connect(url._replace(port=server.server_port), "127.0.0.1", deadline)

    monkeypatch.setattr(fetching, "resolve", lambda host: server.hosts.get(host, [host]))
    monkeypatch.setattr(fetching, "_connect", dial)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()
