"""Why two dishes are alike, in a cook's words."""

from collections.abc import Iterator
from itertools import islice

from django.utils.translation import gettext, gettext_noop

from food.lexicon import Food
from recipes.dictionary.names import food_name
from recipes.labels import CATEGORIES, CUISINES, FLAVOURS, TECHNIQUES
from recommender.index.catalogue import Catalogue

MOST_REASONS = 2
COMMONPLACE = 0.12  # a seasoning that a larger share of the recipes lists is no reason
FEWEST_FOR_COMMONPLACE = 10

# Only the site's known labels make a reason: imported ones include 其他 and 原味.
LABEL_REASONS = {
    "flavour": (FLAVOURS, gettext_noop("both taste %(label)s")),
    "technique": (TECHNIQUES, gettext_noop("both are %(label)s")),
    "cuisine": (CUISINES, gettext_noop("same cuisine: %(label)s")),
    "category": (CATEGORIES, gettext_noop("both are among the %(label)s")),
}


class SimilarityExplainer:
    """One dish, ready to be compared with others."""

    def __init__(self, catalogue: Catalogue, row: int) -> None:
        self._catalogue, self._row, self._holders = catalogue, row, catalogue.terms("listed").frequencies
        named = catalogue.terms("named").of(row)
        self._foods = sorted(
            filter(self._is_telling, self._foods_of(row).values()),
            key=lambda food: (food.key not in named, food.role == "seasoning", self._holders.get(food.key, 0)),
        )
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
        match [food_name(food) for food in self._shared_foods(other)[:2]]:
            case [food]:
                yield gettext("both use %(food)s") % {"food": food}
            case [first, second]:
                yield gettext("both use %(first)s and %(second)s") % {"first": first, "second": second}
        for facet, value, reason in self._labels:
            if value in self._catalogue.terms(facet).of(other):
                yield reason

    def _shared_foods(self, other: int) -> list[Food]:
        """The most telling first, and none beside a kind of itself."""
        theirs = self._foods_of(other)
        shared = [food for food in self._foods if food.key in theirs]
        implied = {key for food in shared for key in self._catalogue.lexicon.ancestors(food.key)}
        return [food for food in shared if food.key not in implied]

    def _foods_of(self, row: int) -> dict[str, Food]:
        """What a recipe lists, or else mentions, and all above it but the top: 排骨 is 猪肉, but 肉 says nothing."""
        catalogue, lexicon = self._catalogue, self._catalogue.lexicon
        keys = catalogue.terms("listed").of(row) or catalogue.terms("mentioned").of(row)
        above = [ancestor for key in keys for ancestor in lexicon.ancestors(key)[:-1]]
        return {key: lexicon.foods[key] for key in (*keys, *above) if key in lexicon.foods}

    def _is_telling(self, food: Food) -> bool:
        most = max(COMMONPLACE * self._catalogue.size, FEWEST_FOR_COMMONPLACE)
        return not food.assumed and (food.role != "seasoning" or self._holders.get(food.key, 0) <= most)


def _within_sentence(facet: str, label: str) -> str:
    return label if facet == "cuisine" else label.lower()  # a cuisine is a proper name
