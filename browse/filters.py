"""Turn the filters of a list into a mask of rows. Search, the fridge and the API use the same filters."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
from django.http import QueryDict

from common.messages import BadInputError, gettext_noop
from food.dishes.facts import LABELS, fact_name
from recipes.labels import FACTS
from recommender.index.catalogue import Catalogue

FACETS = (*FACTS, "tag")
PARAMETERS = (*FACETS, "without", "minutes", "difficulty", "photo", "unknown")


@dataclass(frozen=True)
class Filters:
    """A dish must have one of the chosen values of each facet, and none of the facts in `without`.

    Only stated and sure facts count. Minutes and difficulty are upper limits. A dish that lacks a chosen label or
    number altogether does not pass, unless `unknown` is set.
    """

    facets: tuple[tuple[str, tuple[str, ...]], ...] = ()
    without: tuple[str, ...] = ()
    minutes: int = 0
    difficulty: int = 0
    photo: bool = False
    unknown: bool = False

    @classmethod
    def of(cls, query: QueryDict) -> Self:
        chosen = ((name, tuple(filter(None, query.getlist(name)))) for name in FACETS if name in query)
        return cls(
            facets=tuple((name, values) for name, values in chosen if values),
            without=tuple(map(_checked_fact, filter(None, query.getlist("without")))),
            minutes=whole_number(query, "minutes"),
            difficulty=whole_number(query, "difficulty"),
            photo=says_yes(query.getlist("photo")),
            unknown=says_yes(query.getlist("unknown")),
        )

    def __bool__(self) -> bool:
        return self != Filters()

    def mask(self, catalogue: Catalogue) -> np.ndarray:
        """Return a mask of the live rows that pass."""
        mask = catalogue.live
        for passing, unknown in self._tests(catalogue):
            mask = mask & (passing | unknown if self.unknown else passing)
        return mask

    def count_undecided(self, catalogue: Catalogue, among: np.ndarray) -> int:
        """Return how many rows of a mask are left out only because a fact about them is unknown."""
        if not self or self.unknown:
            return 0
        passed = possible = among
        for passing, unknown in self._tests(catalogue):
            passed, possible = passed & passing, possible & (passing | unknown)
        return int(np.count_nonzero(possible) - np.count_nonzero(passed))

    def _tests(self, catalogue: Catalogue) -> Iterator[tuple[np.ndarray, np.ndarray | bool]]:
        """Yield for each filter the rows that pass it, and the rows that lack what it asks about."""
        for name, values in self.facets:
            if name == "tag":
                yield catalogue.terms("tags").any_of(values), False
            else:
                passing = catalogue.facts.sure(*(fact_name(name, value) for value in values))
                yield passing, name in LABELS and catalogue.terms(name).sizes == 0
        if self.without:
            yield ~catalogue.facts.sure(*self.without), False
        for limit, column in ((self.minutes, catalogue.minutes), (self.difficulty, catalogue.difficulty)):
            if limit:
                yield (column > 0) & (column <= limit), column == 0
        if self.photo:
            yield catalogue.has_photo, False


def says_yes(values: Iterable[str]) -> bool:
    """Tell whether any value of a parameter is one of the usual spellings of "yes"."""
    return any(value.lower() in ("1", "true", "yes", "on") for value in values)


def whole_number(query: QueryDict, name: str) -> int:
    """Return a parameter of the address as a number, or 0 where it is absent or empty."""
    text = str(query.get(name) or "0")
    if not re.fullmatch(r"\d{1,9}", text):
        raise BadInputError(gettext_noop("“%(name)s” must be a whole number of at most nine digits."), name=name)
    return int(text)


def _checked_fact(fact: str) -> str:
    """Refuse a misspelt fact, which would otherwise leave nothing out and say nothing."""
    attribute, _, value = fact.partition(":")
    if value not in FACTS.get(attribute, ()):
        raise BadInputError(gettext_noop("“%(fact)s” is not a known fact, as trait:spicy is."), fact=fact[:50])
    return fact
