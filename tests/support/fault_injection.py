"""Each fault here is caused on a running node, and returns once the node has recovered by itself."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from urllib.parse import urlencode
from uuid import uuid4

import urllib3
from filelock import FileLock, Timeout

from tests.support.load import UNANSWERED, Load
from tests.support.nodes import Node
from tests.support.sites import have_ended, wait_for

Fault = Callable[[Node], None]

IMPORTED = 2000  # recipes: four of an import's transactions, so that it can be caught half-way

UPLOAD = """
from django.core.files.uploadedfile import SimpleUploadedFile
from recipes.importing.jobs import start
from recipes.models import ImportJob
start(ImportJob(name="trial", dry_run=False), [SimpleUploadedFile("trial.jsonl", open(%r, "rb").read())])
"""


def kill_a_web_worker(node: Node) -> None:
    workers = wait_for(node.server.web_workers, "the web workers")
    workers[0].kill()
    wait_for(lambda: set(node.server.web_workers()) - set(workers), "a new worker")


def kill_all_web_workers(node: Node) -> None:
    for worker in wait_for(node.server.web_workers, "the web workers"):
        worker.kill()
    node.server.wait_until_healthy()


def kill_gunicorns_master(node: Node) -> None:
    workers = wait_for(node.server.web_workers, "the web workers")
    wait_for(lambda: node.child("serve"), "gunicorn").kill()
    wait_for(lambda: have_ended(workers), "its workers to end")
    node.server.wait_until_healthy()


def kill_a_rebuild(node: Node) -> None:
    with rebuilt_afterwards(node):
        title = add_recipe(node)
        wait_for(lambda: _is_building(node) and node.child("rebuild"), "a rebuild").kill()
    assert finds(node, title)


def kill_the_job_worker(node: Node) -> None:
    with half_way_through_an_upload(node):
        wait_for(lambda: node.child("run_jobs"), "the job's worker").kill()


def kill_serve(node: Node) -> None:
    """Kill `serve` while a slow client is in the middle of a request, and start it again at once, as systemd would."""
    processes = node.processes()
    with socket.create_connection(("127.0.0.1", node.port)) as slow:
        slow.sendall(b"GET / HTTP/1.1\r\n")
        node.server.wait_until_healthy()
        node.server.process.kill()
        node.server.process.wait()
        node.start()
        wait_for(lambda: have_ended(processes), "the orphans to end")
        node.server.wait_until_healthy()


def press_ctrl_c_in_a_rebuild(node: Node) -> None:
    with rebuilt_afterwards(node):
        add_recipe(node)
        wait_for(lambda: _is_building(node), "a rebuild")
        processes = node.processes()
        os.killpg(node.server.process.pid, signal.SIGINT)
        assert node.server.process.wait() == 0
        wait_for(lambda: have_ended(processes), "all processes to end")
        node.start()


def stop_in_an_upload(node: Node) -> None:
    with half_way_through_an_upload(node):
        node.stop()
        assert node.server.process.returncode == 0
        node.start()


def kill_an_import(node: Node) -> None:
    file = _new_recipes(node)
    with node.spawn("import_recipes", file) as importing:
        wait_for(lambda: _imported(node, file), "the first recipes")
        importing.kill()
    assert importing.returncode == -signal.SIGKILL
    node.site.manage("import_recipes", file)
    assert _imported(node, file) == IMPORTED


def import_meanwhile(node: Node) -> None:
    node.site.manage("import_recipes", file := _new_recipes(node))
    assert _imported(node, file) == IMPORTED


def delete_the_index(node: Node) -> None:
    with rebuilt_afterwards(node):
        for name in ("index", "models"):
            shutil.rmtree(node.data / name, ignore_errors=True)


def truncate_the_index(node: Node) -> None:
    with rebuilt_afterwards(node):
        node.stop()
        for file in node.data.glob("*/generation-*/*.npy"):
            os.truncate(file, file.stat().st_size // 2)
        node.start()


def rebuild_twice_at_once(node: Node) -> None:
    with rebuilt_afterwards(node):
        assert [rebuild.wait() for rebuild in [node.spawn("rebuild"), node.spawn("rebuild")]] == [0, 0]


def rebuild_past_a_size_limit(node: Node) -> None:
    """Rebuild under a limit on the size of files, which acts like a full disk and needs no root."""
    before = _generation(node)
    limited = "import resource, sys; resource.setrlimit(resource.RLIMIT_FSIZE, (99_000, 99_000));"
    command = [sys.executable, "-c", limited + "from zhiwei.cli import main; main()", "rebuild"]
    failed = subprocess.run(command, env=node.site.environment, capture_output=True, text=True)
    assert "the old one stays" in failed.stderr, failed.stderr
    assert _generation(node) == before


def add_recipe(node: Node) -> str:
    title = uuid4().hex
    node.python(f"from recipes.models import Recipe; Recipe.objects.create(title='{title}', ingredients=['tofu'])")
    return title


def finds(node: Node, title: str) -> bool:
    address = f"{node.server.url}/api/v1/recipes?{urlencode({'q': title})}"
    found = urllib3.request("GET", address, headers={"X-Forwarded-Proto": "https"}, timeout=60).json()
    return title in [item["title"] for item in found["items"]]


def wait_for_a_current_index(node: Node) -> None:
    def is_current() -> bool:
        try:
            facts = json.loads((node.data / "index" / _generation(node) / "manifest.json").read_text())["facts"]
        except FileNotFoundError:
            return False
        return [(facts["recipes"],)] == node.query("SELECT recipes FROM recipes_revision") and not _is_building(node)

    wait_for(is_current, "a current index")


@contextmanager
def rebuilt_afterwards(node: Node) -> Iterator[None]:
    before = _generation(node)
    yield
    wait_for(lambda: _generation(node) not in ("", before), "a new index")


@contextmanager
def half_way_through_an_upload(node: Node) -> Iterator[None]:
    for _ in range(5):  # on a busy machine, an upload may be nearly over before it is seen
        node.python(UPLOAD % str(file := _new_recipes(node)))
        if wait_for(partial(_imported, node, file), "the upload's first recipes") <= IMPORTED / 2:
            break
    else:
        raise TimeoutError("No upload was caught half-way.")
    yield
    wait_for(lambda: not node.query("SELECT 1 FROM recipes_importjob WHERE state <> 'done'"), "the upload to finish")
    assert _imported(node, file) == IMPORTED


def _new_recipes(node: Node) -> Path:
    source = uuid4().hex
    with (file := node.site.folder / f"{source}.jsonl").open("w") as lines:
        for number in range(IMPORTED):
            recipe = {"title": f"炒蛋 {source} {number}", "ingredients": [f"鸡蛋 {number}克"], "steps": ["炒熟"]}
            print(json.dumps(recipe | {"source": source}), file=lines)
    return file


def _imported(node: Node, file: Path) -> int:
    return node.query(f"SELECT count(*) FROM recipes_recipe WHERE source = '{file.stem}'")[0][0]


def _generation(node: Node) -> str:
    try:
        return (node.data / "index/current").read_text()
    except FileNotFoundError:
        return ""


def _is_building(node: Node) -> bool:
    try:
        with FileLock(node.data / "index/lock", blocking=False):
            return False
    except Timeout:
        return True


ON_ANY_DATABASE: list[Fault] = [
    kill_a_web_worker,
    kill_all_web_workers,
    kill_gunicorns_master,
    kill_a_rebuild,
    kill_the_job_worker,
    kill_serve,
    kill_an_import,
    press_ctrl_c_in_a_rebuild,
    stop_in_an_upload,
    delete_the_index,
    truncate_the_index,
    rebuild_twice_at_once,
]


def run_trial(fault: Fault, load: Load) -> list[str]:
    """Cause the fault while members rate, and return what went wrong."""
    node = load.node
    load.statuses.clear()
    load.acknowledged, logged = 0, node.log.stat().st_size
    with load.rating():
        load.wait_until_served()
        fault(node)
        load.wait_until_served()
    wait_for_a_current_index(node)
    log = node.log.read_bytes()[logged:].decode()
    return [f"{lost} lost" for lost in [load.lost()] if lost] + [log] * ("Traceback" in log)


def wrong_answers(load: Load) -> list[str]:
    return [f"{count} × {status}" for status, count in load.statuses.items() if status not in (200, 503, UNANSWERED)]
