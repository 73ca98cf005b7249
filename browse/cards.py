"""Present rows of the catalogue as the cards of templates/recipes/cards.html, and as the items of the API."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain, repeat

from django.urls import reverse
from django.utils.translation import get_language, gettext

from browse.estimates import indexed_fields
from recipes.dictionary.names import food_name
from recipes.labels import duration_name, label_name
from recipes.photos import photo_url
from recommender.index.catalogue import Catalogue

Reasons = str | Sequence[str]


@dataclass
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
    """Return a card for each row, from the index alone. `reasons` and `scores` run parallel to the rows."""
    rows, words = [int(row) for row in rows], _wording(get_language())
    ids = catalogue.ids[rows].tolist()
    entries = zip(rows, ids, chain(reasons, repeat("")), chain(map(float, scores), repeat(None)), strict=False)
    return [_card(catalogue, row, pk, why, score, words) for row, pk, why, score in entries]


class _Wording:
    """This holds what all cards in one language share, since translating and reversing would be most of their cost."""

    def __init__(self) -> None:
        self.between_foods, self.between_reasons = gettext(", "), gettext("; ")
        self.address = reverse("recipe", args=[0]).replace("/0/", "/{}/")
        self.duration, self.food = lru_cache(maxsize=256)(duration_name), lru_cache(maxsize=2048)(food_name)


@cache
def _wording(language: str) -> _Wording:
    return _Wording()


def _card(catalogue: Catalogue, row: int, pk: int, why: Reasons, score: float | None, words: _Wording) -> Card:
    heading, foods = catalogue.heading(row), catalogue.lead_foods(row)
    names, reasons = list(map(words.food, foods)), list(filter(None, [why] if isinstance(why, str) else why))
    fields = indexed_fields(catalogue, row, heading.stated)
    time = words.duration(fields["minutes"], estimated="minutes" in fields["inferred"])
    facts = (time, words.between_foods.join(names) or label_name(fields["category"]))
    return Card(
        **fields,
        id=pk,
        key=heading.key,
        title=heading.title,
        photo=photo_url(heading.photo, "card"),
        is_private=heading.is_private,
        url=words.address.format(pk),
        foods=names,
        colour=catalogue.lexicon.colour(foods[0].key) if foods else "",
        facts=" · ".join(filter(None, facts)),
        reasons=reasons,
        reason=words.between_reasons.join(reasons),
        score=score,
        row=row,
    )
