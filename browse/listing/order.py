"""Define the orders in which the list can show a catalogue."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from recommender.index.appeal import appeal
from recommender.index.catalogue import Catalogue
from recommender.index.derived import per_catalogue, per_generation, per_segment
from recommender.index.groups import dish_groups

# These are in the units of appeal. The list is a wall of cards, so it puts recipes with a photo first.
PHOTO_FIRST = 2.0
SHUFFLE = 0.6
_GOLDEN = (5**0.5 - 1) / 2  # Its multiples spread evenly, which separates recipes that were imported together.


@per_segment
def _offsets(catalogue: Catalogue) -> np.ndarray:
    return (PHOTO_FIRST * catalogue.has_photo + SHUFFLE * (catalogue.ids * _GOLDEN % 1)).astype(np.float32)


def _sort_keys(catalogue: Catalogue) -> np.ndarray:
    return -(appeal(catalogue) + _offsets(catalogue))


@per_generation
def _base_order(catalogue: Catalogue) -> np.ndarray:
    return np.argsort(_sort_keys(catalogue), kind="stable")


@per_catalogue
def _best(catalogue: Catalogue) -> np.ndarray:
    """Return the live rows by appeal, shuffled a little, with each dish's further versions after all first ones."""
    base = _base_order(catalogue)
    rows = np.append(base, np.arange(len(base), catalogue.size))  # Nearly sorted rows sort in linear time.
    rows = rows[catalogue.live[rows]]
    rows = rows[np.argsort(_sort_keys(catalogue)[rows], kind="stable")]
    groups, places, first_places = (
        dish_groups(catalogue)[rows],
        np.arange(len(rows)),
        np.full(catalogue.size, len(rows)),
    )
    np.minimum.at(first_places, groups, places)
    is_first = first_places[groups] == places
    return np.concatenate([rows[is_first], rows[~is_first]])


def _newest(catalogue: Catalogue) -> np.ndarray:
    return np.argsort(-catalogue.ids, kind="stable")


def _least_first(catalogue: Catalogue, column: np.ndarray) -> np.ndarray:
    rows = _best(catalogue)
    return rows[np.argsort(np.where(column > 0, column, np.inf)[rows], kind="stable")]


class Order(NamedTuple):
    label: StrOrPromise
    rows: Callable[[Catalogue], np.ndarray]


ORDERS = {
    "best": Order(_("A good mix"), _best),
    "newest": Order(_("Newest first"), _newest),
    "quickest": Order(_("Quickest first"), lambda catalogue: _least_first(catalogue, catalogue.minutes)),
    "easiest": Order(_("Easiest first"), lambda catalogue: _least_first(catalogue, catalogue.difficulty)),
}


def ordered_rows(catalogue: Catalogue, order: str = "best") -> np.ndarray:
    """Return the rows in one of the ORDERS. Narrow them with `rows[mask[rows]]`."""
    return catalogue.derive(ORDERS[order].rows)
