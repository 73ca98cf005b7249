"""The orders in which the list can show a catalogue."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from recommender.index.catalogue import Catalogue

_GOLDEN = (5**0.5 - 1) / 2  # its multiples spread evenly, so recipes that were imported together do not stay together


def appeal(catalogue: Catalogue) -> np.ndarray:
    """From 0 to 1: how well a recipe shows, and how readily one can cook from it."""

    def compute() -> np.ndarray:
        listed = (catalogue.ingredient_counts >= 3) & (catalogue.unrecognised_counts == 0)
        plainly_named = (catalogue.texts("title").lengths <= 8) & (catalogue.terms("named").sizes > 0)
        qualities = (listed, catalogue.step_counts >= 3, plainly_named, catalogue.minutes > 0)
        return (0.4 * catalogue.has_photo + 0.15 * np.sum(qualities, axis=0)).astype(np.float32)

    return catalogue.remember("appeal", compute)


def _best(catalogue: Catalogue) -> np.ndarray:
    """By appeal, well shuffled, and with each dish's further versions after all the first ones."""
    rows = np.argsort(-(appeal(catalogue) + 0.35 * (catalogue.ids * _GOLDEN % 1)), kind="stable")
    rows = rows[catalogue.live[rows]]
    repeated = np.ones(len(rows), bool)
    repeated[np.unique(catalogue.dishes[rows], return_index=True)[1]] = False
    return rows[np.argsort(repeated, kind="stable")]


def _newest(catalogue: Catalogue) -> np.ndarray:
    return np.argsort(-catalogue.ids, kind="stable")


def _least_first(catalogue: Catalogue, column: np.ndarray) -> np.ndarray:
    rows = ordered_rows(catalogue, "best")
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
    """Rows in one of the ORDERS. Narrow them with `rows[mask[rows]]`."""
    return catalogue.remember(("order", order), lambda: ORDERS[order].rows(catalogue))
