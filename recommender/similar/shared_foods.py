"""Find the foods that two recipes share and that are worth naming as a reason."""

from food.lexicon import Food
from recommender.index.catalogue import Catalogue

COMMONPLACE = 0.12  # A seasoning that a larger share of the recipes lists is no reason.
FEWEST_FOR_COMMONPLACE = 10


class SharedFoods:
    """The distinctive foods of one row, ready to be compared with those of other rows."""

    def __init__(self, catalogue: Catalogue, row: int) -> None:
        self._catalogue, self._frequencies = catalogue, catalogue.base_part.terms("listed").frequencies
        named = catalogue.terms("named").of(row)
        self._foods = sorted(
            filter(self._is_distinctive, self._foods_of(row).values()),
            key=lambda food: (food.key not in named, food.role == "seasoning", self._frequencies.get(food.key, 0)),
        )

    def with_row(self, other: int) -> list[Food]:
        """Return the foods shared with another row, most distinctive first, and none beside a kind of itself."""
        theirs = self._foods_of(other)
        shared = [food for food in self._foods if food.key in theirs]
        implied = {key for food in shared for key in self._catalogue.lexicon.ancestors(food.key)}
        return [food for food in shared if food.key not in implied]

    def _foods_of(self, row: int) -> dict[str, Food]:
        """Return the foods that a recipe lists, or else mentions, and their ancestors but the topmost, such as 肉."""
        catalogue, lexicon = self._catalogue, self._catalogue.lexicon
        keys = catalogue.terms("listed").of(row) or catalogue.terms("mentioned").of(row)
        above = [ancestor for key in keys for ancestor in lexicon.ancestors(key)[:-1]]
        return {key: lexicon.foods[key] for key in (*keys, *above) if key in lexicon.foods}

    def _is_distinctive(self, food: Food) -> bool:
        most = max(COMMONPLACE * self._catalogue.size, FEWEST_FOR_COMMONPLACE)
        return not food.assumed and (food.role != "seasoning" or self._frequencies.get(food.key, 0) <= most)
