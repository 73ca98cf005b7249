"""The form of filters above a list, offering what the catalogue holds."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

from django.utils.translation import gettext

from browse.filters import FACETS, says_yes
from browse.listing.order import ORDERS
from recipes.labels import CATEGORIES, DIFFICULTIES, label_name
from recipes.restrictions import DIETS
from recommender.index.catalogue import Catalogue

MOST_CHOICES = 24  # of a facet, commonest first: imported labels are free text
MINUTES = (15, 30, 45, 60, 120)

Chosen = Mapping[str, list[str]]  # the values of each parameter


class Choice(NamedTuple):
    value: str
    label: str
    chosen: bool


class Select(NamedTuple):
    name: str
    label: str
    unset: str
    choices: list[Choice]


def fields(catalogue: Catalogue, chosen: Chosen, *, ordering: bool) -> dict[str, Any]:
    """The context of recommender/filter_fields.html."""
    categories = sorted(_facet(catalogue, "category").items(), key=lambda item: _place(item[0]))
    selects = [select for select in _selects(catalogue, chosen, ordering) if select.choices]
    photo = says_yes(chosen.get("photo", []))
    in_use = [choice.label for select in selects for choice in select.choices if choice.chosen]
    return {
        "categories": _choices(dict(categories), chosen.get("category", [])),
        "any_category": not any(chosen.get("category", [])),
        "selects": selects,
        "offers_photo": photo or catalogue.has_photo.any(),
        "photo": photo,
        "in_use": in_use + [gettext("With a photo")] * photo,
    }


def _selects(catalogue: Catalogue, chosen: Chosen, ordering: bool) -> Iterator[Select]:
    def select(name: str, label: str, options: Mapping[Any, Any], unset: str = gettext("Any")) -> Select:
        return Select(name, label, unset, _choices(options, chosen.get(name, [])))

    for name, label in (
        ("cuisine", gettext("Cuisine")),
        ("flavour", gettext("Flavour")),
        ("technique", gettext("Technique")),
        ("tag", gettext("Tag")),
    ):
        yield select(name, label, _facet(catalogue, name))
    within = {minutes: gettext("Within %(minutes)d minutes") % {"minutes": minutes} for minutes in MINUTES}
    yield select("minutes", gettext("Time"), within if catalogue.minutes.any() else {})
    yield select("difficulty", gettext("At most this hard"), DIFFICULTIES if catalogue.difficulty.any() else {})
    yield select("diet", gettext("Diet"), DIETS)
    if ordering:
        default, *others = ORDERS
        yield select(
            "order", gettext("Order"), {name: ORDERS[name].label for name in others}, str(ORDERS[default].label)
        )


def _facet(catalogue: Catalogue, name: str) -> dict[str, str]:
    return {value: label_name(value) for value in islice(catalogue.terms(FACETS[name]).frequencies, MOST_CHOICES)}


def _choices(options: Mapping[Any, Any], chosen: list[str]) -> list[Choice]:
    """The options, and whatever else the address has chosen."""
    labels = {str(value): str(label) for value, label in options.items()}
    labels |= {value: label_name(value) for value in chosen if value and value not in labels}
    return [Choice(value, label, value in chosen) for value, label in labels.items()]


def _place(category: str) -> int:
    return [*CATEGORIES, category].index(category)
