"""Find the foods that two recipes share and that are worth naming as a reason."""

from collections.abc import Iterator

from common.fixtures import word_lists
from food.families import is_too_general, passes_for
from food.lexicon import Food
from recommender.index.catalogue import Catalogue
from recommender.index.main_foods import featured_foods
from recommender.index.support import needed_foods

# A food that the dishes do not both feature is no reason if a larger share of the recipes lists it.
COMMONPLACE = 0.06
FEWEST_FOR_COMMONPLACE = 10


class SharedFoods:
    """This class holds the foods of one row, to compare them with those of other rows."""

    def __init__(self, catalogue: Catalogue, row: int) -> None:
        self._catalogue, self._row = catalogue, row
        self._frequencies = catalogue.base_part.terms("listed").frequencies
        self._needed, self._featured = needed_foods(catalogue, row), self._featured_by(row)

    def featured_with(self, other: int) -> list[Food]:
        """Return the foods that both dishes feature, and none beside a kind of itself."""
        foods = self._catalogue.lexicon.foods
        shared = [key for key in self._featured_by(other) if key in self._featured]
        return self._narrowest([key for key in shared if self._is_called_alike(foods[key], other)])

    def needed_with(self, other: int) -> list[Food]:
        """Return the uncommon foods that both recipes need, featured ones first and seasonings last.

        A garnish is left out, and so is a seasoning that comes by the pinch.
        """
        most = max(COMMONPLACE * self._catalogue.size, FEWEST_FOR_COMMONPLACE)
        shared = self._narrowest(sorted(self._needed & needed_foods(self._catalogue, other)))
        uncommon = [food for food in shared if _is_substantial(food) and self._frequencies.get(food.key, 0) <= most]
        return sorted((food for food in uncommon if self._is_called_alike(food, other)), key=self._rank)

    def is_featured(self, food: Food) -> bool:
        return food.key in self._featured

    def _is_called_alike(self, food: Food, other: int) -> bool:
        """Return whether both recipes would know a food by its name. One such as 烧烤料 covers unlike products."""
        if food.name not in word_lists("suggestions")["catch_all_foods"]:
            return True
        return all(food.name in self._catalogue.texts("whole")[row] for row in (self._row, other))

    def _rank(self, food: Food) -> tuple[bool, bool, int]:
        return food.key not in self._featured, food.role == "seasoning", self._frequencies.get(food.key, 0)

    def _featured_by(self, row: int) -> list[str]:
        """Return the keys of a dish's featured foods, and of the foods above them that a cook would call them by."""
        return [key for food in featured_foods(self._catalogue, row) for key in self._called(food)]

    def _called(self, food: Food) -> Iterator[str]:
        lexicon, kinds = self._catalogue.lexicon, word_lists("suggestions")["shared_as_kinds"]
        if not is_too_general(food.key):
            yield food.key
        yield from (key for key in passes_for(food, lexicon) if lexicon.foods[key].name in kinds)

    def _narrowest(self, keys: list[str]) -> list[Food]:
        lexicon = self._catalogue.lexicon
        implied = {above for key in keys for above in lexicon.ancestors(key)}
        return [lexicon.foods[key] for key in dict.fromkeys(keys) if key not in implied]


def _is_substantial(food: Food) -> bool:
    words = word_lists("suggestions")
    if food.role == "seasoning":
        return food.name in words["defining_seasonings"]
    return not (food.assumed or is_too_general(food.key) or food.name in words["garnishes"])
