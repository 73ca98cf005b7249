"""Load the site's dictionaries as they now stand in the database."""

from functools import lru_cache
from typing import Any

from django.apps import apps

from food import lexicon
from recipes.dictionary.tables import TABLES, DictionaryTable
from recipes.models import Cue, CustomWord, Food, StopWord, SynonymGroup
from recipes.revisions import revisions


def current_lexicon() -> lexicon.Lexicon:
    """Return the site's lexicon. It is the same object until a dictionary changes, so it can key a cache."""
    now = revisions()
    return _lexicon_at(now.epoch, now.dictionary)


@lru_cache(maxsize=1)
def _lexicon_at(epoch: str, revision: int) -> lexicon.Lexicon:
    foods = [_plain(food) for food in Food.objects.order_by("pk")]
    return lexicon.Lexicon(
        foods=foods,
        words=dict(CustomWord.objects.order_by("pk").values_list("word", "tag")),
        stop_words=StopWord.objects.values_list("word", flat=True),
        synonyms=_synonyms(foods),
        cues=map(lexicon.Cue._make, Cue.objects.order_by("pk").values_list(*lexicon.Cue._fields)),
        tables={table.row: _stored_rows(table) for table in TABLES},
    )


def _stored_rows(table: DictionaryTable) -> list[Any]:
    stored = apps.get_model(table.model).objects.order_by("pk").values(*table.row._fields)
    return [table.to_row(values) for values in stored]


def _synonyms(foods: list[lexicon.Food]) -> list[tuple[list[str], float]]:
    groups = SynonymGroup.objects.order_by("pk").values_list("words", "weight", "borrowed")
    known = lexicon.Lexicon(foods if any(borrowed for _, _, borrowed in groups) else ())
    return [(_yield_to_foods(words, known) if borrowed else words, weight) for words, weight, borrowed in groups]


def _yield_to_foods(words: list[str], known: lexicon.Lexicon) -> list[str]:
    """Return a thesaurus's group, without its foods if it equates two of them, as Cilin does 草莓 and 草果."""
    foods = {word: food.key for word in words if (food := known.names.get(word))}
    return words if len(set(foods.values())) < 2 else [word for word in words if word not in foods]


def _plain(food: Food) -> lexicon.Food:
    return lexicon.Food(
        key=food.key,
        name=food.name,
        names=tuple(food.names),
        english=tuple(food.english),
        parent=food.parent_id or "",
        role=food.role,
        aisle=food.aisle,
        contains=frozenset(food.contains),
        may_contain=frozenset(food.may_contain),
        covers=tuple(food.covers),
        perishable=food.perishable,
        assumed=food.assumed,
        distinct=food.distinct,
        colour=food.colour,
    )
