"""Present rows of the catalogue as the cards of templates/recipes/cards.html, and as the items of the API."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain, repeat

import numpy as np
from django.urls import reverse
from django.utils.translation import get_language, gettext

from browse.estimates import indexed_fields
from food.lexicon import Food, Lexicon
from recipes.dictionary.names import food_name
from recipes.labels import duration_name, label_name
from recipes.photos import photo_url
from recommender.index.catalogue import Catalogue

Reasons = str | Sequence[str]


class _Wording:
    """This holds what all cards in one language share, since translating and reversing would be most of their cost."""

    def __init__(self) -> None:
        self.between_foods, self.between_reasons = gettext(", "), gettext("; ")
        self.address = reverse("recipe", args=[0]).replace("/0/", "/{}/")
        self.duration, self.food = lru_cache(maxsize=256)(duration_name), lru_cache(maxsize=2048)(food_name)


@dataclass
class Card:
    """A card's fields are what the API lists. Its properties are what only pages show."""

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
    reasons: list[str]
    score: float | None
    row: int
    _leads: list[Food]
    _lexicon: Lexicon
    _words: _Wording

    @property
    def colour(self) -> str:
        return self._lexicon.colour(self._leads[0].key) if self._leads else ""

    @property
    def facts(self) -> str:
        """Return the line under the title: the time, and the main foods or else the category."""
        time = self._words.duration(self.minutes, estimated="minutes" in self.inferred)
        return " · ".join(filter(None, (time, self._words.between_foods.join(self.foods) or label_name(self.category))))

    @property
    def reason(self) -> str:
        return self._words.between_reasons.join(self.reasons)


def cards(
    catalogue: Catalogue, rows: Iterable[int], reasons: Iterable[Reasons] = (), scores: Iterable[float] = ()
) -> list[Card]:
    """Return a card for each row, from the index alone. `reasons` and `scores` run parallel to the rows."""
    shown, words = np.fromiter(rows, np.intp), _wording(get_language())
    headings = catalogue.headings_of(shown)
    entries = zip(
        shown.tolist(),
        catalogue.ids[shown].tolist(),
        headings,
        indexed_fields(catalogue, shown, [heading.stated for heading in headings]),
        catalogue.lead_foods_of(shown),
        chain(reasons, repeat(())),
        chain(map(float, scores), repeat(None)),
        strict=False,
    )
    return [
        Card(
            **fields,
            id=pk,
            key=heading.key,
            title=heading.title,
            photo=photo_url(heading.photo, "card"),
            is_private=heading.is_private,
            url=words.address.format(pk),
            foods=list(map(words.food, leads)),
            reasons=list(filter(None, [why] if isinstance(why, str) else why)),
            score=score,
            row=row,
            _leads=leads,
            _lexicon=catalogue.lexicon,
            _words=words,
        )
        for row, pk, heading, fields, leads, why, score in entries
    ]


@cache
def _wording(language: str) -> _Wording:
    return _Wording()
