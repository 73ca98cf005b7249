"""Translate the labels of restrictions, and read restrictions from stored answers and from a request."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext_lazy

from food.refusals.answers import Name, read_answers, read_bounded_answers
from food.restrictions import CLASS_LABELS, DIET_LABELS, Restrictions, everyday_name
from recipes.dictionary.current import current_lexicon

CLASSES = {key: gettext_lazy(label) for key, label in CLASS_LABELS.items()}
DIETS = {key: gettext_lazy(label) for key, label in DIET_LABELS.items()}
QUESTIONS = ["allergens", "diet", "avoided_foods"]
GUEST_SESSION_KEY = "restrictions"


def restrictions_of(request: HttpRequest) -> Restrictions:
    """Return the member's or the guest's own restrictions, with what the address adds by `avoid` and `diet`."""
    standing = answered_restrictions(**standing_answers(request))
    return standing | Restrictions.of([name.text for name in names_in_address(request)], request.GET.getlist("diet"))


def standing_answers(request: HttpRequest) -> dict[str, Any]:
    """Return what the member or guest answered when asked what they cannot eat."""
    if request.user.is_authenticated:
        return {question: getattr(request.user, question) for question in QUESTIONS}
    return request.session.get(GUEST_SESSION_KEY, {})


def names_in_address(request: HttpRequest) -> list[Name]:
    """Return what the `avoid` parameters name, or raise BadInputError if they name too much."""
    typed = request.GET.getlist("avoid")
    return read_bounded_answers(typed, current_lexicon()) if typed else []


def answered_restrictions(
    allergens: Sequence[str] = (), diet: str = "", avoided_foods: Sequence[str] = ()
) -> Restrictions:
    """Return the restrictions that follow from the three questions that the site asks."""
    return Restrictions.of([*allergens, *stored_names(avoided_foods)], diet)


def stored_names(answers: Sequence[str]) -> list[str]:
    """Return the names in stored answers. They are read anew, because a stored answer may be a whole phrase."""
    return [name.text for name in read_answers(answers, current_lexicon())] if answers else []


def restriction_names(restrictions: Restrictions) -> list[str]:
    """Return the names of the avoided classes, in the reader's language, and then those of the avoided foods."""
    classes = [str(name) for key, name in CLASSES.items() if key in restrictions.classes]
    return classes + sorted(restrictions.foods | restrictions.disliked)


def restriction_label(name: str) -> str:
    """Return what a page calls an avoided name: the label of a class's key or of a diet, or else the name itself."""
    meaning = everyday_name(name)
    return str(DIETS[meaning.diet] if meaning and meaning.diet else CLASSES.get(name, name))


def is_halal(name: str) -> bool:
    """Return whether a name asks for halal food, for whose meat a recipe cannot vouch."""
    return (meaning := everyday_name(name)) is not None and meaning.diet == "halal"
