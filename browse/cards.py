"""Present rows of the catalogue as the cards of templates/recipes/cards.html, and as the items of the API."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, repeat
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.translation import gettext

from browse.estimates import ESTIMATED_FIELDS, with_estimates
from recipes.dictionary.names import food_name
from recipes.labels import duration_name, label_name
from recipes.models import Recipe
from recipes.photos import photo_url
from recommender.index.catalogue import Catalogue

_FIELDS = ("id", "key", "title", "photo", "inferred", "household_id", *ESTIMATED_FIELDS)

Reasons = str | Sequence[str]


@dataclass(slots=True)
class Card:
    id: int
    key: str
    title: str
    minutes: int | None
    difficulty: int | None
    servings: int | None
    category: str
    cuisine: str
    flavour: str
    technique: str
    inferred: list[str]  # This names the fields above that are estimates.
    photo: str  # This is the photo's address, or "".
    is_private: bool
    url: str
    foods: list[str]  # These are the main foods, in the reader's language.
    colour: str
    facts: str
    reasons: list[str]
    reason: str
    score: float | None
    row: int


def cards(
    catalogue: Catalogue, rows: Iterable[int], reasons: Iterable[Reasons] = (), scores: Iterable[float] = ()
) -> list[Card]:
    """Return a card for each row, in one query. `reasons` and `scores` run parallel to the rows.

    A recipe that was deleted a moment ago is left out.
    """
    rows = [int(row) for row in rows]
    ids = catalogue.ids[rows].tolist()
    stored = {fields["id"]: fields for fields in Recipe.objects.filter(id__in=ids).values(*_FIELDS)}
    commas = _Commas(gettext(", "), gettext("; "))
    entries = zip(rows, ids, chain(reasons, repeat("")), chain(map(float, scores), repeat(None)), strict=False)
    return [_card(catalogue, row, stored[pk], why, score, commas) for row, pk, why, score in entries if pk in stored]


class _Commas(NamedTuple):
    of_foods: str
    of_reasons: str


def _card(
    catalogue: Catalogue, row: int, fields: Mapping[str, Any], why: Reasons, score: float | None, commas: _Commas
) -> Card:
    foods = catalogue.lead_foods(row)
    names, reasons = [food_name(food) for food in foods], list(filter(None, [why] if isinstance(why, str) else why))
    fields = {**fields, **with_estimates(fields, catalogue, row), "photo": photo_url(fields["photo"], "card")}
    fields["is_private"] = fields.pop("household_id") is not None
    time = duration_name(fields["minutes"], estimated="minutes" in fields["inferred"])
    facts = (time, commas.of_foods.join(names) or label_name(fields["category"]))
    return Card(
        **fields,
        url=reverse("recipe", args=[fields["id"]]),
        foods=names,
        colour=catalogue.lexicon.colour(foods[0].key) if foods else "",
        facts=" · ".join(filter(None, facts)),
        reasons=reasons,
        reason=commas.of_reasons.join(reasons),
        score=score,
        row=row,
    )
