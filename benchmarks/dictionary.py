"""Measure how much of real recipes the shipped dictionary recognises."""

import gzip
import json
import os
from pathlib import Path
from typing import Any

from benchmarks.harness import ROOT, arguments
from food.contents import read_contents
from food.lines.ingredients import read_line
from recipes.dictionary.shipped import shipped_lexicon

Recipes = list[dict[str, Any]]


def load(*files: Path) -> Recipes:
    """Return the recipes of JSON Lines files, which may be gzipped."""
    texts = (gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes() for file in files)
    return [{"ingredients": [], "steps": [], **json.loads(line)} for text in texts for line in text.splitlines()]


def recognition(recipes: Recipes) -> str:
    """Return a line that reports the shares of lines and of whole recipes that the dictionary understands."""
    lexicon = shipped_lexicon()
    lines = [read for recipe in recipes for line in recipe["ingredients"] if (read := read_line(line, lexicon))]
    found = sum(any(item.foods or item.recognised for item in line) for line in lines) / len(lines)
    whole = sum(all(item.recognised for item in line) for line in lines) / len(lines)
    known = sum(read_contents("", recipe["ingredients"], [], lexicon).is_known for recipe in recipes) / len(recipes)
    return f"{len(lines)} lines: food found {found:.1%}, nothing left over {whole:.1%}; whole recipes {known:.1%}"


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--recipes", type=Path, action="append", default=[], help="more recipes, as JSON Lines")
    options = parser.parse_args()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "zhiwei.settings")
    chinese = load(options.shared / "data/zh/recipes.jsonl.gz")
    starter = load(*sorted(ROOT.glob("fixtures/starter/*.jsonl")))
    english = load(options.shared / "data/allrecipes/recipes.jsonl.gz")
    taiwanese = load(options.shared / "data/icook/recipes.jsonl.gz")
    others = {file.name: load(file) for file in options.recipes}
    for name, recipes in {
        "zh": chinese,
        "icook": taiwanese,
        "allrecipes": english,
        "starter": starter,
        **others,
    }.items():
        print(f"{name}: {recognition(recipes)}")


if __name__ == "__main__":
    main()
