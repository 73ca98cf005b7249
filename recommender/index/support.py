"""Tell whether a fact of a dish may be given as a reason. fixtures/support.toml says what its recipe must show."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from common.fixtures import read_toml
from food.families import passes_for
from food.lexicon import Lexicon
from food.lines.ingredients import WHOLE
from food.restrictions import Restrictions
from food.text.normalise import normalise
from food.text.phrases import Phrases
from recommender.index.catalogue import Catalogue
from recommender.index.derived import per_segment
from recommender.index.facts import FactField
from recommender.index.main_foods import featured_foods

CLEAR = 0.65  # A reason needs this confidence in a fact, which is more than a filter needs.
MEATLESS, VEGETARIAN = "category:素菜", Restrictions.of([], "vegetarian")


class Rule(NamedTuple):
    """A rule is one table of fixtures/support.toml, with each food replaced by the keys of all its kinds."""

    foods: list[frozenset[str]]
    without_foods: frozenset[str]
    words: frozenset[str]
    without_words: frozenset[str]
    phrases: Phrases  # This finds both kinds of words, and the false words that hide them.
    facts: frozenset[str]
    without_facts: frozenset[str]
    at_most: dict[str, float]

    def allows_foods(self, needed: set[str], unlisted: list[str]) -> bool:
        return self.without_foods.isdisjoint([*needed, *unlisted]) and all(group & needed for group in self.foods)

    def allows_facts(self, facts: list[str]) -> bool:
        return self.without_facts.isdisjoint(facts) and not (self.facts and self.facts.isdisjoint(facts))

    def allows_nutrients(self, facts: FactField, row: int) -> bool:
        return all(facts.nutrient(name)[row] <= most for name, most in self.at_most.items())

    def allows_text(self, text: str) -> bool:
        found = {text[start:end] for _, start, end in self.phrases.find(text)}
        return self.without_words.isdisjoint(found) and not (self.words and self.words.isdisjoint(found))


def is_citable(catalogue: Catalogue, row: int, fact: str) -> bool:
    """Return whether a row has a fact with high confidence, and its recipe supports that fact."""
    return bool(_confident_rows(catalogue, fact)[row]) and is_supported(catalogue, row, fact)


def is_supported(catalogue: Catalogue, row: int, fact: str) -> bool:
    """Return whether a recipe shows what a fact needs. It does not say whether the dish has the fact."""
    if fact == MEATLESS and not catalogue.suitable(VEGETARIAN)[row]:  # Authors also file 肉末四季豆 under 素菜.
        return False
    if (rule := support_rules(catalogue.lexicon).get(fact)) is None:
        return True
    return (
        rule.allows_facts(catalogue.facts.of(row))
        and rule.allows_nutrients(catalogue.facts, row)
        and rule.allows_foods(needed_foods(catalogue, row), catalogue.terms("mentioned").of(row))
        and (not rule.phrases.phrases or rule.allows_text(catalogue.texts("whole")[row].partition("\n")[2]))
    )


def is_made_of(catalogue: Catalogue, row: int, name: str) -> bool:
    """Return whether a dish features the named food, or a kind that a cook would take for it."""
    lexicon = catalogue.lexicon
    if (food := lexicon.food(name)) is None:
        return normalise(name).strip() in catalogue.texts("title")[row]
    return any(lead.key == food.key or food.key in passes_for(lead, lexicon) for lead in featured_foods(catalogue, row))


def needed_foods(catalogue: Catalogue, row: int) -> set[str]:
    """Return the keys of the foods that a recipe cannot do without. An option or an alternative is none."""
    needs = {need.removeprefix(WHOLE) for need in catalogue.terms("needs").of(row)}
    return {need for need in needs if need in catalogue.lexicon.foods}


@lru_cache(maxsize=1)
def support_rules(lexicon: Lexicon) -> dict[str, Rule]:
    """Return the rule of each fact that has one."""
    tables = dict(read_toml("support.toml"))
    groups = tables.pop("groups")

    def keys(names: str) -> frozenset[str]:
        foods = (food for name in names.split() for food in groups.get(name, name).split())
        return frozenset(key for food in foods for key in lexicon.kinds(food))

    rules = {}
    for fact, table in tables.items():
        words, without_words, false_words, facts, without_facts = (
            frozenset(table.get(name, "").split())
            for name in ("words", "without_words", "false_words", "facts", "without_facts")
        )
        rules[fact] = Rule(
            foods=[keys(names) for names in table.get("foods", ())],
            without_foods=keys(table.get("without_foods", "")),
            words=words,
            without_words=without_words,
            phrases=Phrases(words | without_words | false_words),
            facts=facts,
            without_facts=without_facts,
            at_most=table.get("at_most", {}),
        )
    return rules


@per_segment
def _confident_rows(catalogue: Catalogue, fact: str) -> np.ndarray:
    return catalogue.facts.confidence(fact) >= CLEAR
