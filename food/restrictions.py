"""What a person cannot eat, as one small value."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from common.messages import BadInputError, gettext_noop
from food.lexicon import Lexicon

CLASS_LABELS = {
    "gluten": gettext_noop("gluten"),
    "crustacean": gettext_noop("shrimp and crab"),
    "mollusc": gettext_noop("shellfish and squid"),
    "fish": gettext_noop("fish"),
    "egg": gettext_noop("egg"),
    "milk": gettext_noop("milk"),
    "peanut": gettext_noop("peanut"),
    "tree-nut": gettext_noop("tree nuts"),
    "soy": gettext_noop("soy"),
    "sesame": gettext_noop("sesame"),
    "meat": gettext_noop("meat"),
    "pork": gettext_noop("pork"),
    "alcohol": gettext_noop("alcohol"),
    "allium": gettext_noop("onion and garlic"),
    "chilli": gettext_noop("chilli"),
    "honey": gettext_noop("honey and the like"),
}
DIET_LABELS = {
    "vegetarian": gettext_noop("Vegetarian, with egg and milk"),
    "vegan": gettext_noop("Vegan"),
    "buddhist": gettext_noop("Buddhist: no flesh, egg, onion, garlic or alcohol"),
    "no-pork-no-alcohol": gettext_noop("No pork, no alcohol"),
}
FLESH = frozenset({"meat", "pork", "fish", "crustacean", "mollusc"})
RULED_OUT = {
    "vegetarian": FLESH,
    "vegan": FLESH | {"egg", "milk", "honey"},
    "buddhist": FLESH | {"egg", "allium", "alcohol"},
    "no-pork-no-alcohol": frozenset({"pork", "alcohol"}),
}
MOST_AVOIDED = 200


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
        classes = frozenset(names & CLASS_LABELS.keys()).union(*(_ruled_out(name) for name in diets if name))
        foods = frozenset(names - CLASS_LABELS.keys())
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
        return Restrictions(
            self.classes | covered.intersection(CLASS_LABELS), self.foods | covered.difference(CLASS_LABELS)
        )


def _ruled_out(diet: str) -> frozenset[str]:
    if diet.lower() not in RULED_OUT:
        template = gettext_noop("“%(diet)s” is not a diet. Choose from %(diets)s.")
        raise BadInputError(template, diet=diet[:50], diets=", ".join(DIET_LABELS))
    return RULED_OUT[diet.lower()]
