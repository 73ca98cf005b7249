"""Restrictions as pages meet them: translated labels, and the restrictions of a request."""

from django.http import HttpRequest
from django.utils.translation import gettext_lazy

from food.restrictions import CLASS_LABELS, DIET_LABELS, Restrictions

CLASSES = {key: gettext_lazy(label) for key, label in CLASS_LABELS.items()}
DIETS = {key: gettext_lazy(label) for key, label in DIET_LABELS.items()}
GUEST_SESSION_KEY = "restrictions"


def restriction_names(restrictions: Restrictions) -> list[str]:
    """Return the names of the avoided classes, in the reader's language, and then those of the avoided foods."""
    return [str(name) for key, name in CLASSES.items() if key in restrictions.classes] + sorted(restrictions.foods)


def restrictions_of(request: HttpRequest) -> Restrictions:
    """The member's own, or what a guest chose, and whatever the address adds with `avoid` and `diet`."""
    if request.user.is_authenticated:
        standing = request.user.restrictions
    else:
        standing = Restrictions.answered(**request.session.get(GUEST_SESSION_KEY, {}))
    return standing | Restrictions.of(request.GET.getlist("avoid"), request.GET.getlist("diet"))
