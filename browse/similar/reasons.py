"""Say in a cook's words why two dishes are alike, as in "both use tofu".

A reason names a food or a fact that is certain for both dishes, and that is not so common as to go without saying.
"""

from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from django.utils.translation import gettext, gettext_noop

from common.fixtures import word_lists
from food.dishes.facts import fact_name
from food.lexicon import Food
from food.text.normalise import has_han
from recipes.dictionary.names import food_name
from recipes.labels import FACTS, fact_label
from recommender.index.catalogue import Catalogue
from recommender.index.support import MEATLESS, is_citable
from recommender.similar.shared_foods import SharedFoods

MOST_REASONS = 2
MOST_FOODS = 2
SHORTEST_SHARED_NAME = 3  # characters

IMPLIED_BY_FOOD = ("category:水产", MEATLESS)  # After "both use fish" or "both use tofu", these add nothing.

FACT_REASONS = {
    "flavour": gettext_noop("both taste %(label)s"),
    "cuisine": gettext_noop("same cuisine: %(label)s"),
    "category": gettext_noop("both are among the %(label)s"),
    "technique": gettext_noop("both are %(label)s"),
}


class Reason(NamedTuple):
    text: str
    is_faint: bool  # A faint reason is too weak to be shown without a second one.


class SimilarityExplainer:
    """This class explains what other dishes have in common with one dish."""

    def __init__(self, catalogue: Catalogue, row: int) -> None:
        self._catalogue, self._row, self._shared_foods = catalogue, row, SharedFoods(catalogue, row)

    def reasons(self, other: int, most: int = MOST_REASONS) -> list[str]:
        """Return the strongest reasons, or none if the dishes share nothing that is worth saying."""
        remaining = self._reasons(other)
        found = list(islice(remaining, most))
        if len(found) < 2 and all(reason.is_faint for reason in found) and next(remaining, None) is None:
            return self._shared_name(other)
        return [reason.text for reason in found]

    @cached_property
    def _facts(self) -> dict[str, str]:
        """Return this dish's citable fact for each label that has one. A style stands in for the category."""
        catalogue, row = self._catalogue, self._row
        values = {label: citable_label(catalogue, row, label) for label in FACT_REASONS}
        facts = {label: fact_name(label, value) for label, value in values.items() if value}
        styles = (style for style in word_lists("suggestions")["telling_styles"] if is_citable(catalogue, row, style))
        return facts | {"category": style} if (style := next(styles, "")) else facts

    def _reasons(self, other: int) -> Iterator[Reason]:
        """Yield every reason why the other row resembles this one, with the strongest first."""
        featured, needed = self._shared_foods.featured_with(other), self._shared_foods.needed_with(other)
        if featured:
            yield Reason(_both_use(list(dict.fromkeys(featured + needed))), is_faint=False)
        for label, fact in self._facts.items():
            if is_citable(self._catalogue, other, fact) and not (featured and fact in IMPLIED_BY_FOOD):
                name = fact_label(fact)
                text = gettext(FACT_REASONS[label]) % {"label": name if label == "cuisine" else name.lower()}
                yield Reason(text, fact in word_lists("suggestions")["faint_facts"])
        if needed and not featured:
            yield Reason(_both_use(needed), len(needed) == 1 and not self._shared_foods.is_featured(needed[0]))

    def _shared_name(self, other: int) -> list[str]:
        """Return a reason that quotes the longest common part of the two titles, if that is long enough and Chinese."""
        ours, theirs = (self._catalogue.texts("title")[row] for row in (self._row, other))
        start, _, length = SequenceMatcher(None, ours, theirs).find_longest_match()
        shared = ours[start : start + length]
        if length < SHORTEST_SHARED_NAME or not all(map(has_han, shared)):
            return []
        return [gettext("both have “%(words)s” in their name") % {"words": shared}]


def citable_label(catalogue: Catalogue, row: int, label: str) -> str:
    """Return a row's value for a label such as "cuisine", or "" if that value is not worth giving as a reason.

    The value must be certain, not commonplace, and one that the site knows, since imports bring the likes of 其他.
    """
    value = catalogue.labels(row)[label]
    is_notable = value in FACTS[label] and value not in word_lists("suggestions")["commonplace_labels"]
    return value if is_notable and is_citable(catalogue, row, fact_name(label, value)) else ""


def _both_use(foods: list[Food]) -> str:
    first, *others = map(food_name, foods[:MOST_FOODS])
    if others:
        return gettext("both use %(first)s and %(second)s") % {"first": first, "second": others[0]}
    return gettext("both use %(food)s") % {"food": first}
