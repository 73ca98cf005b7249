"""A real `serve` recovers from each fault while its members keep rating and reading."""

import os

import pytest

from tests.support import fault_injection as faults
from tests.support.load import Load
from tests.support.nodes import Node, twin_nodes
from tests.support.sites import STARTER, fresh_site

pytestmark = pytest.mark.end_to_end


@pytest.fixture(scope="module")
def node():
    with fresh_site() as site, Node(site) as node:
        node.server.wait_until_healthy()
        site.manage("import_recipes", STARTER)
        yield node


@pytest.fixture(scope="module")
def load(node):
    return Load(node, node.server.url, members=1)


@pytest.mark.parametrize("fault", [faults.rebuild_past_a_size_limit, *faults.ON_ANY_DATABASE])
def test_the_site_recovers_by_itself(fault, load):
    assert faults.run_trial(fault, load) + faults.wrong_answers(load) == []


def test_32_members_rate_during_an_import(node):
    load = Load(node, node.server.url, members=32)
    assert faults.run_trial(faults.import_meanwhile, load) == []
    assert set(load.statuses) == {200}


def test_a_taken_port_is_named(node):
    with pytest.raises(RuntimeError, match=f"Cannot listen on 127.0.0.1:{node.port}"):
        node.site.manage("serve", f"--bind=127.0.0.1:{node.port}")


if os.environ.get("DATABASE_URL"):  # SQLite has neither connections to lose nor a second node

    def test_the_site_reconnects(load):
        def cut_all_connections(node):
            others = "datname = current_database() AND pid <> pg_backend_pid()"
            assert node.query(f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE {others}")
            with faults.rebuilt_afterwards(node):
                faults.add_recipe(node)

        assert faults.run_trial(cut_all_connections, load) + faults.wrong_answers(load) == []

    def test_two_nodes_start_together_and_follow_each_other():
        with fresh_site() as site, twin_nodes(site) as (first, second):
            assert faults.finds(second, faults.add_recipe(first))
            first.stop()
            assert faults.finds(second, faults.add_recipe(second))
            assert "Traceback" not in first.log.read_text() + second.log.read_text()
