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
from typing import NamedTuple, Self

import numpy as np

from food.contents import Contents, read_contents
from food.dishes.facts import LABELS, SURE, Facts, RecipeText
from food.dishes.goals import goal_facts
from food.dishes.infer import infer_facts
from food.dishes.learning import LearnedCues
from food.dishes.main_foods import lead_foods
from food.dishes.nutrition import NUTRIENTS, Nutrition, estimate_nutrition
from food.dishes.published import read_published
from food.dishes.servings import estimate_servings
from food.lexicon import Lexicon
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

FACT_COLUMNS = {
    "id": np.int64,
    "has_photo": np.bool_,
    **dict.fromkeys(NUTRIENTS, np.float32),
    **dict.fromkeys(("heat", "fame", "infant_months"), np.int8),
    **dict.fromkeys(("likely_minutes", "ample_minutes", "hands_on_minutes"), np.int32),
    **dict.fromkeys(("minutes", "difficulty", "servings", "ingredients", "unrecognised", "steps"), np.int32),
}
FOOD_TERMS = ("listed", "mentioned", "named", "remarked", "needs", "classes", "unrecognised")
FACT_TERMS = (*FOOD_TERMS, "facts", *LABELS)
FACT_TEXTS = ("lead", "labels")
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
        terms["tags"] = Counts.of([tag[:LONGEST_LABEL] for tag in recipe.tags if tag] for recipe in recipes)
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
        rows = [row for start in range(0, len(recipes), BLOCK) for row in self._rows(recipes[start : start + BLOCK])]
        return ParsedRecipes(
            {name: np.array([row.columns[name] for row in rows], kind) for name, kind in FACT_COLUMNS.items()},
            {name: Counts.of([row.terms[name] for row in rows]) for name in FACT_TERMS},
            {name: Texts.of([row.texts[name] for row in rows]) for name in FACT_TEXTS},
            Counts.of_weights([row.confidences for row in rows]),
        )

    def _rows(self, recipes: Sequence[RecipeFields]) -> list["_Row"]:
        """Return the recipes' rows, taking each step for all of them before the next.

        A step's tables then stay in the processor's cache, which saves a third of the time.
        """
        contents = list(map(self._contents, recipes))
        facts = list(map(self._facts, recipes, contents))
        servings = list(map(self._servings, recipes, facts))
        nutrition = list(map(self._nutrition, recipes, servings))
        return list(map(self._row, recipes, contents, facts, servings, nutrition))

    def _contents(self, recipe: RecipeFields) -> Contents:
        return read_contents(recipe.title, recipe.ingredients, recipe.steps, self.lexicon, remarks_text(recipe))

    def _facts(self, recipe: RecipeFields, contents: Contents) -> Facts:
        return infer_facts(RecipeText.of(recipe), self.lexicon, contents, self.learned)

    def _servings(self, recipe: RecipeFields, facts: Facts) -> int:
        return recipe.servings or estimate_servings(recipe.ingredients, facts.labels["category"], self.lexicon)

    def _nutrition(self, recipe: RecipeFields, servings: int) -> Nutrition:
        published = read_published(recipe.nutrition)
        return estimate_nutrition(recipe.title, recipe.ingredients, recipe.steps, servings, self.lexicon, published)

    def _row(
        self, recipe: RecipeFields, contents: Contents, facts: Facts, servings: int, nutrition: Nutrition
    ) -> "_Row":
        minutes, sure = min(facts.minutes, MOST_MINUTES), facts.sure
        figures, goals = nutrition.shown or {}, goal_facts(nutrition, self.lexicon, sure)
        columns = {
            "id": recipe.id,
            "has_photo": bool(recipe.photo),
            "minutes": minutes if facts.minutes_confidence >= SURE else 0,
            "likely_minutes": min(facts.likely_minutes, MOST_MINUTES),
            "ample_minutes": min(facts.ample_minutes, MOST_MINUTES),
            "hands_on_minutes": min(facts.hands_on_minutes, minutes),
            "heat": facts.heat,
            "fame": facts.fame,
            "infant_months": facts.infant_months,
            "difficulty": facts.difficulty,
            "servings": servings,
            **{name: np.nan if (figure := figures.get(name)) is None else figure for name in NUTRIENTS},
            "ingredients": len(contents.listed) + len(contents.unrecognised),
            "unrecognised": len(contents.unrecognised),
            "steps": len(recipe.steps),
        }
        terms = {
            "listed": [food.key for food in contents.listed],
            "mentioned": [food.key for food in contents.mentioned],
            "named": [food.key for food in contents.named],
            "remarked": list(contents.remarks.foods),
            "needs": [need[:LONGEST_NEED] for item in contents.ingredients if (need := item.need)],
            "classes": [*contents.contains, *contents.may_contain],
            "unrecognised": [name[:LONGEST_NAME] for name in contents.unrecognised],
            "facts": [*sure, *(goal for goal, confidence in goals.items() if confidence >= SURE)],
            **{label: [value[:LONGEST_LABEL]] if value else [] for label, value in facts.labels.items()},
        }
        texts = {
            "lead": "\n".join(food.key for food in lead_foods(contents)),
            "labels": "\n".join(label.replace("\n", " ") for label in facts.labels.values()),
        }
        return _Row(columns, terms, texts, facts.confidence | goals)


def _whole_text(recipe: RecipeFields, title: str, ingredients: str, steps: str) -> str:
    lists = [text for text, lines in ((ingredients, recipe.ingredients), (steps, recipe.steps)) if lines]
    return "\n".join([title, *lists, normalise(remarks_text(recipe))])


class _Row(NamedTuple):
    columns: dict[str, float]
    terms: dict[str, list[str]]
    texts: dict[str, str]
    confidences: dict[str, float]
