"""Tell for all rows at once which foods they are mainly made of."""

from array import array

import numpy as np
from scipy.sparse import csr_array

from food.lexicon import Food
from recommender.engine.history import Mask
from recommender.index.catalogue import Catalogue
from recommender.index.derived import per_generation, per_segment
from recommender.index.groups import families, numbered_foods

# These are the weights of a dish's lead foods. It features those of the first two kinds.
NAMED = 1.0  # The title names the food, or one above or below it: 蛋 for 鸡蛋, 扣肉 for 五花肉.
FIRST = 0.875  # The title names no lead food, and this one comes first.
SUPPORTING = 0.5


@per_segment
def main_foods(catalogue: Catalogue) -> csr_array:
    """Return a matrix of rows by `numbered_foods`, with the weights of the lead foods and of all foods above them."""
    numbers, weights, columns, starts = _food_numbers(catalogue), array("f"), array("i"), array("i", [0])
    for row in range(catalogue.size):
        by_key = _weights(catalogue, row)
        weights.extend(by_key.values())
        columns.extend(numbers[key] for key in by_key)
        starts.append(len(columns))
    return csr_array((np.array(weights), np.array(columns), np.array(starts)), shape=(catalogue.size, len(numbers)))


@per_segment
def featuring(catalogue: Catalogue, key: str) -> Mask:
    """Return a mask of the rows that feature a food, or a kind of it."""
    wanted = np.zeros(len(numbers := _food_numbers(catalogue)), np.float32)
    wanted[numbers[key]] = 1
    return main_foods(catalogue) @ wanted >= FIRST


@per_segment
def named_for_family(catalogue: Catalogue) -> Mask:
    """Return a mask of the rows whose title names a food of their family."""
    entries, named = main_foods(catalogue).tocoo(), np.zeros(catalogue.size, bool)
    named[entries.row[(entries.data == NAMED) & (entries.col == families(catalogue)[entries.row])]] = True
    return named


def featured_foods(catalogue: Catalogue, row: int) -> list[Food]:
    """Return the lead foods that a dish's title names, or else its first."""
    return [food for food, weight in _lead_weights(catalogue, row).items() if weight >= FIRST]


def _lead_weights(catalogue: Catalogue, row: int) -> dict[Food, float]:
    lexicon, named = catalogue.lexicon, set(catalogue.terms("named").of(row))
    above_named = {above for key in named for above in lexicon.ancestors(key)}
    weights = {
        food: NAMED if food.key in above_named or named & {food.key, *lexicon.ancestors(food.key)} else SUPPORTING
        for food in catalogue.lead_foods(row)
    }
    return weights if NAMED in weights.values() else weights | dict.fromkeys(list(weights)[:1], FIRST)


def _weights(catalogue: Catalogue, row: int) -> dict[str, float]:
    foods = _lead_weights(catalogue, row)
    heaviest_last = sorted(foods, key=foods.__getitem__)
    return {key: foods[food] for food in heaviest_last for key in (food.key, *catalogue.lexicon.ancestors(food.key))}


@per_generation
def _food_numbers(catalogue: Catalogue) -> dict[str, int]:
    return {food.key: number for number, food in enumerate(numbered_foods(catalogue))}
