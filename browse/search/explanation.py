"""Tell the searcher how the query was read, and what else to try."""

from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext

from browse.filters import Filters
from browse.listing.collections import need_name
from browse.search.needs import AskedNeed
from browse.search.query import Query
from browse.search.results import find_recipes
from browse.search.terms import Term, Wanted
from food.lexicon import Lexicon
from food.refusals.sentences import Refusal
from food.restrictions import Restrictions, everyday_name, stands_alone
from food.text.normalise import has_han
from recipes.dictionary.names import food_name, typed_food_name
from recipes.restrictions import restriction_label
from recommender.index.catalogue import Catalogue

MOST_OTHER_SEARCHES = 4


class Chip(NamedTuple):
    """A chip shows one part of a query as it was understood, which the searcher can remove."""

    label: str
    without: str  # the text of the query without this part


def reading(query: Query, lexicon: Lexicon) -> list[str]:
    """Return short phrases that say what was looked for, and under which other names."""
    wanted = query.wanted
    phrases = [gettext("Looked for “%(words)s”") % {"words": wanted.text}] if wanted.terms else []
    if query.at_home:
        foods = gettext(", ").join(map(typed_food_name, query.at_home))
        phrases.append(gettext("Looked for what can be made of %(foods)s") % {"foods": foods})
    if other_names := wanted.other_names(lexicon):
        phrases.append(gettext("also as %(names)s") % {"names": gettext(", ").join(other_names)})
    return phrases


def chips(query: Query) -> list[Chip]:
    """Return a chip for each need and each refusal."""
    found = [
        Chip(
            _need_label(asked), replace(query, needs=tuple(other for other in query.needs if other != asked)).written()
        )
        for asked in query.needs
    ]
    return found + [Chip(_refusal_label(refusal), query.text_without(refusal)) for refusal in query.refusals]


def other_readings(query: Query) -> list[tuple[str, str]]:
    """Return each food that was read as refused but may be wanted, with the text of the query that wants it."""
    doubtful = (refusal for refusal in query.refusals if refusal.doubtful)
    return [(refusal.name, query.text_without(refusal, wanting_it=True)) for refusal in doubtful]


def other_searches(query: Query, catalogue: Catalogue, restrictions: Restrictions) -> list[tuple[str, str, int]]:
    """Return the name, query text and number of dishes of each term that finds dishes alone. The refusals stay."""
    terms = [term for term in query.wanted.terms if not term.incidental] if len(query.wanted.terms) > 1 else []
    parts = [Query(Wanted([term]), query.refusals, _name(term), query.needs) for term in terms[:MOST_OTHER_SEARCHES]]
    found = [(part, find_recipes(catalogue, restrictions, Filters(), part)) for part in parts]
    return [
        (part.rest, part.written(), results.count)
        for part, results in found
        if results.count and not results.approximate
    ]


def _need_label(asked: AskedNeed) -> str:
    name = need_name(asked.need)
    return gettext("Not: %(fact)s") % {"fact": name} if asked.is_refused else name


def _refusal_label(refusal: Refusal) -> str:
    label = _refused_name(refusal.name)
    if refusal.exceptions:
        kinds = gettext(", ").join(map(_refused_name, refusal.exceptions))
        label = gettext("%(food)s, except %(kinds)s") % {"food": label, "kinds": kinds}
    return label if stands_alone(refusal.name) else gettext("without %(foods)s") % {"foods": label}


def _refused_name(name: str) -> str:
    """Return a refused name in the reader's language: 鸡蛋 for "eggs", and the name of its class for "dairy"."""
    if (meaning := everyday_name(name)) and meaning.avoids and not meaning.stands_alone and not has_han(name):
        return gettext(", ").join(map(restriction_label, meaning.avoids))
    return typed_food_name(restriction_label(name))


def _name(term: Term) -> str:
    return food_name(term.food) if term.food and not has_han(term.text) else term.text
