"""Measure how well facts are inferred for recipes whose labels are hidden, with and without learned cues."""

import os
import time
from collections.abc import Iterator
from statistics import mean
from typing import Any

from benchmarks.dictionary import Recipes, load
from benchmarks.harness import ROOT, arguments
from food.dishes.facts import HOME_COOKING, LABELS, SURE, Facts, RecipeText
from food.dishes.infer import infer_facts
from food.dishes.learning import LearnedCues, learn_cues
from recipes.dictionary.shipped import shipped_lexicon

# These are other sites' labels that mean one of ours. A label that means none of them (原味, 其他) is left out.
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
    "浙菜": "浙江菜",
    "苏菜": "江苏菜 淮阳菜",
    "本帮菜": "沪菜 海派菜",
    "韩式": "韩国",
    "日式": "日本料理",
    "西式": "法国名菜 其他西餐",
}
OUR_LABEL = {theirs: ours for ours, others in SAME_LABELS.items() for theirs in others.split()}
REFUSED = {"spicy": "trait:spicy", "deep_fried": "trait:deep-fried", "oven": "equipment:oven"}


def blind_facts(recipe: dict[str, Any], learned: LearnedCues | None = None) -> Facts:
    """Return the facts that a recipe gets from its title, lines and steps alone."""
    text = RecipeText(recipe["title"], recipe["ingredients"], recipe["steps"])
    return infer_facts(text, shipped_lexicon(), learned=learned)


def against_key(cases: Recipes, recipes: Recipes, learned: LearnedCues | None) -> Iterator[tuple[str, float]]:
    """Yield the figures of bench/keys.py, without a running site."""
    by_id = {recipe["id"]: recipe for recipe in recipes}
    pairs = [(case, blind_facts(by_id[case["id"]], learned)) for case in cases]
    named = [
        (case, facts.labels["cuisine"]) for case, facts in pairs if facts.labels["cuisine"] not in ("", HOME_COOKING)
    ]
    found = sum(cuisine in case["cuisines"] for case, cuisine in named if case["regional"])
    yield "cuisine found", found / sum(case["regional"] for case in cases)
    yield "cuisine right", mean(cuisine in case["cuisines"] for case, cuisine in named)
    timed = [(case["minutes"], facts) for case, facts in pairs if case["minutes"]]
    yield (
        "time",
        mean(low <= facts.minutes <= high and facts.minutes_confidence >= SURE for (low, high), facts in timed),
    )
    yield "course", mean(facts.labels["category"] in case["course"] for case, facts in pairs)
    for name, fact in REFUSED.items():
        right = [
            [(fact in facts.sure) is truth for case, facts in pairs if case[name] is truth] for truth in (True, False)
        ]
        yield name, mean(map(mean, right))


def against_authors(recipes: Recipes, label: str, learned: LearnedCues | None) -> str:
    """Return how often the inferred value of a label is the one that the author stated."""
    known = {cue.value for cue in shipped_lexicon().cues if cue.attribute == label}
    pairs = [
        (recipe[label], blind_facts(recipe, learned).labels[label]) for recipe in recipes if recipe[label] in known
    ]
    if not pairs:
        return "no labels"
    right, silent = mean(stated == guess for stated, guess in pairs), mean(not guess for _, guess in pairs)
    return f"{len(pairs)} recipes, right {right:.1%}, no guess {silent:.1%}"


def with_our_labels(recipes: Recipes) -> Recipes:
    """Return the recipes with each label in our spelling, or empty."""
    return [
        recipe | {label: OUR_LABEL.get(recipe.get(label, ""), recipe.get(label, "")) for label in LABELS}
        for recipe in recipes
    ]


def main() -> None:
    options = arguments(__doc__).parse_args()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "zhiwei.settings")
    chinese = with_our_labels(load(options.shared / "data/zh/recipes.jsonl.gz"))
    cases = load(options.shared / "cases/dishes.jsonl")
    labelled = [recipe for recipe in chinese if any(recipe[label] for label in LABELS)]
    even, odd = ([recipe for recipe in labelled if int(recipe["id"]) % 2 == parity] for parity in (0, 1))
    examples = [RecipeText(**{name: recipe[name] for name in ("title", "ingredients", *LABELS)}) for recipe in even]
    started = time.process_time()
    learned = learn_cues(examples, shipped_lexicon())
    print(f"{len(learned.cues)} cues learned from {len(even)} recipes in {time.process_time() - started:.2f} s")
    for name, cues in {"shipped": None, "with learned cues": learned}.items():
        print(
            f"{name}, key:", ", ".join(f"{figure} {value:.1%}" for figure, value in against_key(cases, chinese, cues))
        )
        for label in LABELS:
            print(f"{name}, zh with odd ids, {label}: {against_authors(odd, label, cues)}")
    starter = with_our_labels(load(*sorted(ROOT.glob("fixtures/starter/*.jsonl"))))
    for label in LABELS:
        print(f"shipped, starter, {label}: {against_authors(starter, label, None)}")


if __name__ == "__main__":
    main()
