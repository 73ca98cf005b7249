"""Say in a cook's words why two dishes are alike."""

from collections.abc import Iterator
from itertools import islice

from django.utils.translation import gettext, gettext_noop

from recipes.dictionary.names import food_name
from recipes.labels import CATEGORIES, CUISINES, FLAVOURS, TECHNIQUES
from recommender.index.catalogue import Catalogue
from recommender.similar.shared_foods import SharedFoods

MOST_REASONS = 2

# Only the site's known labels make a reason: imported ones include 其他 and 原味.
LABEL_REASONS = {
    "flavour": (FLAVOURS, gettext_noop("both taste %(label)s")),
    "technique": (TECHNIQUES, gettext_noop("both are %(label)s")),
    "cuisine": (CUISINES, gettext_noop("same cuisine: %(label)s")),
    "category": (CATEGORIES, gettext_noop("both are among the %(label)s")),
}


class SimilarityExplainer:
    """Explains what other dishes have in common with one dish."""

    def __init__(self, catalogue: Catalogue, row: int) -> None:
        self._catalogue, self._row, self._shared_foods = catalogue, row, SharedFoods(catalogue, row)
        self._labels = [
            (facet, value, gettext(wording) % {"label": _within_sentence(facet, str(known[value]))})
            for facet, (known, wording) in LABEL_REASONS.items()
            for value in catalogue.terms(facet).of(row)
            if value in known
        ]

    def reasons(self, other: int) -> list[str]:
        return list(islice(self._reasons(other), MOST_REASONS)) or [self._vaguely(other)]

    def _vaguely(self, other: int) -> str:
        (shares,) = self._catalogue.shares(self._row, [other])
        by_name = max(shares, key=shares.__getitem__).startswith("title")
        return gettext("named alike") if by_name else gettext("alike in ingredients or method")

    def _reasons(self, other: int) -> Iterator[str]:
        match [food_name(food) for food in self._shared_foods.with_row(other)[:2]]:
            case [food]:
                yield gettext("both use %(food)s") % {"food": food}
            case [first, second]:
                yield gettext("both use %(first)s and %(second)s") % {"first": first, "second": second}
        for facet, value, reason in self._labels:
            if value in self._catalogue.terms(facet).of(other):
                yield reason


def _within_sentence(facet: str, label: str) -> str:
    return label if facet == "cuisine" else label.lower()  # A cuisine is a proper name.
