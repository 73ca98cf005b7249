"""Read the catalogue as the planner needs it: which recipes are dinner dishes, of what course, and made of what."""

import tomllib
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

import numpy as np
from django.conf import settings
from scipy.sparse import csr_array

from food.families import family_of
from food.lexicon import Food
from kitchen.planning.repertoire import Repertoire
from kitchen.planning.table import Course
from recommender.index.appeal import median_title_length
from recommender.index.catalogue import Catalogue
from recommender.index.derived import per_catalogue, per_generation, per_segment

EVERYDAY_SHARE = 0.02  # of the recipes; a food that leads this many is an everyday one
LONGEST_TITLE = 2  # times the median; a longer one tends to be an advertisement
FEWEST_INGREDIENTS = 3  # of a recipe that lists its seasonings


@cache
def customs() -> dict[str, Any]:
    return tomllib.loads((settings.FIXTURES_DIR / "table.toml").read_text(encoding="utf-8"))


@per_catalogue
def repertoire_of(catalogue: Catalogue) -> Repertoire:
    return Repertoire(
        **_by_foods(catalogue),
        dishes=catalogue.dishes,
        techniques=catalogue.terms("technique").firsts + 1,
        flavours=catalogue.terms("flavour").firsts + 1,
        minutes=catalogue.facts.likely_minutes,
        faults=_faults(catalogue),
        everyday=_everyday(catalogue),
        foods=_food_keys(catalogue),
        vectors=catalogue.vectors,
        names=catalogue.texts("dish").__getitem__,
    )


@per_segment
def _by_foods(catalogue: Catalogue) -> dict[str, Any]:
    """Return the fields of a Repertoire that follow from each recipe's foods."""
    foods = _Foods(catalogue)
    mains = foods.listed(lambda food: food.role == "main")
    named = foods.named(lambda food: food.role == "main")
    # A title may name nothing (地三鲜) or leave its meat unsaid (回锅肉, 蚂蚁上树).
    leads = named + foods.listed(_is_flesh) + mains.multiply(~_any(named)[:, None])
    return {
        "courses": _courses(catalogue, foods, csr_array(leads)),
        "leads": leads @ foods.families,
        "mains": (mains + named) @ foods.families + leads @ foods.groups,
        "perishables": foods.listed(lambda food: food.perishable),
    }


@per_generation
def _food_keys(catalogue: Catalogue) -> np.ndarray:
    return np.array(list(catalogue.lexicon.foods), str)


class _Foods:
    """Matrices of rows × the dictionary's foods."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.lexicon = catalogue.lexicon
        self.all = list(self.lexicon.foods.values())
        self._numbers = {food.key: number for number, food in enumerate(self.all)}
        self._listed, self._named = (
            field.matrix @ self._onto(field.vocabulary.tolist()) for field in map(catalogue.terms, ("listed", "named"))
        )
        self.families = self._onto([family_of(food.key, self.lexicon) for food in self.all])
        groups = customs()["best_once"]
        self.groups = self._onto([next((key for key in groups if self.among(food, [key])), "") for food in self.all])

    def listed(self, test: Callable[[Food], bool]) -> csr_array:
        return self.only(self._listed, test)

    def named(self, test: Callable[[Food], bool]) -> csr_array:
        return self.only(self._named, test)

    def only(self, matrix: csr_array, test: Callable[[Food], bool]) -> csr_array:
        return matrix @ self._onto([food.key if test(food) else "" for food in self.all])

    def among(self, food: Food, keys: Iterable[str]) -> bool:
        return not {food.key, *self.lexicon.ancestors(food.key)}.isdisjoint(keys)

    def _onto(self, keys: list[str]) -> csr_array:
        """Maps each position to the column of its key, and drops those that the dictionary lacks."""
        pairs = [(place, self._numbers[key]) for place, key in enumerate(keys) if key in self._numbers]
        places, columns = np.array(pairs, np.int32).reshape(-1, 2).T
        return csr_array((np.ones(len(pairs), np.float32), (places, columns)), shape=(len(keys), len(self.all)))


def _is_flesh(food: Food) -> bool:
    """Not the dried shrimp that only seasons."""
    return food.role == "main" and food.aisle in customs()["flesh_aisles"] and food.perishable


def _any(matrix: csr_array) -> np.ndarray:
    return np.diff(matrix.indptr) > 0


def _courses(catalogue: Catalogue, foods: _Foods, leads: csr_array) -> dict[Course, np.ndarray]:
    custom, category = customs(), catalogue.terms("category")

    def is_vegetable(food: Food) -> bool:
        return food.aisle in custom["vegetable_aisles"] or foods.among(food, custom["other_vegetables"])

    flesh = _any(foods.listed(_is_flesh))
    vegetable = _any(foods.only(leads, is_vegetable))
    protein = _any(foods.only(leads, lambda food: foods.among(food, custom["proteins"])))
    sugared = _holding(catalogue, custom["sugary"]) & ~_holding(catalogue, custom["salty"])
    sweet = (catalogue.terms("flavour").any_of(custom["sweet_flavours"]) | sugared) & ~flesh
    no_dinner = category.any_of(custom["not_dinner"]) | _titled_as(catalogue, custom["not_dinner"]) | sweet
    for_infants = _titled(catalogue, custom["infant_words"], end=False)
    savoury = (flesh | vegetable | protein) & ~no_dinner & ~for_infants
    soup = savoury & (category.any_of([custom["soup"]]) | _titled_as(catalogue, [custom["soup"]]))
    soup &= ~_titled(catalogue, custom["no_soups"])
    # Greens with a little ham remain a vegetable dish, if they are filed as one and the title is silent on the ham.
    garnished = category.any_of([custom["meatless"]]) & ~_any(foods.named(_is_flesh)) & vegetable
    meat = savoury & ~soup & flesh & ~garnished
    side = savoury & ~soup & ~meat
    return {
        Course.MEAT: meat,
        Course.MAIN: meat | (flesh & _titled(catalogue, custom["bowls"]) & ~for_infants),
        Course.VEGETABLE: side & vegetable,
        Course.PROTEIN: side & protein,
        Course.SIDE: side,
        Course.SOUP: soup,
    }


def _holding(catalogue: Catalogue, keys: list[str]) -> np.ndarray:
    foods = catalogue.lexicon.foods
    masks = [catalogue.with_food(foods[key].name) for key in keys if key in foods]
    return np.any([np.zeros(catalogue.size, bool), *masks], axis=0)


def _titled_as(catalogue: Catalogue, categories: list[str]) -> np.ndarray:
    cues = (cue for cue in catalogue.lexicon.cues if cue.place == "title" and cue.value in categories)
    return _titled(catalogue, (cue.word.removesuffix("$") for cue in cues if cue.weight >= customs()["telling_cue"]))


def _titled(catalogue: Catalogue, words: Iterable[str], *, end: bool = True) -> np.ndarray:
    mask = np.zeros(catalogue.size, bool)
    for word in words:
        mask[catalogue.texts("title").rows(word, end=end)] = True
    return mask


@per_generation
def _rarity(catalogue: Catalogue) -> np.ndarray:
    """Return for each family how far it falls short of leading an everyday share of the recipes, as a logarithm."""
    families = _by_foods(catalogue)["leads"]
    counts = np.bincount(families.indices, minlength=families.shape[1])
    return np.log(np.maximum(EVERYDAY_SHARE * families.shape[0] / np.maximum(counts, 1), 1))


@per_segment
def _everyday(catalogue: Catalogue) -> np.ndarray:
    families, rarity = _by_foods(catalogue)["leads"], _rarity(catalogue)
    by_row = csr_array((rarity[families.indices], families.indices, families.indptr), families.shape)
    return -by_row.max(axis=1).toarray()


@per_segment
def _faults(catalogue: Catalogue) -> np.ndarray:
    titles = catalogue.texts("title").lengths
    signs = [
        (3, catalogue.step_counts == 0),
        (2, ~_holding(catalogue, customs()["salty"])),
        (2, _holding(catalogue, customs()["delicacies"])),
        (1, catalogue.unrecognised_counts > 0),
        (1, catalogue.ingredient_counts < FEWEST_INGREDIENTS),
        (1, catalogue.terms("technique").sizes == 0),
        (1, catalogue.terms("category").sizes == 0),
        (1, titles > LONGEST_TITLE * median_title_length(catalogue)),
    ]
    return sum((weight * sign for weight, sign in signs), np.zeros(catalogue.size, np.float32))
