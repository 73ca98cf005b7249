"""Time `import_recipes`, index included, and `rebuild` on the 20,812 Chinese recipes against the textbook method.

Set DATABASE_URL to a PostgreSQL server for the figure that counts. The reference takes minutes.
"""

import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from benchmarks.harness import arguments, fresh_site, run

TARGETS = {"import": 7, "rebuild": 12}  # times as fast as the reference, on the clock


class Seconds(NamedTuple):
    clock: float
    cpu: float  # of the command and its children; the database server's is not among them


def timed(name: str, command: Callable[..., str], *words: object) -> Seconds:
    started, before = time.perf_counter(), os.times()
    command(*words)
    after = os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    seconds = Seconds(time.perf_counter() - started, cpu)
    print(f"{name:<24}{seconds.clock:8.1f}{seconds.cpu:8.1f}", flush=True)
    return seconds


def time_site(recipes: Path) -> dict[str, Seconds]:
    """Time the commands on an empty database, so the first import also pays for making the tables."""
    with fresh_site() as site:
        first = timed("import, with the index", site.manage, "import_recipes", recipes)
        timed("the same file again", site.manage, "import_recipes", recipes)
        rebuild = timed("rebuild", site.manage, "rebuild")
        for path in (site.folder / f"out{extension}" for extension in (".jsonl", ".csv", ".zip")):
            timed(f"export to {path.suffix}", site.manage, "export_recipes", path)
            print("  read back:", site.manage("import_recipes", path, "--dry-run").splitlines()[-1])
        return {"import": first, "rebuild": rebuild}


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--no-reference", action="store_true", help="time the site alone")
    options = parser.parse_args()
    print(f"{'seconds':<24}{'clock':>8}{'CPU':>8}")
    ours = time_site(options.shared / "data/zh/recipes.jsonl.gz")
    if not options.no_reference:
        scorer, task = options.shared / "bench/similarity.py", options.shared / "data/zh/same-dish.json"
        theirs = timed("reference", run, sys.executable, scorer, "reference", task, "per-attribute")
        for name, seconds in ours.items():
            print(f"{'reference / ' + name:<24}{theirs.clock / seconds.clock:8.1f}{theirs.cpu / seconds.cpu:8.1f}")
        sys.exit(any(theirs.clock < target * ours[name].clock for name, target in TARGETS.items()))


if __name__ == "__main__":
    main()
