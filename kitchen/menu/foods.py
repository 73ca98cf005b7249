"""Read which foods each recipe lists and is built on, as matrices of rows by the dictionary's foods."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from common.fixtures import read_toml
from food.lexicon import Food
from recommender.index.catalogue import Catalogue
from recommender.index.derived import per_segment


def conventions() -> Mapping[str, Any]:
    """Return the tables of fixtures/menu.toml."""
    return read_toml("menu.toml")


def is_flesh(food: Food) -> bool:
    """Return whether a food is meat or seafood that a dish can be built on, which dried shrimp is not."""
    return food.role == "main" and food.aisle in conventions()["aisles"]["flesh"] and food.perishable


class FoodMatrices:
    """This class holds which foods each row lists and which its title names."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.lexicon = catalogue.lexicon
        self.foods = list(self.lexicon.foods.values())
        self._columns = {food.key: number for number, food in enumerate(self.foods)}
        self.listed, self.named = (
            field.counts().matrix @ self.onto(field.vocabulary.tolist())
            for field in map(catalogue.terms, ("listed", "named"))
        )

    @cached_property
    def leads(self) -> csr_array:
        """Return the foods that each dish is built on. A title may name none (地三鲜), or omit its meat (回锅肉)."""
        mains, named = (self.only(matrix, lambda food: food.role == "main") for matrix in (self.listed, self.named))
        unnamed = np.diff(named.indptr) == 0
        return csr_array(named + self.only(self.listed, is_flesh) + mains.multiply(unnamed[:, None]))

    def only(self, matrix: csr_array, test: Callable[[Food], bool]) -> csr_array:
        """Return the matrix with just the foods that pass the test."""
        return matrix @ self.onto([food.key if test(food) else "" for food in self.foods])

    def has(self, matrix: csr_array, test: Callable[[Food], bool]) -> np.ndarray:
        """Return a mask of the rows that have a food which passes the test."""
        return matrix @ np.array([test(food) for food in self.foods], np.float32) > 0

    def kind_of(self, keys: Iterable[str]) -> Callable[[Food], bool]:
        """Return a test for being one of these foods, or a kind of one."""
        kinds = {kind for key in keys if key in self._columns for kind in (key, *self.lexicon.descendants(key))}
        return lambda food: food.key in kinds

    def onto(self, keys: list[str]) -> csr_array:
        """Return a matrix that maps each position to the column of its key, and drops the keys of no food."""
        pairs = [(place, self._columns[key]) for place, key in enumerate(keys) if key in self._columns]
        places, columns = np.array(pairs, np.int32).reshape(-1, 2).T
        return csr_array((np.ones(len(pairs), np.float32), (places, columns)), shape=(len(keys), len(self.foods)))


def food_matrices(catalogue: Catalogue) -> FoodMatrices:
    """Return the matrices of a catalogue, which are built once for it."""
    return catalogue.derive(FoodMatrices)


@per_segment
def led_by(catalogue: Catalogue, *keys: str) -> np.ndarray:
    """Return a mask of the rows that are built on one of these foods, or on a kind of one."""
    foods = food_matrices(catalogue)
    return foods.has(foods.leads, foods.kind_of(keys))


def holding(catalogue: Catalogue, group: str) -> np.ndarray:
    """Return a mask of the rows that list or mention a food of a group in fixtures/menu.toml."""
    return holding_any(catalogue, conventions()["foods"][group])


def holding_any(catalogue: Catalogue, keys: Iterable[str]) -> np.ndarray:
    """Return a mask of the rows that list or mention one of these foods, or a kind of one."""
    foods = catalogue.lexicon.foods
    masks = [catalogue.with_food(foods[key].name) for key in keys if key in foods]
    return np.any([np.zeros(catalogue.size, bool), *masks], axis=0)


@per_segment
def described_as(catalogue: Catalogue, table: str) -> np.ndarray:
    """Return a mask of the rows that a table of fixtures/menu.toml describes, such as `starchy`."""
    return is_of(catalogue, conventions()[table])


def is_of(catalogue: Catalogue, description: Mapping[str, Any]) -> np.ndarray:
    """Return a mask of the rows that have any of a description's foods, facts, words or excesses of a nutrient."""
    mask = catalogue.facts.sure(*description.get("facts", ())).copy()
    if foods := description.get("foods"):
        mask |= led_by(catalogue, *foods)
    for word in description.get("words", ()):
        mask[catalogue.texts("title").rows(word)] = True
    for nutrient, most in description.get("over", {}).items():
        mask |= catalogue.facts.nutrient(nutrient) > most
    return mask


def title_ends(catalogue: Catalogue, endings: Iterable[str]) -> np.ndarray:
    """Return a mask of the rows whose title has one of these endings."""
    mask = np.zeros(catalogue.size, bool)
    for ending in endings:
        mask[catalogue.texts("title").rows(ending, end=True)] = True
    return mask
