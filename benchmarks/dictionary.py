"""How much of real recipes the shipped dictionary recognises, and how often its cues guess an author's label."""

import gzip
import json
import os
from collections import Counter
from pathlib import Path
from typing import Any

from benchmarks.harness import ROOT, arguments
from food.contents import read_contents
from food.dishes.facts import RecipeText
from food.dishes.infer import infer_facts
from food.lines.ingredients import read_line
from recipes.dictionary.shipped import shipped_lexicon

# Other sites' labels that mean one of ours. A label that means none of them (原味, 其他) is left out.
SAME_LABELS = {
    "咸鲜": "咸香",
    "香甜": "甜味 甜香",
    "香辣": "微辣 中辣 超辣",
    "烤": "烘焙 焗",
    "炖": "煲 煨",
    "炒": "爆 溜",
    "烧": "烩",
    "煮": "氽",
    "冻": "冷冻",
}
OUR_LABEL = {theirs: ours for ours, others in SAME_LABELS.items() for theirs in others.split()}

Recipes = list[dict[str, Any]]


def load(*files: Path) -> Recipes:
    texts = (gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes() for file in files)
    return [{"ingredients": [], "steps": [], **json.loads(line)} for text in texts for line in text.splitlines()]


def recognition(recipes: Recipes) -> str:
    lexicon = shipped_lexicon()
    lines = [read for recipe in recipes for line in recipe["ingredients"] if (read := read_line(line, lexicon))]
    found = sum(any(item.foods or item.recognised for item in line) for line in lines) / len(lines)
    whole = sum(all(item.recognised for item in line) for line in lines) / len(lines)
    known = sum(read_contents("", recipe["ingredients"], [], lexicon).is_known for recipe in recipes) / len(recipes)
    return f"{len(lines)} lines: food found {found:.1%}, nothing left over {whole:.1%}; whole recipes {known:.1%}"


def inference(recipes: Recipes, attribute: str) -> str:
    lexicon = shipped_lexicon()
    known = {cue.value for cue in lexicon.cues if cue.attribute == attribute}
    pairs = [
        (
            stated,
            infer_facts(RecipeText(recipe["title"], recipe["ingredients"], recipe["steps"]), lexicon).labels[attribute],
        )
        for recipe in recipes
        if (stated := OUR_LABEL.get(recipe.get(attribute, ""), recipe.get(attribute))) in known
    ]
    if not pairs:
        return "no labels"
    right = sum(stated == guessed for stated, guessed in pairs) / len(pairs)
    silent = sum(not guessed for _, guessed in pairs) / len(pairs)
    commonest = max(Counter(stated for stated, _ in pairs).values()) / len(pairs)
    return f"{len(pairs)} recipes: right {right:.1%}, no guess {silent:.1%}; always the commonest {commonest:.1%}"


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--recipes", type=Path, action="append", default=[], help="more recipes, as JSON Lines")
    options = parser.parse_args()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "zhiwei.settings")
    chinese = load(options.shared / "data/zh/recipes.jsonl.gz")
    starter = load(*sorted(ROOT.glob("fixtures/starter/*.jsonl")))
    english = load(options.shared / "data/allrecipes/recipes.jsonl.gz")
    others = {file.name: load(file) for file in options.recipes}
    for name, recipes in {"zh": chinese, "allrecipes": english, "starter": starter, **others}.items():
        print(f"{name}: {recognition(recipes)}")
    # The cues were adjusted on the starter recipes and on those of zh with even ids.
    untouched = [recipe for recipe in chinese if int(recipe["id"]) % 2]
    for name, recipes in {"zh, odd ids": untouched, "starter": starter}.items():
        for attribute in ("flavour", "technique", "category"):
            print(f"{name}, {attribute}: {inference(recipes, attribute)}")


if __name__ == "__main__":
    main()
