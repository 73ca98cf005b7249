import json
import sys
from http.client import HTTPConnection

import pytest

from tests.support import sites
from tests.support.nodes import have_ended, wait_for

IMPATIENT = """
import os, django
os.environ["DJANGO_SETTINGS_MODULE"] = "zhiwei.settings"
django.setup()
from zhiwei import cli
from zhiwei.serving import web, worker
%s
cli.main()
"""


@pytest.fixture
def site(monkeypatch, request):
    monkeypatch.chdir(sites.ROOT)
    monkeypatch.setattr(sites, "MANAGE", [sys.executable, "-c", IMPATIENT % request.param])
    with sites.fresh_site() as site:
        (file := site.folder / "one.jsonl").write_text(json.dumps({"title": "红烧肉", "ingredients": ["五花肉"]}))
        site.manage("import_recipes", file)
        yield site


def listing(server):
    phone = HTTPConnection("127.0.0.1", server.port)
    phone.request("GET", "/recipes/", headers={"Connection": "close"})
    return phone.getresponse().read().decode()


@pytest.mark.parametrize("site", ["web.SHORTEST_SHIFT = 0"], indirect=True)
def test_a_new_index_brings_new_workers_and_no_request_fails(site):
    with site.serving() as server:
        first = server.children("serve")
        site.manage("rebuild")

        def answered_by_others():
            relieved = have_ended(first)
            assert "红烧肉" in listing(server)
            return relieved

        wait_for(answered_by_others, "the first workers to be relieved")


@pytest.mark.parametrize("site", ["worker.LONGEST_SILENCE = 5"], indirect=True)
def test_a_stuck_worker_is_replaced(site):
    with site.serving("--workers=1") as server:
        (stuck,) = server.children("serve")
        stuck.suspend()
        assert "红烧肉" in listing(server)
        assert have_ended([stuck])
