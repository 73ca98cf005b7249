"""Measure the nutrition estimate against publishers' figures, and the shipped foods against a composition table."""

import csv
import json
import os
import re
from collections import defaultdict
from pathlib import Path
from statistics import mean, median

from benchmarks.harness import ROOT, arguments
from food.composition import composition_of
from food.dishes.nutrition import estimate_nutrition
from food.dishes.servings import estimate_servings
from food.lexicon import Lexicon

TOLERANCE = 0.2


def read_jsonl(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def against_publishers(path: Path, lexicon: Lexicon) -> None:
    """Print the median error of each nutrient. A recipe without an estimate counts as 100% off."""
    pairs = [
        (case["published"], estimate_nutrition(case["title"], case["ingredients"], [], case["servings"], lexicon).shown)
        for case in read_jsonl(path)
    ]
    print(f"{sum(shown is not None for _, shown in pairs)} of {len(pairs)} published recipes have an estimate")
    for name in ("kcal", "protein", "fat", "carbohydrate"):
        errors = [abs(((shown or {}).get(name) or 0) / stated[name] - 1) for stated, shown in pairs if stated[name]]
        print(f"median error in {name}: {median(errors):.1%}")


def against_table(path: Path, lexicon: Lexicon) -> None:
    """Print how often a food's energy is near that of one of the table's rows for it, which may list several states."""
    rows = defaultdict(list)
    with path.open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            if row["kcal"].isdigit():
                rows[re.split(r"[（(［\[]", row["food"])[0].strip()].append(int(row["kcal"]))
    by_main_name, by_any_name = [], []
    for name, energies in rows.items():
        if (food := lexicon.food(name)) and (figures := composition_of(food, lexicon, name)):
            is_near = any(abs((figures.kcal or 0) - kcal) <= TOLERANCE * kcal for kcal in energies)
            by_any_name.append(is_near)
            if name == food.name:
                by_main_name.append(is_near)
                if not is_near:
                    print(f"  {name}: {figures.kcal:g} kcal against {energies}")
    for how, results in (("their main name", by_main_name), ("any name", by_any_name)):
        print(f"energy within {TOLERANCE:.0%}: {mean(results):.1%} of {len(results)} foods matched by {how}")


def against_starter_servings(lexicon: Lexicon) -> None:
    recipes = [recipe for path in (ROOT / "fixtures/starter").glob("*.jsonl") for recipe in read_jsonl(path)]
    misses = [estimate_servings(each["ingredients"], each["category"], lexicon) - each["servings"] for each in recipes]
    print(f"servings within one of the stated number: {mean(abs(miss) <= 1 for miss in misses):.0%} of {len(misses)}")


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "zhiwei.settings")
    from recipes.dictionary.shipped import shipped_lexicon

    folder, lexicon = arguments(__doc__).parse_args().shared / "data/nutrition", shipped_lexicon()
    against_publishers(folder / "published.jsonl", lexicon)
    against_table(folder / "china-food-composition.csv", lexicon)
    against_starter_servings(lexicon)


if __name__ == "__main__":
    main()
