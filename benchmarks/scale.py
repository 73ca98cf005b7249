"""Time every feature on the starter recipes, on the 20,812, and on ten times those with a million interactions.

Set DATABASE_URL to measure on PostgreSQL. It ends with an error if a budget is missed.
"""

import gzip
import json
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks.harness import ROOT, arguments, fresh_site
from benchmarks.pages import milliseconds, timed_requests
from benchmarks.recombining import Record, write_history, write_recipes
from tests.support.nodes import Node
from tests.support.sites import wait_for

MEGABYTE = 10**6
REST = 5  # seconds without a request
AT_REST, PEAK = "serve at rest", "rebuild's peak"

# These are the budgets.
PAGE_GROWTH, COMMAND_GROWTH = 5, 12  # times as long at ten times the size
MEGABYTES_AT_REST = 350  # at 20,812 recipes
PEAK_MEGABYTES = 3000


class Figure(NamedTuple):
    name: str
    unit: str


class Size(NamedTuple):
    originals: list[Record]
    times: int
    members: int


def megabytes(processes: Iterable[psutil.Process]) -> float:
    """Return the processes' total PSS, in which each shared page is divided among those that share it."""
    total = 0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += process.memory_full_info().pss
    return total / MEGABYTE


def measure(size: Size, backups: bool) -> Iterator[tuple[Figure, float]]:
    with fresh_site() as site:
        node = Node(site)
        for name, words in commands(size, site.folder, backups).items():
            yield Figure(name, "s"), site.seconds(*words)
        yield from measure_rebuild(node)
        with node:
            node.server.wait_until_healthy()
            for name, request in timed_requests(node).items():
                yield Figure(name, "ms"), milliseconds(request)
            time.sleep(REST)
            wait_for(lambda: not node.child("train"), "the training to end")
            yield Figure(AT_REST, "MB"), megabytes(node.processes())


def commands(size: Size, folder: Path, backups: bool) -> dict[str, list[object]]:
    keys = write_recipes(size.originals, size.times, recipes := folder / "recipes.jsonl")
    write_history(keys, size.members, history := folder / "history.csv")
    backup = folder / "backup.zip"
    return {
        "first start": ["segment", "--attribute=title", "麻婆豆腐"],
        "import_recipes": ["import_recipes", recipes],
        "import_ratings": ["import_ratings", history],
        "segment": ["segment", "--attribute=title", "麻婆豆腐"],
        "similar": ["similar", keys[0]],
        "recommend": ["recommend", "cook0"],
        "export_recipes": ["export_recipes", folder / "export.jsonl"],
    } | ({"backup": ["backup", backup], "restore": ["restore", backup, "--force"]} if backups else {})


def measure_rebuild(node: Node) -> Iterator[tuple[Figure, float]]:
    started, peak = time.perf_counter(), 0.0
    with node.spawn("rebuild") as rebuild:
        process = psutil.Process(rebuild.pid)
        while rebuild.poll() is None:
            peak = max(peak, megabytes([process, *process.children(recursive=True)]))
            time.sleep(0.2)
    if rebuild.returncode:
        raise RuntimeError("The rebuild failed.")
    yield Figure("rebuild", "s"), time.perf_counter() - started
    yield Figure(PEAK, "MB"), peak


def is_over_budget(figure: Figure, middle: float, large: float) -> bool:
    if figure.unit == "MB":
        return middle > MEGABYTES_AT_REST if figure.name == AT_REST else large > PEAK_MEGABYTES
    return large > middle * (PAGE_GROWTH if figure.unit == "ms" else COMMAND_GROWTH)


def sizes(shared: Path) -> list[Size]:
    starter = [
        line for file in sorted(ROOT.glob("fixtures/starter/*.jsonl")) for line in file.read_bytes().splitlines()
    ]
    real = gzip.decompress((shared / "data/zh/recipes.jsonl.gz").read_bytes()).splitlines()
    few, many = ([json.loads(line) for line in lines] for lines in (starter, real))
    return [Size(few, 1, 20), Size(many, 1, 2000), Size(many, 10, 20_000)]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--backups", action="store_true", help="time backup and restore too, which rebuilds once more")
    options = parser.parse_args()
    figures: dict[Figure, list[float]] = {}
    heads = []
    for size in sizes(options.shared):
        heads.append(f"{len(size.originals) * size.times:,}")
        for figure, value in measure(size, options.backups):
            figures.setdefault(figure, []).append(value)
            print(f"{heads[-1]} recipes: {figure.name} {value:.1f} {figure.unit}", file=sys.stderr)
    missed = {figure for figure, values in figures.items() if is_over_budget(figure, *values[1:])}
    print(f"| recipes | {' | '.join(heads)} | growth |\n" + "|---" * 5 + "|")
    for figure, values in figures.items():
        growth = f"{values[2] / values[1]:.1f}×" + ", over budget" * (figure in missed)
        print(f"| {figure.name} ({figure.unit}) |", *(f"{value:.1f} |" for value in values), growth, "|")
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
