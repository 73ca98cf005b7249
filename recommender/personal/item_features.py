"""Describe each recipe by one sparse TF-IDF vector of its foods, words and labels. Models learn taste from it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array, hstack

from food.lexicon import Lexicon
from recipes.formats.record import Record
from recommender.engine.inverted_index import Counts
from recommender.engine.row_blocks import RowBlocks
from recommender.engine.signals import lineage, spread_all
from recommender.engine.tfidf import document_frequencies, idf, unit_rows, weigh
from recommender.index.catalogue import Catalogue
from recommender.index.derived import per_catalogue, per_generation
from recommender.index.reading import Reader, RecipeFields
from recommender.models.attributes import DEFAULTS

# Each field's part of the vector is scaled to the Euclidean norm given here. "listed" holds the foods of the ingredient
# lines, and "named" those of the title. The norms of flavour, cuisine and technique were chosen by reading suggestions,
# and the others on the training split of the allrecipes data set.
FOOD_FIELDS = {"listed": 0.7, "named": 0.4}
WORD_FIELDS = {"title-words": 0.7, "ingredients-words": 0.7, "flavour": 0.25, "cuisine": 0.25, "technique": 0.2}
STEPS_NORM = 0.7  # This is the norm of the separate vector of a recipe's steps.

FieldCounts = dict[str, Counts]


@dataclass(frozen=True)
class ItemVectoriser:
    """This holds the vocabulary of each field and the inverse document frequency of each of its terms."""

    vocabularies: dict[str, np.ndarray]
    weights: dict[str, np.ndarray]

    @classmethod
    def fit(cls, fields: FieldCounts) -> Self:
        vocabularies = {name: counts.vocabulary for name, counts in fields.items()}
        return cls(vocabularies, {name: _idf(counts.matrix) for name, counts in fields.items()})

    def transform(self, fields: FieldCounts) -> csr_array:
        """Return a unit vector for each recipe. Terms that were not seen in fitting are left out."""
        blocks = [
            norm * weigh(fields[name].within(self.vocabularies[name]), self.weights[name])
            for name, norm in (FOOD_FIELDS | WORD_FIELDS).items()
        ]
        return unit_rows(hstack(blocks, format="csr"))


@per_catalogue
def item_vectors(catalogue: Catalogue) -> RowBlocks:
    """Return the vector of each row. The vocabulary is that of the last full build of the index."""
    return RowBlocks([segment_vectors(part) for part in catalogue.parts])


@per_catalogue
def segment_vectors(part: Catalogue) -> csr_array:
    """Return the vector of each row of `part`, which is a catalogue of a single segment."""
    return _vectoriser(part).transform(_catalogue_fields(part))


def step_vectors(catalogue: Catalogue) -> csr_array:
    """Return a vector of the words in each row's steps. Only training uses these, so they are not cached."""
    return _step_vectors(catalogue.terms("steps-words").counts())


def features_of_records(records: Sequence[Record], lexicon: Lexicon) -> tuple[csr_array, csr_array]:
    """Return the item vectors and the step vectors of recipes that are in no catalogue."""
    word_classes = {name: tuple(default.word_classes.split()) for name, default in DEFAULTS.items()}
    names = [name for name in RecipeFields._fields[1:] if name not in RecipeFields._field_defaults]
    recipes = [RecipeFields(0, *(getattr(record, name) for name in names)) for record in records]
    terms = Reader(lexicon, word_classes).read(recipes).terms
    fields = _fields(terms.__getitem__, lexicon)
    return ItemVectoriser.fit(fields).transform(fields), _step_vectors(terms["steps-words"])


@per_generation
def _vectoriser(catalogue: Catalogue) -> ItemVectoriser:
    return ItemVectoriser.fit(_catalogue_fields(catalogue))


def _catalogue_fields(part: Catalogue) -> FieldCounts:
    return _fields(lambda name: part.terms(name).counts(), part.lexicon)


def _fields(counts_of: Callable[[str], Counts], lexicon: Lexicon) -> FieldCounts:
    foods = {name: _with_ancestors(counts_of(name), lexicon) for name in FOOD_FIELDS}
    return foods | {name: counts_of(name) for name in WORD_FIELDS}


def _with_ancestors(foods: Counts, lexicon: Lexicon) -> Counts:
    """Return the foods of each row together with the broader foods that they are kinds of, as 猪肉 is for 五花肉."""
    names = [food.name if (food := lexicon.foods.get(key)) else "" for key in foods.vocabulary.tolist()]
    spread = spread_all(names, lineage, lexicon)
    return Counts(spread.vocabulary, foods.matrix.sign() @ spread.matrix)


def _step_vectors(words: Counts) -> csr_array:
    return STEPS_NORM * weigh(words.matrix.sign(), _idf(words.matrix))


def _idf(counts: csr_array) -> np.ndarray:
    return idf(document_frequencies(counts), counts.shape[0])
