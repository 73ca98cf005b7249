"""Suggest foods and dishes as someone types, and list the common foods that forms offer for picking."""

from collections.abc import Iterable, Iterator
from itertools import islice

from browse.cards import Card, cards
from browse.filters import Filters
from browse.search.query import read_query
from browse.search.results import find_recipes
from browse.search.spelling import speller_of
from food.lexicon import Food
from food.restrictions import Restrictions
from food.text.normalise import has_han, normalise
from recommender.index.catalogue import Catalogue
from recommender.index.derived import per_generation

_CANDIDATES = 60  # This many search results are read, because many of them may share a title.


def suggest_dishes(typed: str, catalogue: Catalogue, restrictions: Restrictions, count: int) -> tuple[list[Card], int]:
    """Return the best dishes under different titles, and how many the restrictions hide."""
    query = read_query(typed, catalogue)
    if not query:
        return [], 0
    results = find_recipes(catalogue, restrictions, Filters(), query)
    by_title: dict[str, int] = {}
    for row in results.rows(slice(0, _CANDIDATES)):
        by_title.setdefault(catalogue.texts("title")[row], row)
    return cards(catalogue, islice(by_title.values(), count)), results.hidden


def suggest_foods(typed: str, catalogue: Catalogue, restrictions: Restrictions, count: int) -> list[str]:
    """Return names of foods that equal, begin with or hold the typed text, in that order, and the commonest first."""
    text = normalise(typed).strip()
    from_pinyin = speller_of(catalogue).from_letters(text) if text and not has_han(text) else []
    beginnings = (text, *from_pinyin[0]) if len(from_pinyin) == 1 else (text,)
    names, uses = catalogue.lexicon.names, catalogue.terms("listed").frequencies
    fitting = (
        [name for name in names if name.startswith(beginnings) or (text in name and has_han(name))] if text else []
    )

    def order(name: str) -> tuple[bool, bool, int, int]:
        return name not in beginnings, not name.startswith(beginnings), -uses[names[name].key], len(name)

    best: dict[str, str] = {}
    for name in sorted((name for name in fitting if names[name].key in uses), key=order):
        best.setdefault(names[name].key, name)
    return [best[food.key] for food in islice(_permitted(best, catalogue, restrictions), count)]


def common_foods(catalogue: Catalogue, restrictions: Restrictions, count: int) -> list[Food]:
    """Return the fresh foods that most recipes both list and are named after."""
    return list(islice(_permitted(_common_keys(catalogue), catalogue, restrictions), count))


@per_generation
def _common_keys(catalogue: Catalogue) -> list[str]:
    lexicon, listed = catalogue.lexicon, catalogue.terms("listed").frequencies
    counts = {key: min(count, listed.get(key, 0)) for key, count in catalogue.terms("named").frequencies.items()}
    fresh = [
        food for food in lexicon.foods.values() if food.role == "main" and food.perishable and counts.get(food.key)
    ]
    # Top-level groups such as 肉 are left out: having 肉 does not satisfy a recipe that asks for 猪肉.
    specific = [food.key for food in fresh if food.parent or not lexicon.descendants(food.key)]
    return sorted(specific, key=lambda key: -counts[key])


def stock_foods(catalogue: Catalogue, restrictions: Restrictions, count: int) -> list[Food]:
    """Return the commonest seasonings and long-keeping foods, apart from those assumed to be at home."""
    foods = _permitted(catalogue.terms("listed").frequencies, catalogue, restrictions)
    stock = (food for food in foods if not food.assumed and (food.role == "seasoning" or not food.perishable))
    return list(islice(stock, count))


def _permitted(keys: Iterable[str], catalogue: Catalogue, restrictions: Restrictions) -> Iterator[Food]:
    """Yield the foods of these keys that the restrictions allow and that are not disliked."""
    lexicon = catalogue.lexicon
    excluded = restrictions.exclusions(lexicon)
    avoided = excluded.unsafe | excluded.disliked
    for key in keys:
        food = lexicon.foods.get(key)
        if food is None or key in avoided:
            continue
        if excluded.classes.isdisjoint(lexicon.classes(key) | lexicon.doubtful_classes(key)):
            yield food
