"""What taste is about: each recipe's foods, title words and labels as one short vector, and how inviting it looks."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache

import numpy as np
from scipy.sparse import csr_array, hstack

from food.lexicon import Food, Lexicon
from food.text.normalise import normalise
from recipes.formats.record import Record
from recommender.engine.history import Floats, Mask, Rows
from recommender.engine.inverted_index import Counts
from recommender.engine.signals import lineage, spread_all
from recommender.engine.tfidf import document_frequencies, idf, unit_rows, weigh
from recommender.index.catalogue import Catalogue
from recommender.index.reading import Reader, RecipeFields
from recommender.models.attributes import DEFAULTS

# The length of each field in the vector. Chosen on allrecipes's training split, and the labels by reading suggestions.
FOOD_FIELDS = {"listed": 0.7, "named": 0.4}
WORD_FIELDS = {"title-words": 0.7, "ingredients-words": 0.7, "flavour": 0.25, "cuisine": 0.25, "technique": 0.2}
STEPS_LENGTH = 0.7

# In log-odds, as all parts of a taste score are. Chosen by reading suggestions.
PHOTO_APPEAL = 0.25
CLASSIC_APPEAL = 0.25  # for each e-fold in the number of versions that a dish has
WORDY_APPEAL = -0.2  # for a title twice as long as is usual
SHAPELESS_APPEAL = -0.4  # with no main food or staple
INCOMPLETE_APPEAL = -1.0  # without steps, and again without ingredients


class ItemFeatures:
    """What suggestions derive from one snapshot of the catalogue."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue

    @cached_property
    def vectors(self) -> csr_array:
        return _vectors(lambda name: self.catalogue.terms(name).counts(), self.catalogue.lexicon)

    def steps(self) -> csr_array:
        """The words of the steps, which only training reads."""
        return _steps(self.catalogue.terms("steps-words").counts())

    @cached_property
    def appeal(self) -> Floats:
        """How inviting each recipe is to someone of whom nothing is known."""
        catalogue, lengths = self.catalogue, self.catalogue.texts("title").lengths
        wordiness = (lengths / max(np.median(lengths) if len(lengths) else 1, 1) - 1).clip(0, 2)
        parts = (
            PHOTO_APPEAL * catalogue.has_photo,
            CLASSIC_APPEAL * np.log(self.version_counts),
            WORDY_APPEAL * wordiness,
            SHAPELESS_APPEAL * (self.families < 0),
            INCOMPLETE_APPEAL * (catalogue.step_counts == 0),
            INCOMPLETE_APPEAL * (catalogue.ingredient_counts == 0),
        )
        return np.sum(parts, axis=0, dtype=np.float32)

    @cached_property
    def version_counts(self) -> Rows:
        """For each row, how many recipes its dish has."""
        return np.bincount(self.dishes, self.catalogue.live).astype(int).clip(min=1)[self.dishes]

    @cached_property
    def foods(self) -> list[Food]:
        """The foods that `families` numbers."""
        return list(self.catalogue.lexicon.foods.values())

    @cached_property
    def families(self) -> Rows:
        """For each row, what its first main food is a kind of (猪肉 for 五花肉), or -1."""
        leads = self.catalogue.texts("lead")
        firsts = (leads[row].partition("\n")[0] for row in range(self.catalogue.size))
        return np.array([self._family_of.get(key, -1) for key in firsts], np.int32)

    def unmet(self, rows: Rows) -> Mask:
        """The rows whose main food is of a family that these rows neither list nor mention."""
        met = self._vague_families.copy()
        for name in ("listed", "mentioned"):
            terms = self.catalogue.terms(name)
            keys = terms.vocabulary[np.unique(terms.matrix[rows].indices)].tolist()
            met[[self._family_of[key] for key in keys if key in self._family_of]] = True
        return ~met.take(self.families)

    @cached_property
    def _vague_families(self) -> Mask:
        """Those that nobody would call a new food: a staple, 肉 as such and, last, family -1."""
        lexicon = self.catalogue.lexicon
        vague = [food.role != "main" or bool(not food.parent and lexicon.descendants(food.key)) for food in self.foods]
        return np.array([*vague, True])

    @cached_property
    def labels(self) -> dict[str, Rows]:
        """What a varied list should not repeat: for each row a number, or -1 where it has none."""
        matrices = {label: self.catalogue.terms(label).matrix for label in ("category", "flavour", "cuisine")}
        return {"family": self.families} | {
            label: np.where(np.diff(matrix.indptr), np.append(matrix.indices, -1)[matrix.indptr[:-1]], -1)
            for label, matrix in matrices.items()
        }

    @cached_property
    def dishes(self) -> Rows:
        """The catalogue's dishes, numbered from 0."""
        return np.unique(self.catalogue.dishes, return_inverse=True)[1]

    def versions_of(self, rows: Rows) -> Mask:
        """The rows that are the same dish as any of these."""
        found = np.zeros(self.catalogue.size, bool)
        found[self.dishes[rows]] = True
        return found.take(self.dishes)

    @cached_property
    def _family_of(self) -> dict[str, int]:
        """The top of a line is too wide to tell dishes apart (肉, 蔬菜), so a family is the food just below it."""
        numbers = {food.key: number for number, food in enumerate(self.foods)}
        return {key: numbers[(key, *self.catalogue.lexicon.ancestors(key))[-2:][0]] for key in numbers}

    def with_food(self, name: str, field: str) -> Mask:
        """The rows with a food, or a kind of it, "listed" or "named". An unknown name is looked for as text."""
        return self.catalogue.remember(("loved", name, field), lambda: self._with_food(name, field))

    def _with_food(self, name: str, field: str) -> Mask:
        lexicon = self.catalogue.lexicon
        if not (food := lexicon.food(name)) or not food.edible:
            return self.catalogue.texts("title" if field == "named" else "whole").holding(normalise(name).strip())
        return self.catalogue.terms(field).any_of((food.key, *lexicon.descendants(food.key)))

    def labelled(self, label: str, value: str) -> Mask:
        """Also under a longer name (麻辣味), or as a tag."""
        terms = self.catalogue.terms(label)
        spellings = [term for term in terms.frequencies if value in term]
        return terms.any_of(spellings) | self.catalogue.terms("tags").any_of([value])

    def in_categories(self, categories: Iterable[str]) -> Mask:
        return self.catalogue.terms("category").any_of(categories)


item_features_of = lru_cache(maxsize=1)(ItemFeatures)


def features_of_records(records: Sequence[Record], lexicon: Lexicon) -> tuple[csr_array, csr_array]:
    """The `vectors` and `steps` of recipes that are in no catalogue."""
    word_classes = {name: tuple(default.word_classes.split()) for name, default in DEFAULTS.items()}
    sources = [RecipeFields(0, *(getattr(record, name) for name in RecipeFields._fields[1:])) for record in records]
    terms = Reader(lexicon, word_classes).read(sources).terms
    return _vectors(terms.__getitem__, lexicon), _steps(terms["steps-words"])


def _steps(words: Counts) -> csr_array:
    return STEPS_LENGTH * _tfidf(words.matrix.sign())


def _vectors(counts_of: Callable[[str], Counts], lexicon: Lexicon) -> csr_array:
    foods = [length * _tfidf(_with_kin(counts_of(name), lexicon)) for name, length in FOOD_FIELDS.items()]
    words = [length * _tfidf(counts_of(name).matrix) for name, length in WORD_FIELDS.items()]
    return unit_rows(hstack(foods + words, format="csr"))


def _with_kin(foods: Counts, lexicon: Lexicon) -> csr_array:
    names = [food.name if (food := lexicon.foods.get(key)) else "" for key in foods.vocabulary.tolist()]
    return foods.matrix.sign() @ spread_all(names, lineage, lexicon).matrix


def _tfidf(counts: csr_array) -> csr_array:
    return weigh(counts, idf(document_frequencies(counts), counts.shape[0]))
