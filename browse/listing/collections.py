"""Offer needs as collections to browse. Each collection is a link to the search for its need."""

from datetime import date
from typing import NamedTuple
from urllib.parse import urlencode

from django.utils import timezone
from django.utils.translation import get_language

from food.dishes.calendar import festivals_around, next_festival, season_of
from food.dishes.facts import fact_name
from food.needs import FACT_KINDS, Need, read_sign
from recommender.index.catalogue import Catalogue
from recommender.index.derived import per_generation


class Collection(NamedTuple):
    label: str
    query: str  # This is the query string of its search.


def need_name(need: Need) -> str:
    """Return the name of a need in the reader's language."""
    return need.name if (get_language() or "").startswith("zh") else need.english or need.name


def collections(catalogue: Catalogue) -> list[Collection]:
    """Return today's season, the current or next festival, and then the standing collections that have dishes."""
    held = catalogue.terms("facts").frequencies
    possible = _possible(catalogue, timezone.localdate(), get_language() or "")
    return [collection for collection, fact in possible if not fact or fact in held]


@per_generation
def _possible(catalogue: Catalogue, today: date, language: str) -> list[tuple[Collection, str]]:
    """Return the day's collections in a language, each with the fact that a dish of it needs."""
    needs = catalogue.lexicon.rows(Need)
    festival, *_ = festivals_around(today) or [next_festival(today)]
    by_fact = {_main_fact(need): need for need in reversed(needs)}
    timely = filter(None, map(by_fact.get, (fact_name("season", season_of(today)), festival.fact)))
    standing = sorted((need for need in needs if need.collection), key=lambda need: need.collection)
    return [
        (Collection(need_name(need), urlencode({"q": need_name(need)})), _main_fact(need))
        for need in dict.fromkeys([*timely, *standing])
    ]


def _main_fact(need: Need) -> str:
    """Return the fact that a need's first sign asks for, or "" if that sign asks for something else."""
    for sign in map(read_sign, (need.requires + need.prefers)[:1]):
        if sign.weight > 0 and sign.tests[0][0] in FACT_KINDS:
            return fact_name(*sign.tests[0])
    return ""
