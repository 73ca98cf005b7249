"""What a person cannot eat, as one small value."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from common.messages import BadInputError, gettext_noop
from food.lexicon import Lexicon

CLASSES: dict[str, StrOrPromise] = {
    "gluten": _("gluten"),
    "crustacean": _("shrimp and crab"),
    "mollusc": _("shellfish and squid"),
    "fish": _("fish"),
    "egg": _("egg"),
    "milk": _("milk"),
    "peanut": _("peanut"),
    "tree-nut": _("tree nuts"),
    "soy": _("soy"),
    "sesame": _("sesame"),
    "meat": _("meat"),
    "pork": _("pork"),
    "alcohol": _("alcohol"),
    "allium": _("onion and garlic"),
    "chilli": _("chilli"),
    "honey": _("honey and the like"),
}
DIETS: dict[str, StrOrPromise] = {
    "vegetarian": _("Vegetarian, with egg and milk"),
    "vegan": _("Vegan"),
    "buddhist": _("Buddhist: no flesh, egg, onion, garlic or alcohol"),
    "no-pork-no-alcohol": _("No pork, no alcohol"),
}
FLESH = frozenset({"meat", "pork", "fish", "crustacean", "mollusc"})
RULED_OUT = {
    "vegetarian": FLESH,
    "vegan": FLESH | {"egg", "milk", "honey"},
    "buddhist": FLESH | {"egg", "allium", "alcohol"},
    "no-pork-no-alcohol": frozenset({"pork", "alcohol"}),
}
MOST_AVOIDED = 200
GUEST_SESSION_KEY = "restrictions"


@dataclass(frozen=True)
class Restrictions:
    """`foods` are names as typed: a known food covers its kinds, and any other name matches as text."""

    classes: frozenset[str] = frozenset()
    foods: frozenset[str] = frozenset()
    unsafe: frozenset[str] = frozenset()  # those of `foods` that cannot be eaten, and are not merely disliked

    @classmethod
    def of(cls, avoid: Iterable[str] = (), diet: str | Iterable[str] = ()) -> "Restrictions":
        """From classes or foods to avoid, and any number of diets."""
        names = {name.strip().lower() for name in avoid} - {""}
        if len(names) > MOST_AVOIDED:
            raise BadInputError(gettext_noop("At most %(limit)d foods can be avoided."), limit=MOST_AVOIDED)
        diets = [diet] if isinstance(diet, str) else diet
        classes = frozenset(names & CLASSES.keys()).union(*(_ruled_out(name) for name in diets if name))
        foods = frozenset(names - CLASSES.keys())
        return cls(classes, foods, unsafe=foods)

    @classmethod
    def disliking(cls, foods: Iterable[str]) -> "Restrictions":
        """A dislike of 黄豆 leaves soy sauce alone."""
        return replace(cls.of(foods), unsafe=frozenset())

    @classmethod
    def answered(
        cls, allergens: Iterable[str] = (), diet: str = "", avoided_foods: Iterable[str] = ()
    ) -> "Restrictions":
        """From the three questions that the site asks."""
        return cls.of([*allergens, *avoided_foods], diet)

    def __or__(self, other: "Restrictions") -> "Restrictions":
        return Restrictions(self.classes | other.classes, self.foods | other.foods, self.unsafe | other.unsafe)

    def __bool__(self) -> bool:
        return bool(self.classes or self.foods)

    def widened(self, lexicon: Lexicon) -> "Restrictions":
        """With what is made of the unsafe foods: 番茄酱 for 番茄, and the whole class for 花生."""
        covered = frozenset(name for food in self.unsafe for name in lexicon.covered_by(food))
        return Restrictions(self.classes | covered.intersection(CLASSES), self.foods | covered.difference(CLASSES))

    def names(self) -> list[str]:
        """In the reader's language."""
        return [str(name) for key, name in CLASSES.items() if key in self.classes] + sorted(self.foods)


def _ruled_out(diet: str) -> frozenset[str]:
    if diet.lower() not in RULED_OUT:
        template = gettext_noop("“%(diet)s” is not a diet. Choose from %(diets)s.")
        raise BadInputError(template, diet=diet[:50], diets=", ".join(DIETS))
    return RULED_OUT[diet.lower()]


def restrictions_of(request: HttpRequest) -> Restrictions:
    """The member's own, or what a guest chose, and whatever the address adds with `avoid` and `diet`."""
    if request.user.is_authenticated:
        standing = request.user.restrictions
    else:
        standing = Restrictions.answered(**request.session.get(GUEST_SESSION_KEY, {}))
    return standing | Restrictions.of(request.GET.getlist("avoid"), request.GET.getlist("diet"))
