"""Read recipes into the rows of a segment. This uses no Django, so that several processes can share the work.

Terms: keys of the foods `listed` as ingredients, `mentioned` in the title, steps or a line's note, `named` in the
title, and `remarked` in the description, notes or tags; the `needs` of its ingredients; the `classes` contained or in
doubt; the names of `unrecognised` ingredients; each label; the `facts` that are stated or sure; the kept words of each
attribute, and the ending of the dish's name.
Texts: the `title`; its `dish`; the `whole` of title, ingredients, steps and remarks; the keys of the `lead` foods;
the `labels`, one a line; and the `heading`, as JSON. A label, time or difficulty that the author left out is inferred.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np

from food.contents import Contents, read_contents
from food.dishes.facts import SURE, Facts, RecipeText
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
from recommender.engine.signals import LABELS, SOURCES, Features
from recommender.engine.texts import Texts
from recommender.engine.weighted_index import WeightedIndex
from recommender.index.segments import IndexSegment

# In characters. A vocabulary is as wide as its longest term.
LONGEST_WORD = 24
LONGEST_NAME = 40
LONGEST_NEED = LONGEST_LABEL = 100
MOST_MINUTES = np.iinfo(np.int32).max
BLOCK = 250  # This many recipes pass through each step of the reading together.

COLUMNS = {
    "id": np.int64,
    "dish": np.int64,
    "has_photo": np.bool_,
    **dict.fromkeys(NUTRIENTS, np.float32),
    **dict.fromkeys(("heat", "fame", "infant_months"), np.int8),
    **dict.fromkeys(("likely_minutes", "ample_minutes", "hands_on_minutes"), np.int32),
    **dict.fromkeys(("minutes", "difficulty", "servings", "ingredients", "unrecognised", "steps"), np.int32),
}
FOOD_TERMS = ("listed", "mentioned", "named", "remarked", "needs", "classes", "unrecognised")
TERMS = (*FOOD_TERMS, "facts", *LABELS, *(f"{source}-words" for source in SOURCES))
TEXTS = ("title", "dish", "whole", "lead", "labels", "heading")
ESTIMATED_FIELDS = ("category", "technique", "flavour", "cuisine", "minutes", "difficulty", "servings")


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
    """These recipes have been read, but have no vectors yet."""

    columns: dict[str, np.ndarray]
    terms: dict[str, Counts]
    texts: dict[str, Texts]
    confidences: Counts

    @classmethod
    def stack(cls, batches: Sequence["ParsedRecipes"]) -> Self:
        """Join batches into one. They are emptied field by field, so that a large catalogue is never held twice."""
        return cls(
            {name: np.concatenate([batch.columns.pop(name) for batch in batches]) for name in COLUMNS},
            {name: Counts.stack([batch.terms.pop(name) for batch in batches]) for name in TERMS},
            {name: Texts.stack([batch.texts.pop(name) for batch in batches]) for name in TEXTS},
            Counts.stack([batch.confidences for batch in batches]),
        )

    @property
    def size(self) -> int:
        return len(self.columns["id"])

    def features(self, lexicon: Lexicon) -> Features:
        return Features({name: self.terms[f"{name}-words"] for name in SOURCES}, lexicon)

    def to_segment(self, vectors: Vectors) -> IndexSegment:
        terms = {name: InvertedIndex.of(counts) for name, counts in self.terms.items()}
        return IndexSegment(self.columns, terms, self.texts, WeightedIndex.of(self.confidences), vectors)


@lru_cache(maxsize=1)
def segmenter_of(lexicon: Lexicon) -> Segmenter:
    """Return the segmenter for a dictionary. A web worker loads one, of about 60 MB, when it first reads a recipe."""
    return Segmenter(lexicon)


class Reader:
    """A reader turns recipes into the rows of a segment, by one set of dictionaries."""

    def __init__(
        self, lexicon: Lexicon, word_classes: Mapping[str, tuple[str, ...]], learned: LearnedCues | None = None
    ) -> None:
        self.lexicon, self.word_classes, self.learned = lexicon, word_classes, learned
        self.segmenter = segmenter_of(lexicon)
        self._segment_label = lru_cache(maxsize=1024)(self._segment)  # All recipes share a few values.

    def read(self, recipes: Sequence[RecipeFields]) -> ParsedRecipes:
        rows = [row for start in range(0, len(recipes), BLOCK) for row in self._rows(recipes[start : start + BLOCK])]
        return ParsedRecipes(
            {name: np.array([row.columns[name] for row in rows], kind) for name, kind in COLUMNS.items()},
            {name: Counts.of(row.terms[name] for row in rows) for name in TERMS},
            {name: Texts.of([row.texts[name] for row in rows]) for name in TEXTS},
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
        dishes = [dish_name(recipe.title, self.segmenter) for recipe in recipes]
        words = list(map(self._words, recipes, contents, facts))
        return list(map(self._row, recipes, contents, facts, servings, nutrition, dishes, words))

    def _contents(self, recipe: RecipeFields) -> Contents:
        return read_contents(recipe.title, recipe.ingredients, recipe.steps, self.lexicon, remarks_text(recipe))

    def _facts(self, recipe: RecipeFields, contents: Contents) -> Facts:
        return infer_facts(RecipeText.of(recipe), self.lexicon, contents, self.learned)

    def _servings(self, recipe: RecipeFields, facts: Facts) -> int:
        return recipe.servings or estimate_servings(recipe.ingredients, facts.labels["category"], self.lexicon)

    def _nutrition(self, recipe: RecipeFields, servings: int) -> Nutrition:
        published = read_published(recipe.nutrition)
        return estimate_nutrition(recipe.title, recipe.ingredients, recipe.steps, servings, self.lexicon, published)

    def _words(self, recipe: RecipeFields, contents: Contents, facts: Facts) -> dict[str, list[str]]:
        """Return the terms of each attribute: its kept words and, for a label, its whole values too."""
        texts = contents.normalised._asdict() | {"description": normalise(recipe.description)}
        terms = {f"{attribute}-words": self._segment(text, attribute) for attribute, text in texts.items()}
        for label in LABELS:
            values = recipe.tags if label == "tags" else [facts.labels[label]]
            terms[label] = [value[:LONGEST_LABEL] for value in values if value]
            terms[f"{label}-words"] = self._segment_label(normalise("\n".join(values)), label)
        return terms

    def _segment(self, text: str, attribute: str) -> list[str]:
        words = self.segmenter.words_normalised(text, self.word_classes[attribute]) if text else []
        return [word for word in words if len(word) <= LONGEST_WORD]

    def _row(
        self,
        recipe: RecipeFields,
        contents: Contents,
        facts: Facts,
        servings: int,
        nutrition: Nutrition,
        dish: str,
        words: dict[str, list[str]],
    ) -> "_Row":
        minutes, sure = min(facts.minutes, MOST_MINUTES), facts.sure
        figures, goals = nutrition.shown or {}, goal_facts(nutrition, self.lexicon, sure)
        columns = {
            "id": recipe.id,
            "dish": dish_number(dish),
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
            "ending-words": name_ending(dish),
            **words,
        }
        texts = {
            "title": contents.normalised.title,
            "dish": dish,
            "whole": _whole_text(recipe, contents),
            "lead": "\n".join(food.key for food in lead_foods(contents)),
            "labels": "\n".join(label.replace("\n", " ") for label in facts.labels.values()),
            "heading": json.dumps(Heading.of(recipe), ensure_ascii=False, separators=(",", ":")),
        }
        return _Row(columns, terms, texts, facts.confidence | goals)


def _whole_text(recipe: RecipeFields, contents: Contents) -> str:
    title, ingredients, steps = contents.normalised
    lists = [text for text, lines in ((ingredients, recipe.ingredients), (steps, recipe.steps)) if lines]
    return "\n".join([title, *lists, normalise(remarks_text(recipe))])


class _Row(NamedTuple):
    columns: dict[str, float]
    terms: dict[str, list[str]]
    texts: dict[str, str]
    confidences: dict[str, float]
