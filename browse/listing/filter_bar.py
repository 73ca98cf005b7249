"""Build the form of filters above a list. It offers only the values that the catalogue holds."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from browse.filters import FACETS, says_yes
from browse.listing.order import ORDERS
from food.dishes.facts import LABELS, fact_name
from recipes.labels import CATEGORIES, DIFFICULTIES, FACTS, WITHOUT, fact_label, label_name, without_label
from recipes.restrictions import DIETS
from recommender.index.catalogue import Catalogue
from recommender.index.derived import per_catalogue

MOST_CHOICES = 24  # A facet offers only its commonest values, because imported labels are free text.
MINUTES = (15, 30, 45, 60, 120)
# Links lead to these filters, and the form shows them only while they are in use.
OCCASIONAL = {"style": _("Kind of dish"), "trait": _("Trait")}

Chosen = Mapping[str, list[str]]  # This maps each parameter to its values.


class Choice(NamedTuple):
    value: str
    label: str
    chosen: bool


class Select(NamedTuple):
    name: str
    label: str
    unset: str
    choices: list[Choice]


class Offer(NamedTuple):
    """This is all that the form needs to know of a catalogue.

    Most catalogues have equal offers, and share a rendering.
    """

    facets: tuple[tuple[str, tuple[str, ...]], ...]
    has_minutes: bool
    has_difficulty: bool
    has_photos: bool


@per_catalogue
def offer_of(catalogue: Catalogue) -> Offer:
    facets = tuple((name, _values(catalogue, name)) for name in FACETS)
    return Offer(
        facets, *(bool(column.any()) for column in (catalogue.minutes, catalogue.difficulty, catalogue.has_photo))
    )


def fields(offer: Offer, chosen: Chosen, *, ordering: bool) -> dict[str, Any]:
    """Return the context of browse/filter_fields.html."""
    categories = sorted(_facet(offer, "category").items(), key=lambda item: _place(item[0]))
    selects = [select for select in _selects(offer, chosen, ordering) if select.choices]
    photo = says_yes(chosen.get("photo", []))
    in_use = [choice.label for select in selects for choice in select.choices if choice.chosen]
    unknown, without = says_yes(chosen.get("unknown", [])), _choices("without", WITHOUT, chosen)
    in_use += [choice.label for choice in without if choice.chosen]
    return {
        "without": without,
        "unknown": unknown,
        "categories": _choices("category", dict(categories), chosen),
        "any_category": not any(chosen.get("category", [])),
        "selects": selects,
        "offers_photo": photo or offer.has_photos,
        "photo": photo,
        "in_use": in_use + [gettext("With a photo")] * photo,
    }


def _selects(offer: Offer, chosen: Chosen, ordering: bool) -> Iterator[Select]:
    def select(name: str, label: str, options: Mapping[Any, Any], unset: str = gettext("Any")) -> Select:
        return Select(name, label, unset, _choices(name, options, chosen))

    for name, label in (
        ("cuisine", gettext("Cuisine")),
        ("flavour", gettext("Flavour")),
        ("technique", gettext("Technique")),
        ("occasion", gettext("Occasion")),
        ("season", gettext("Season")),
        ("suits", gettext("For whom")),
        ("goal", gettext("Goal")),
        ("equipment", gettext("Equipment")),
        ("tag", gettext("Tag")),
        *((name, str(label)) for name, label in OCCASIONAL.items() if any(chosen.get(name, []))),
    ):
        yield select(name, label, _facet(offer, name))
    within = {minutes: gettext("Within %(minutes)d minutes") % {"minutes": minutes} for minutes in MINUTES}
    yield select("minutes", gettext("Time"), within if offer.has_minutes else {})
    yield select("difficulty", gettext("At most this hard"), DIFFICULTIES if offer.has_difficulty else {})
    yield select("diet", gettext("Diet"), DIETS)
    if ordering:
        default, *others = ORDERS
        yield select(
            "order", gettext("Order"), {name: ORDERS[name].label for name in others}, str(ORDERS[default].label)
        )


def _facet(offer: Offer, name: str) -> dict[str, str]:
    """Return the values that a facet offers, with their names in the reader's language."""
    return {value: _name(name, value) for value in dict(offer.facets)[name]}


def _values(catalogue: Catalogue, name: str) -> tuple[str, ...]:
    """Return the commonest values of a facet. Seasons and the like keep their natural order."""
    counts = catalogue.terms("tags").frequencies if name == "tag" else catalogue.facts.values(name)
    values = list(islice(counts, MOST_CHOICES))
    if name not in (*LABELS, "tag"):
        values = [value for value in dict.fromkeys([*FACTS[name], *values]) if value in counts]
    return tuple(values)


def _name(parameter: str, value: str) -> str:
    if parameter == "without":
        return without_label(value)
    return fact_label(fact_name(parameter, value)) if parameter in FACTS else label_name(value)


def _choices(parameter: str, options: Mapping[Any, Any], chosen: Chosen) -> list[Choice]:
    """Return a parameter's options, and after them any other value that the address gives it."""
    values = chosen.get(parameter, [])
    labels = {str(value): str(label) for value, label in options.items()}
    labels |= {value: _name(parameter, value) for value in values if value and value not in labels}
    return [Choice(value, label, value in values) for value, label in labels.items()]


def _place(category: str) -> int:
    return [*CATEGORIES, category].index(category)
