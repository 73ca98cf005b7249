"""Measure how well "For you" predicts what allrecipes's members went on to cook, and compare it with tuned ALS.

Tune with --validation, which never reads the test split.
"""

import gzip
import random
import runpy
from pathlib import Path

from benchmarks.harness import arguments, fresh_site

HELD_OUT = 0.15


def split(train: Path, folder: Path, seed: int) -> None:
    """Write a train.csv.gz and a test.csv.gz that are both parts of the given one."""
    header, *rows = gzip.decompress(train.read_bytes()).splitlines()
    random.Random(seed).shuffle(rows)
    cut = round(HELD_OUT * len(rows))
    for name, part in (("test", rows[:cut]), ("train", rows[cut:])):
        (folder / f"{name}.csv.gz").write_bytes(gzip.compress(b"\n".join([header, *part])))


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--validation", type=int, metavar="SEED", help="judge on a random part of the training split")
    options = parser.parse_args()
    scorer, data = runpy.run_path(str(options.shared / "bench" / "ranking.py")), options.shared / "data" / "allrecipes"
    size = len(gzip.decompress((data / "recipes.jsonl.gz").read_bytes()).splitlines())

    with fresh_site() as site:
        site.manage("import_recipes", data / "recipes.jsonl.gz")
        if options.validation is not None:
            split(data / "train.csv.gz", site.folder, options.validation)
            data = site.folder
        seconds = site.seconds("import_ratings", data / "train.csv.gz")
        print(f"import_ratings took {seconds:.1f} s. Weights:\n{site.manage('train')}")
        train, test = (scorer["read_history"](data / f"{name}.csv.gz") for name in ("train", "test"))
        lists = {"zhiwei": scorer["read_lists"](site.manage("recommend", "--all", "--json"))}

    for method, found in (lists | {name: scorer[name](train) for name in ("als", "popular")}).items():
        figures = scorer["judge"](found, test, size)
        print(f"{method:8}", "NDCG@10 {ndcg:.4f}  recall@10 {recall:.4f}  coverage {coverage:.1%}".format(**figures))


if __name__ == "__main__":
    main()
