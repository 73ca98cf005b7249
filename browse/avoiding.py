"""Tell what each of a person's restrictions does to the catalogue."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from django.http import HttpRequest
from django.utils.translation import gettext

from common.messages import BadInputError, gettext_noop
from food.refusals.answers import Name
from food.restrictions import Restrictions
from recipes.restrictions import names_in_address, restriction_label, restrictions_of
from recommender.index.catalogue import Catalogue


class Effect(NamedTuple):
    label: str
    hidden: int  # dishes
    known: bool


def effect_of(name: Name, catalogue: Catalogue) -> Effect:
    """Return how many dishes one avoided name hides by itself."""
    hidden = catalogue.live & ~catalogue.allowed(Restrictions.of([name.text]))
    return Effect(restriction_label(name.text), int(np.count_nonzero(hidden)), name.known)


def check_names(names: Iterable[Name], catalogue: Catalogue) -> None:
    """Raise BadInputError for names that neither the dictionary nor any recipe holds, which would hide nothing."""
    unknown = (name.text for name in names if not name.known and not name.beside_food)
    if idle := [text for text in unknown if not (catalogue.with_food(text) & catalogue.live).any()]:
        template = gettext_noop("“%(names)s” is neither in the food dictionary nor in any recipe, so it hides nothing.")
        raise BadInputError(template, names=gettext(", ").join(text[:50] for text in idle))


def checked_restrictions(request: HttpRequest, catalogue: Catalogue) -> Restrictions:
    """Return the restrictions of an API request, whose caller has no page on which to see a name misread."""
    check_names(names_in_address(request), catalogue)
    return restrictions_of(request)
