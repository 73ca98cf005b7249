"""Tell for all rows at once which foods they are mainly made of."""

from array import array
from collections.abc import Iterable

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
    leads = catalogue.derive(_lead_weights)

    def spread(weight: float) -> csr_array:
        chosen = csr_array((leads.data == weight, leads.indices, leads.indptr), shape=leads.shape)
        return np.float32(weight) * (chosen @ _lineages(catalogue))

    return spread(NAMED).maximum(spread(FIRST)).maximum(spread(SUPPORTING))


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
    part, within = catalogue.locate(row)
    leads, foods = part.derive(_lead_weights), numbered_foods(catalogue)
    span = slice(leads.indptr[within], leads.indptr[within + 1])
    return [foods[number] for number in leads.indices[span][leads.data[span] >= FIRST].tolist()]


def _lead_weights(part: Catalogue) -> csr_array:
    """Return a matrix of a segment's rows by `numbered_foods`, with the weights of the lead foods in their order."""
    numbers, titles, keys = _food_numbers(part), part.terms("named").counts(), part.texts("lead")
    leads = _numbered((keys[row].split("\n") for row in range(part.size)), numbers)
    named = titles.matrix.astype(bool) @ _numbered(([key] for key in titles.vocabulary.tolist()), numbers)
    rows, foods = np.arange(part.size).repeat(np.diff(leads.indptr)), leads.indices
    is_named = named[rows].multiply(_relatives(part)[foods]).sum(axis=1) > 0
    is_first = (np.diff(rows, prepend=-1) > 0) & (np.bincount(rows, is_named, part.size)[rows] == 0)
    weights = np.select([is_named, is_first], [NAMED, FIRST], SUPPORTING).astype(np.float32)
    return csr_array((weights, foods, leads.indptr), shape=leads.shape)


@per_generation
def _lineages(catalogue: Catalogue) -> csr_array:
    """Return a matrix of foods by foods, which marks each food itself and all foods above it."""
    numbers = _food_numbers(catalogue)
    return _numbered(((key, *catalogue.lexicon.ancestors(key)) for key in numbers), numbers)


@per_generation
def _relatives(catalogue: Catalogue) -> csr_array:
    """Return a matrix of foods by foods, which marks each food itself and all foods above or below it."""
    return csr_array(_lineages(catalogue) + _lineages(catalogue).T)


def _numbered(rows: Iterable[Iterable[str]], numbers: dict[str, int]) -> csr_array:
    """Return a matrix that marks the keys of each row, in their order. Keys without a number are left out."""
    columns, starts = array("i"), array("i", [0])
    for keys in rows:
        columns.extend([numbers[key] for key in keys if key in numbers])
        starts.append(len(columns))
    entries = np.ones(len(columns), bool), np.array(columns), np.array(starts)
    return csr_array(entries, shape=(len(starts) - 1, len(numbers)))


@per_generation
def _food_numbers(catalogue: Catalogue) -> dict[str, int]:
    return {food.key: number for number, food in enumerate(numbered_foods(catalogue))}
