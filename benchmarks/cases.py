"""Score the labelled ingredient lines, searches, allergens and refusals through the API of a running site."""

import sys
from pathlib import Path

from benchmarks.harness import arguments, fresh_site, run

KINDS = ("ingredient-lines", "search", "allergens", "refusals")
ON_HOWTOCOOK = ("search", "refusals")


def score(kind: str, shared: Path, howtocook: str) -> str:
    """Return the scorer's output: each failure, then the figures."""
    script = "keys.py" if kind == "refusals" else "cases.py"
    scorer, cases = (sys.executable, "-B", shared / "bench" / script), shared / f"cases/{kind}.jsonl"
    with fresh_site() as site:
        catalogue = site.folder / "catalogue.jsonl"
        if kind not in ON_HOWTOCOOK:
            catalogue.write_text(run(*scorer, "prepare", cases), encoding="utf-8")
        site.manage("import_recipes", howtocook if kind in ON_HOWTOCOOK else catalogue)
        with site.serving("--workers", "1") as server:
            return run(*scorer, "score", cases, server.url)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--kind", choices=KINDS, action="append", help="all unless given")
    parser.add_argument("--howtocook", default="howtocook", help="a copy of HowToCook 1.6.0; fetched unless given")
    options = parser.parse_args()
    for kind in options.kind or KINDS:
        print(f"{kind}:\n{score(kind, options.shared, options.howtocook)}")


if __name__ == "__main__":
    main()
