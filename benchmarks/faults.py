"""Cause each fault on a site under load from wrk, and count what its visitors got and whether a write was lost.

This needs wrk, nginx, openssl and PostgreSQL's programs, and root to mount the small disk that it fills.
"""

import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from benchmarks.harness import arguments
from tests.support import fault_injection
from tests.support.fault_injection import ON_ANY_DATABASE, Fault, run_trial, wrong_answers
from tests.support.load import UNANSWERED, Load
from tests.support.nodes import Cluster, Node, nginx, own_postgresql, twin_nodes
from tests.support.sites import STARTER, free_port, fresh_site, run, wait_for

Trial = tuple[Fault, Load]

MEMBERS, MEMBERS_AT_ONCE = 4, 32
OUTAGE = 5  # seconds
LONGEST_WAIT_FOR_503 = 20  # seconds
DISK = "300m"


def fill_the_disk(node: Node) -> None:
    """Fill the disk as a rebuild begins, and clear it once that has failed."""
    with fault_injection.rebuilt_afterwards(node):
        title = fault_injection.add_recipe(node)
        with suppress(OSError), (filler := node.data / "filler").open("wb", buffering=0) as file:
            while file.write(bytes(4096)):
                pass
        wait_for(lambda: "the old one stays" in node.log.read_text(), "the rebuild to fail")
        time.sleep(OUTAGE)
        filler.unlink()
    assert fault_injection.finds(node, title)


def database_faults(cluster: Cluster) -> list[Fault]:
    def restart_postgresql(node: Node, mode: str = "fast") -> None:
        cluster.stop(mode)
        wait_for(node.server.web_workers, "a web worker")[0].kill()  # its successor finds no database
        time.sleep(OUTAGE)
        cluster.start()

    def crash_postgresql_in_an_upload(node: Node) -> None:
        with fault_injection.half_way_through_an_upload(node):
            restart_postgresql(node, "immediate")

    def freeze_postgresql(node: Node) -> None:
        for process in (frozen := cluster.processes()):
            process.suspend()
        try:
            started = time.monotonic()
            assert node.server.get("/recipes/").status == 503
            assert time.monotonic() - started < LONGEST_WAIT_FOR_503
        finally:
            for process in frozen:
                process.resume()

    return [restart_postgresql, crash_postgresql_in_an_upload, freeze_postgresql]


def two_node_faults(other: Node) -> list[Fault]:
    def edit_on_the_other_node(node: Node) -> None:
        assert fault_injection.finds(node, fault_injection.add_recipe(other))
        assert fault_injection.finds(other, fault_injection.add_recipe(node))

    def lose_the_other_node_in_an_upload(node: Node) -> None:
        node.server.process.send_signal(signal.SIGSTOP)  # its pages go on, but the other one gets the job
        with fault_injection.half_way_through_an_upload(other):
            for process in other.processes():
                process.kill()
            node.server.process.send_signal(signal.SIGCONT)

    def lose_the_other_node(node: Node) -> None:
        for process in other.processes():
            process.kill()
        other.server.process.wait()
        time.sleep(OUTAGE)
        other.start()
        other.server.wait_until_healthy()

    return [edit_on_the_other_node, lose_the_other_node, lose_the_other_node_in_an_upload]


@contextmanager
def small_disk(folder: Path) -> Iterator[None]:
    folder.mkdir()
    run("mount", "-t", "tmpfs", "-o", f"size={DISK}", "tmpfs", folder)
    try:
        yield
    finally:
        run("umount", "--lazy", folder)


def one_node(recipes: Path, faults: list[Fault]) -> Iterator[Trial]:
    with fresh_site() as site, small_disk(site.folder / "data"):
        site.manage("import_recipes", recipes)
        with Node(site) as node:
            node.server.wait_until_healthy()
            load = Load(node, node.server.url, MEMBERS)
            yield from ((fault, load) for fault in [*ON_ANY_DATABASE, fill_the_disk, *faults])
            yield fault_injection.import_meanwhile, Load(node, node.server.url, MEMBERS_AT_ONCE)


def two_nodes(recipes: Path) -> Iterator[Trial]:
    url = f"https://127.0.0.1:{(port := free_port())}"
    with (
        fresh_site() as site,
        twin_nodes(site, ZHIWEI_URL=url) as nodes,
        nginx(site.folder, port, nodes) as certificate,
    ):
        nodes[0].site.manage("import_recipes", recipes)
        fault_injection.wait_for_a_current_index(nodes[1])  # Until then its list has no second page.
        load = Load(nodes[0], url, MEMBERS, certificate)
        yield from ((fault, load) for fault in two_node_faults(nodes[1]))


def report(setting: str, fault: Fault, load: Load) -> bool:
    started = time.monotonic()
    with load.reading_with_wrk():
        problems = run_trial(fault, load)
    problems += wrong_answers(load)
    counts = [load.statuses[200], load.statuses[503], load.statuses[UNANSWERED], load.acknowledged]
    cells = [setting, fault.__name__.replace("_", " "), *counts, round(time.monotonic() - started)]
    print("|", " | ".join(map(str, cells)), "|", "; ".join(problems) or "none", "|", flush=True)
    return not problems


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--recipes", type=Path, default=STARTER, help="what the site holds (default: the starter)")
    parser.add_argument(
        "--only", default="", metavar="WORD", help="faults or settings with this in their name, as kill_serve"
    )
    options = parser.parse_args()
    print("| site | fault | 200 | 503 | members unanswered | ratings taken | seconds | problems |\n" + "|---" * 8 + "|")
    with own_postgresql() as cluster:
        settings = [
            ("SQLite", "", partial(one_node, faults=[])),
            ("PostgreSQL", cluster.url, partial(one_node, faults=database_faults(cluster))),
            ("two nodes", cluster.url, two_nodes),
        ]
        passed = []
        for name, os.environ["DATABASE_URL"], trials in settings:
            chosen = (trial for trial in trials(options.recipes) if options.only in f"{name} {trial[0].__name__}")
            passed += [report(name, *trial) for trial in chosen]
    sys.exit(not all(passed) if passed else "No fault has that word in its name.")


if __name__ == "__main__":
    main()
