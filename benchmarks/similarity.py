"""Measure how well `similar` finds groups that people made, and time `rebuild` against the textbook method.

The defaults were tuned on the even-numbered groups of each task, so the odd-numbered half is the fair figure.
"""

import json
import runpy
import time
from collections.abc import Callable
from statistics import mean
from typing import Any

from benchmarks.harness import arguments, fresh_site

Records = list[dict[str, Any]]
Neighbours = dict[str, list[str]]


def steps_only(records: Records) -> Records:
    return [
        {"id": record["id"], "title": record["id"], "ingredients": [], "steps": record["steps"]} for record in records
    ]


TASKS: dict[str, tuple[str, Callable[[Records], Records]]] = {
    "menus": ("menus.json", list),
    "same-dish": ("same-dish.json", list),
    "steps-only": ("same-dish.json", steps_only),
}


def ours(records: Records) -> tuple[str, float]:
    """Return the output of `similar --all`, and the seconds that `rebuild` took."""
    with fresh_site() as site:
        file = site.folder / "recipes.jsonl"
        file.write_text("\n".join(map(json.dumps, records)))
        site.manage("import_recipes", file)
        seconds = site.seconds("rebuild")
        return site.manage("similar", "--all", "--json"), seconds


def untitled_share(groups: list[list[str]], neighbours: Neighbours) -> float:
    """Return the share of wrong neighbours whose title is hidden too. A method that favoured them would raise it."""
    untitled = {key for group in groups for key in group}
    return mean(
        other in untitled for group in groups for key in group for other in neighbours[key] if other not in group
    )


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--task", choices=TASKS, action="append", help="default: all")
    parser.add_argument("--reference", action="store_true", help="also run the textbook method, which takes minutes")
    options = parser.parse_args()
    scorer = runpy.run_path(str(options.shared / "bench" / "similarity.py"))

    for name in options.task or TASKS:
        file, prepare = TASKS[name]
        task = json.loads((options.shared / "data" / "zh" / file).read_text())
        records, groups = prepare(scorer["catalogue"](task)), task["groups"]
        output, seconds = ours(records)
        runs = {"zhiwei": (scorer["read_neighbours"](output), seconds)}
        if options.reference:
            started = time.perf_counter()
            runs["textbook"] = scorer["reference"](records, "per-attribute"), time.perf_counter() - started
        for method, (neighbours, taken) in runs.items():
            whole, tuned, aside = (scorer["ndcg"](part, neighbours) for part in (groups, groups[::2], groups[1::2]))
            line = f"{name:11}{method:9}NDCG@10 {whole:.3f} (tuned {tuned:.3f}, aside {aside:.3f}), {taken:.1f} s"
            if name == "same-dish":
                line += f", {untitled_share(groups, neighbours):.1%} of wrong neighbours untitled"
            print(line, flush=True)
        if options.reference:
            print(f"{name:11}rebuild takes 1/{runs['textbook'][1] / seconds:.1f} of the textbook's time", flush=True)


if __name__ == "__main__":
    main()
