"""Read recipes into the rows of a segment. This uses no Django, so that several processes can share the work.

Terms: keys of the foods `listed` as ingredients, `mentioned` in the title, steps or a line's note, `named` in the
title, and `remarked` in the description, notes or tags; the `needs` of its ingredients; the `classes` contained or in
doubt; the names of `unrecognised` ingredients; each label; the `facts` that are stated or sure; the kept words of each
attribute, and the ending of the dish's name.
Texts: the `title`; its `dish`; the `whole` of title, ingredients, steps and remarks; the keys of the `lead` foods;
the `labels`, one a line; and the `heading`, as JSON. A label, time or difficulty that the author left out is inferred.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import chain
from typing import NamedTuple, Self

import numpy as np

from food.contents import Contents, read_contents
from food.dishes.facts import LABELS, SURE, Facts, RecipeText
from food.dishes.goals import goal_facts
from food.dishes.infer import infer_facts_of_each
from food.dishes.learning import LearnedCues
from food.dishes.main_foods import lead_foods
from food.dishes.nutrition import NUTRIENTS, Nutrition, estimate_nutrition
from food.dishes.published import read_published
from food.dishes.servings import estimate_servings
from food.lexicon import Lexicon
from food.lines.scaling import is_oversized
from food.lines.weights import read_ahead
from food.long_steps import are_too_long
from food.remarks import remarks_text
from food.segment import Segmenter
from food.text.normalise import normalise
from recommender.engine.content import Vectors
from recommender.engine.dishes import dish_name, dish_number, name_ending
from recommender.engine.inverted_index import Counts, InvertedIndex
from recommender.engine.signals import SOURCES, Features
from recommender.engine.texts import Texts
from recommender.engine.weighted_index import WeightedIndex
from recommender.index.segments import IndexSegment

# In characters. A vocabulary is as wide as its longest term.
LONGEST_WORD = 24
LONGEST_NAME = 40
LONGEST_NEED = LONGEST_LABEL = 100
MOST_MINUTES = np.iinfo(np.int32).max
BLOCK = 250  # This many recipes pass through each step of the reading together.

ESTIMATED_FIELDS = ("category", "technique", "flavour", "cuisine", "minutes", "difficulty", "servings")
WORDED_FIELDS = ("title", "ingredients", "steps", "description", "tags")

WordClasses = Mapping[str, tuple[str, ...]]

_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class RecipeFields(NamedTuple):
    """These are the fields of a stored recipe that the index reads."""

    id: int
    title: str
    ingredients: list[str]
    steps: list[str]
    description: str
    notes: str
    flavour: str
    technique: str
    cuisine: str
    category: str
    tags: list[str]
    photo: str
    minutes: int | None
    difficulty: int | None
    servings: int | None
    nutrition: str
    inferred: list[str]
    key: str = ""
    household_id: int | None = None

    def text(self, attribute: str) -> str:
        value = getattr(self, attribute)
        return value if isinstance(value, str) else "\n".join(filter(None, value))


class Heading(NamedTuple):
    """The index keeps these fields as they were stored, so that a list needs no query for its cards."""

    key: str
    title: str
    photo: str
    is_private: bool
    stated: list[str]  # The author gave these of the ESTIMATED_FIELDS.

    @classmethod
    def of(cls, recipe: RecipeFields) -> Self:
        stated = [name for name in ESTIMATED_FIELDS if getattr(recipe, name) and name not in recipe.inferred]
        return cls(recipe.key, recipe.title, recipe.photo, recipe.household_id is not None, stated)


@dataclass(frozen=True)
class ParsedRecipes:
    """These recipes have been read, by one reader or by both, but have no vectors yet."""

    columns: dict[str, np.ndarray]
    terms: dict[str, Counts]
    texts: dict[str, Texts]
    confidences: Counts = field(default_factory=lambda: Counts.of([]))  # Only the reader of facts gives these.

    @classmethod
    def stack(cls, batches: Sequence["ParsedRecipes"]) -> Self:
        """Join batches into one. They are emptied field by field, so that a large catalogue is never held twice."""
        first = batches[0]
        return cls(
            {name: np.concatenate([batch.columns.pop(name) for batch in batches]) for name in list(first.columns)},
            {name: Counts.stack([batch.terms.pop(name) for batch in batches]) for name in list(first.terms)},
            {name: Texts.stack([batch.texts.pop(name) for batch in batches]) for name in list(first.texts)},
            Counts.stack([batch.confidences for batch in batches]),
        )

    def with_words(self, words: "ParsedRecipes") -> Self:
        """Return these facts together with what the reader of words made of the same recipes."""
        columns, terms, texts = self.columns | words.columns, self.terms | words.terms, self.texts | words.texts
        return replace(self, columns=columns, terms=terms, texts=texts)

    @property
    def size(self) -> int:
        return len(self.columns["id"])

    def features(self, lexicon: Lexicon) -> Features:
        words = {name: self.terms[f"{name}-words"] for name in SOURCES if f"{name}-words" in self.terms}
        return Features(words, lexicon)

    def to_segment(self, vectors: Vectors) -> IndexSegment:
        terms = {name: InvertedIndex.of(counts) for name, counts in self.terms.items()}
        return IndexSegment(self.columns, terms, self.texts, WeightedIndex.of(self.confidences), vectors)


@lru_cache(maxsize=1)
def segmenter_of(lexicon: Lexicon) -> Segmenter:
    """Return the segmenter for a dictionary. A web worker loads one, of about 60 MB, when it first reads a recipe."""
    return Segmenter(lexicon)


class Reader:
    """A reader turns recipes into the rows of a segment, by one set of dictionaries.

    Its two halves do not wait for each other, so a rebuild runs them in different processes.
    """

    def __init__(self, lexicon: Lexicon, word_classes: WordClasses, learned: LearnedCues | None = None) -> None:
        self._words, self._facts = WordReader(lexicon, word_classes), FactReader(lexicon, learned)

    def read(self, recipes: Sequence[RecipeFields]) -> ParsedRecipes:
        return self._words.with_label_words(self._facts.read(recipes)).with_words(self._words.read(recipes))


class WordReader:
    """This reads what needs only a recipe's own text and the segmenter: its words, its dish and its heading."""

    def __init__(self, lexicon: Lexicon, word_classes: WordClasses) -> None:
        self._segmenter, self._word_classes = segmenter_of(lexicon), word_classes

    def read(self, recipes: Sequence[RecipeFields]) -> ParsedRecipes:
        texts = {name: [normalise(recipe.text(name)) for recipe in recipes] for name in WORDED_FIELDS}
        dishes = [dish_name(recipe.title, self._segmenter) for recipe in recipes]
        terms = {f"{name}-words": self._words(texts[name], name) for name in WORDED_FIELDS}
        terms["ending-words"] = Counts.of(map(name_ending, dishes))
        terms["tags"] = Counts.of(_label_terms(recipe.tags) for recipe in recipes)
        wholes = list(map(_whole_text, recipes, texts["title"], texts["ingredients"], texts["steps"]))
        headings = [_to_json(Heading.of(recipe)) for recipe in recipes]
        kept = {"title": texts["title"], "dish": dishes, "whole": wholes, "heading": headings}
        columns = {"dish": np.array(list(map(dish_number, dishes)), np.int64)}
        return ParsedRecipes(columns, terms, {name: Texts.of(values) for name, values in kept.items()})

    def with_label_words(self, facts: ParsedRecipes) -> ParsedRecipes:
        """Return facts with the words of their labels added. All recipes share a few values, so each is cut once."""
        terms = dict(facts.terms)
        for label in LABELS:
            words = self._words(map(normalise, terms[label].vocabulary.tolist()), label)
            terms[f"{label}-words"] = Counts(words.vocabulary, (terms[label].matrix @ words.matrix).sorted_indices())
        return replace(facts, terms=terms)

    def _words(self, texts: Iterable[str], attribute: str) -> Counts:
        """Return the counts of the words that an attribute keeps in each normalised text."""
        segment, classes = self._segmenter.words_normalised, self._word_classes[attribute]
        return Counts.of((segment(text, classes) if text else () for text in texts), longest=LONGEST_WORD)


@dataclass(frozen=True)
class FactReader:
    """This reads a recipe's foods, and all that follows from them: its labels, facts, times and nutrition."""

    lexicon: Lexicon
    learned: LearnedCues | None = None

    def read(self, recipes: Sequence[RecipeFields]) -> ParsedRecipes:
        blocks = [self._read_block(recipes[start : start + BLOCK]) for start in range(0, len(recipes) or 1, BLOCK)]
        return blocks[0] if len(blocks) == 1 else ParsedRecipes.stack(blocks)

    def _read_block(self, recipes: Sequence[RecipeFields]) -> ParsedRecipes:
        """Read recipes by taking each step for all of them before the next.

        A step's code and tables then stay in the processor's cache, which saves a third of the time.
        """
        lists = (recipe.ingredients for recipe in recipes if not is_oversized(recipe.ingredients))
        read_ahead(chain.from_iterable(lists), self.lexicon)
        contents = list(map(self._contents, recipes))
        facts = infer_facts_of_each(list(map(RecipeText.of, recipes)), self.lexicon, contents, self.learned)
        servings = list(map(self._servings, recipes, facts))
        nutrition = list(map(self._nutrition, recipes, servings))
        confidences = list(map(self._confidences, facts, nutrition))
        columns = {
            "id": np.array([recipe.id for recipe in recipes], np.int64),
            "has_photo": np.array([bool(recipe.photo) for recipe in recipes], np.bool_),
            "steps": np.array([len(recipe.steps) for recipe in recipes], np.int32),
            "too_long": np.array([are_too_long(recipe.steps) for recipe in recipes], np.bool_),
            "servings": np.array(servings, np.int32),
            "ingredients": np.array([len(each.listed) + len(each.unrecognised) for each in contents], np.int32),
            "unrecognised": np.array([len(each.unrecognised) for each in contents], np.int32),
            **_fact_columns(facts),
            **_nutrient_columns(nutrition),
        }
        terms = {
            **_food_terms(contents),
            "facts": [[fact for fact, confidence in each.items() if confidence >= SURE] for each in confidences],
            **{label: [_label_terms([each.labels[label]]) for each in facts] for label in LABELS},
        }
        texts = {
            "lead": ["\n".join([food.key for food in lead_foods(each)]) for each in contents],
            "labels": ["\n".join([label.replace("\n", " ") for label in each.labels.values()]) for each in facts],
        }
        return ParsedRecipes(
            columns,
            {name: Counts.of(rows) for name, rows in terms.items()},
            {name: Texts.of(rows) for name, rows in texts.items()},
            Counts.of_weights(confidences),
        )

    def _contents(self, recipe: RecipeFields) -> Contents:
        return read_contents(recipe.title, recipe.ingredients, recipe.steps, self.lexicon, remarks_text(recipe))

    def _servings(self, recipe: RecipeFields, facts: Facts) -> int:
        return recipe.servings or estimate_servings(recipe.ingredients, facts.labels["category"], self.lexicon)

    def _nutrition(self, recipe: RecipeFields, servings: int) -> Nutrition:
        published = read_published(recipe.nutrition)
        return estimate_nutrition(recipe.title, recipe.ingredients, recipe.steps, servings, self.lexicon, published)

    def _confidences(self, facts: Facts, nutrition: Nutrition) -> dict[str, float]:
        return facts.confidence | goal_facts(nutrition, self.lexicon, facts.sure)


def _fact_columns(facts: Sequence[Facts]) -> dict[str, np.ndarray]:
    numbers = {
        "minutes": [each.minutes if each.minutes_confidence >= SURE else 0 for each in facts],
        "likely_minutes": [each.likely_minutes for each in facts],
        "ample_minutes": [each.ample_minutes for each in facts],
        "hands_on_minutes": [each.hands_on_minutes for each in facts],
        "difficulty": [each.difficulty for each in facts],
    }
    return {
        **{
            name: np.minimum(np.array(values, float), MOST_MINUTES).astype(np.int32) for name, values in numbers.items()
        },
        "heat": np.array([each.heat for each in facts], np.int8),
        "fame": np.array([each.fame for each in facts], np.int8),
        "infant_months": np.array([each.infant_months for each in facts], np.int8),
    }


def _nutrient_columns(nutrition: Sequence[Nutrition]) -> dict[str, np.ndarray]:
    """Return a column for each nutrient, with NaN where no figure is shown."""
    shown = [each.shown or {} for each in nutrition]
    return {name: np.array([figures.get(name) for figures in shown], np.float32) for name in NUTRIENTS}


def _food_terms(contents: Sequence[Contents]) -> dict[str, list[list[str]]]:
    return {
        "listed": [[food.key for food in each.listed] for each in contents],
        "mentioned": [[food.key for food in each.mentioned] for each in contents],
        "named": [[food.key for food in each.named] for each in contents],
        "remarked": [list(each.remarks.foods) for each in contents],
        "needs": [[need[:LONGEST_NEED] for item in each.ingredients if (need := item.need)] for each in contents],
        "classes": [[*each.contains, *each.may_contain] for each in contents],
        "unrecognised": [[name[:LONGEST_NAME] for name in each.unrecognised] for each in contents],
    }


def _label_terms(values: Iterable[str]) -> list[str]:
    return [value[:LONGEST_LABEL] for value in values if value]


def _whole_text(recipe: RecipeFields, title: str, ingredients: str, steps: str) -> str:
    lists = [text for text, lines in ((ingredients, recipe.ingredients), (steps, recipe.steps)) if lines]
    return "\n".join([title, *lists, normalise(remarks_text(recipe))])
