"""The filters of the list, as a mask. Search, the fridge and the API use the same ones."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np
from django.http import QueryDict

from common.messages import BadInputError, gettext_noop
from recommender.index.catalogue import Catalogue

FACETS = {"category": "category", "cuisine": "cuisine", "flavour": "flavour", "technique": "technique", "tag": "tags"}
PARAMETERS = (*FACETS, "minutes", "difficulty", "photo")


@dataclass(frozen=True)
class Filters:
    """A dish must have one of the chosen values of each facet. Minutes and difficulty are upper limits."""

    facets: tuple[tuple[str, tuple[str, ...]], ...] = ()
    minutes: int = 0
    difficulty: int = 0
    photo: bool = False

    @classmethod
    def of(cls, query: QueryDict) -> Self:
        chosen = ((name, tuple(filter(None, query.getlist(name)))) for name in FACETS)
        return cls(
            facets=tuple((name, values) for name, values in chosen if values),
            minutes=whole_number(query, "minutes"),
            difficulty=whole_number(query, "difficulty"),
            photo=says_yes(query.getlist("photo")),
        )

    def __bool__(self) -> bool:
        return self != Filters()

    def mask(self, catalogue: Catalogue) -> np.ndarray:
        """The live rows that pass. A dish whose time or difficulty is unknown does not pass a limit on it."""
        mask = catalogue.live
        for name, values in self.facets:
            mask = mask & catalogue.terms(FACETS[name]).any_of(values)
        for limit, column in ((self.minutes, catalogue.minutes), (self.difficulty, catalogue.difficulty)):
            if limit:
                mask = mask & (column > 0) & (column <= limit)
        return mask & catalogue.has_photo if self.photo else mask


def says_yes(values: Iterable[str]) -> bool:
    return any(value.lower() in ("1", "true", "yes", "on") for value in values)


def whole_number(query: QueryDict, name: str) -> int:
    """A parameter of the address; 0 where it is absent or empty."""
    text = str(query.get(name) or "0")
    if not re.fullmatch(r"\d{1,9}", text):
        raise BadInputError(gettext_noop("“%(name)s” must be a whole number of at most nine digits."), name=name)
    return int(text)
