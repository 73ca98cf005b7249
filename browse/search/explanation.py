"""Tell the searcher how the query was read, and what else to try."""

from django.utils.translation import gettext

from browse.filters import Filters
from browse.search.query import Query, Term
from browse.search.results import find_recipes
from food.restrictions import Restrictions
from food.text.normalise import has_han
from recipes.dictionary.names import food_name
from recipes.restrictions import CLASSES
from recommender.index.catalogue import Catalogue

MOST_OTHER_SEARCHES = 4


def reading(query: Query) -> list[str]:
    """Short phrases: what was looked for, under which other names, and what was left out."""
    comma = gettext(", ")
    phrases = [gettext("Looked for “%(words)s”") % {"words": query.text}] if query.terms else []
    if query.other_names:
        phrases.append(gettext("also as %(names)s") % {"names": comma.join(query.other_names)})
    if unwanted := [str(CLASSES.get(name.food_class, name.text)) for name in query.unwanted]:
        phrases.append(gettext("without %(foods)s") % {"foods": comma.join(unwanted)})
    return phrases


def other_searches(query: Query, catalogue: Catalogue, restrictions: Restrictions) -> list[tuple[str, int]]:
    """Parts of a query that do find dishes, with their numbers."""
    terms = [term for term in query.terms if not term.incidental] if len(query.terms) > 1 or query.unwanted else []
    counted = (
        (_name(term), find_recipes(catalogue, restrictions, Filters(), Query([term])).count)
        for term in terms[:MOST_OTHER_SEARCHES]
    )
    return [(name, count) for name, count in counted if count]


def _name(term: Term) -> str:
    return food_name(term.food) if term.food and not has_han(term.text) else term.text
