"""Group the rows of a catalogue by dish and by the family of their main food, so that lists can avoid repeats."""

import numpy as np

from food.families import family_of
from food.lexicon import Food
from recommender.engine.history import Mask, Rows
from recommender.index.catalogue import Catalogue
from recommender.index.derived import per_catalogue, per_generation, per_segment

NO_FAMILY = -1


@per_catalogue
def dish_groups(catalogue: Catalogue) -> Rows:
    """Return for each row a number below the catalogue's size, which all versions of its dish share."""
    if catalogue.parts[0] is not catalogue.base_part:
        return np.unique(catalogue.dishes, return_inverse=True)[1]
    known, groups = _base_dishes(catalogue)
    added = catalogue.dishes[len(groups) :]
    places = known.searchsorted(added)
    is_new = known.searchsorted(added, "right") == places
    places[is_new] = len(known) + np.unique(added[is_new], return_inverse=True)[1]
    return np.concatenate([groups, places])


@per_catalogue
def version_counts(catalogue: Catalogue) -> Rows:
    """Return for each row how many recipes its dish has."""
    groups = dish_groups(catalogue)
    return np.bincount(groups, catalogue.live).astype(np.int32).clip(min=1)[groups]


def same_dishes(catalogue: Catalogue, rows: Rows) -> Mask:
    """Return a mask of the rows that are the same dish as any of the given rows."""
    groups, found = dish_groups(catalogue), np.zeros(catalogue.size, bool)
    found[groups[rows]] = True
    return found.take(groups)


@per_segment
def families(catalogue: Catalogue) -> Rows:
    """Return for each row the family of its first main food, as a place in `numbered_foods`, or NO_FAMILY."""
    leads, numbers = catalogue.texts("lead"), family_numbers(catalogue)
    return np.array([numbers.get(leads[row].partition("\n")[0], NO_FAMILY) for row in range(catalogue.size)], np.int32)


@per_generation
def numbered_foods(catalogue: Catalogue) -> list[Food]:
    """Return the dictionary's foods in the order by which families are numbered."""
    return list(catalogue.lexicon.foods.values())


@per_generation
def family_numbers(catalogue: Catalogue) -> dict[str, int]:
    """Return the number of each food's family, by the food's key. A food that is too general is its own family."""
    numbers = {food.key: number for number, food in enumerate(numbered_foods(catalogue))}
    return {key: numbers[family_of(key, catalogue.lexicon) or key] for key in numbers}


@per_generation
def _base_dishes(catalogue: Catalogue) -> tuple[np.ndarray, Rows]:
    return np.unique(catalogue.dishes, return_inverse=True)
