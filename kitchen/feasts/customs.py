"""Read fixtures/feasts.toml: the occasions, the kinds of dish that each expects, and which recipes are of a kind."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from django.utils.translation import get_language, gettext_lazy

from common.fixtures import read_toml
from food.dishes.facts import fact_name
from kitchen.menu.features import features_of
from kitchen.menu.foods import led_by
from kitchen.planning.courses import Course
from recipes.labels import OCCASIONS
from recommender.index.catalogue import Catalogue

FOR_GUESTS = fact_name("occasion", "guests")
_FEAST_NAMES = {"new-year": gettext_lazy("New Year's Eve dinner"), "guests": gettext_lazy("A meal with guests")}


def customs() -> Mapping[str, Any]:
    return read_toml("feasts.toml")


def feast_name(occasion: str) -> str:
    return str(_FEAST_NAMES.get(occasion) or OCCASIONS.get(occasion, occasion))


def expected_kinds(occasion: str) -> list[str]:
    return customs()["occasions"][occasion]["expects"]


def kind_name(kind: str) -> str:
    names = customs()["kinds"][kind]["name"]
    return names.get((get_language() or "")[:2], names["en"])


def course_of_kind(kind: str) -> Course:
    return Course(customs()["kinds"][kind]["course"])


def of_kind(catalogue: Catalogue, kind: str) -> np.ndarray:
    """Return a mask of the live rows that are of a kind."""
    return catalogue.derive(_of_kind, kind)


def titled(catalogue: Catalogue, words: str, *, at_end: bool = False) -> np.ndarray:
    """Return a mask of the rows whose title, or the name of whose dish, holds one of some space-separated words."""
    mask = np.zeros(catalogue.size, bool)
    for word in words.split():
        for field in ("title", "dish"):
            mask[catalogue.texts(field).rows(word, end=at_end)] = True
    return mask


def _of_kind(catalogue: Catalogue, kind: str) -> np.ndarray:
    rule, facts = customs()["kinds"][kind], catalogue.facts
    mask = catalogue.live & ~titled(catalogue, rule.get("but", ""))
    if not rule.get("any_course"):
        mask &= features_of(catalogue).courses[course_of_kind(kind)]
    if "endings" in rule:
        mask &= titled(catalogue, rule["endings"], at_end=True)
    if "foods" in rule:
        mask &= led_by(catalogue, *rule["foods"])
    if "not_foods" in rule:
        mask &= ~led_by(catalogue, *rule["not_foods"])
    if "facts" in rule:
        mask &= facts.sure(*rule["facts"])
    if "fine" in rule:
        mask &= facts.sure(FOR_GUESTS) | titled(catalogue, rule["fine"], at_end=True)
    return mask
