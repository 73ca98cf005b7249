"""Hold what a person cannot eat as one small value, and look up the foods and classes that it stands for."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from common.fixtures import read_toml
from common.messages import BadInputError, gettext_noop
from food.lexicon import Lexicon
from food.text.normalise import normalise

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
    "halal": gettext_noop("Halal: no pork, alcohol or blood"),
}
FLESH = frozenset({"meat", "pork", "fish", "crustacean", "mollusc"})


class EverydayName(NamedTuple):
    """This is the meaning of a name for more than one food, such as 甲壳类, 内脏 or 清真."""

    avoids: tuple[str, ...] = ()  # keys of classes, and names of groups and foods
    foods: tuple[str, ...] = ()  # keys of a group's foods
    diet: str = ""
    stands_alone: bool = False  # it is a refusal without a word such as 不要


@cache
def everyday_names() -> Mapping[str, EverydayName]:
    """Return the meaning of each name in fixtures/restrictions.toml, and of the keys of the classes and diets."""
    data = read_toml("restrictions.toml")
    entries = [([key], EverydayName((key,))) for key in CLASS_LABELS]
    entries += [(entry["names"], EverydayName(tuple(entry["avoids"]))) for entry in data["class"]]
    entries += [(entry["names"], EverydayName(foods=tuple(entry["foods"].split()))) for entry in data["group"]]
    for key, entry in (*data["diet"].items(), *(("", entry) for entry in data["condition"])):
        entries.append(([key, *entry["names"]], EverydayName(tuple(entry["avoids"]), diet=key, stands_alone=True)))
    return {_spelling(name): meaning for names, meaning in entries for name in names if name}


def everyday_name(name: str) -> EverydayName | None:
    """Return the meaning of a name however it is spelled (tree_nut, 麩質), or None if it is no everyday name."""
    return everyday_names().get(_spelling(name))


def stands_alone(name: str) -> bool:
    """Return whether a name is a refusal by itself, as that of a diet is."""
    return (meaning := everyday_name(name)) is not None and meaning.stands_alone


def is_known(name: str, lexicon: Lexicon) -> bool:
    """Return whether a name has a meaning, so that it need not be matched as text."""
    return bool(everyday_name(name) or lexicon.kinds(name))


def diet_key(name: str) -> str:
    """Return the key of the diet that goes by this name, or raise BadInputError."""
    if not ((meaning := everyday_name(name)) and meaning.diet):
        template = gettext_noop("“%(diet)s” is not a diet. Choose from %(diets)s.")
        raise BadInputError(template, diet=name[:50], diets=", ".join(DIET_LABELS))
    return meaning.diet


def _spelling(name: str) -> str:
    return normalise(name).replace("_", " ").replace("-", " ").strip()


class Exclusions(NamedTuple):
    """Exclusions are restrictions looked up in a dictionary. The filter of lists and pages' warnings both use them."""

    classes: frozenset[str] = frozenset()
    foods: frozenset[str] = frozenset()  # keys, with all their kinds
    products: frozenset[str] = frozenset()  # keys of what is made of the foods
    general: frozenset[str] = frozenset()  # keys that may mean one of the foods in an ingredient list: 海鲜 for 虾
    disliked: frozenset[str] = frozenset()  # keys, which do not count in a recipe's description, notes and tags
    texts: frozenset[str] = frozenset()  # normalised names that the dictionary lacks

    @property
    def unsafe(self) -> frozenset[str]:
        """Return the keys of all foods that cannot be eaten."""
        return self.foods | self.products


@dataclass(frozen=True)
class Restrictions:
    """Restrictions are the allergen classes and foods that a person cannot eat, and the foods that they dislike.

    Foods are single names, as `food.refusals` finds them in typed words. A known name covers the food's kinds, and any
    other is matched as text.
    """

    classes: frozenset[str] = frozenset()
    foods: frozenset[str] = frozenset()
    disliked: frozenset[str] = frozenset()

    @classmethod
    def of(cls, names: Iterable[str] = (), diet: str | Iterable[str] = ()) -> "Restrictions":
        """Return the restrictions of someone who cannot eat the named foods or classes, and follows the diets."""
        diets = map(diet_key, filter(None, [diet] if isinstance(diet, str) else diet))
        avoided = {part for name in (*names, *diets) for part in _parts(name)}
        return cls(frozenset(avoided & CLASS_LABELS.keys()), frozenset(avoided - CLASS_LABELS.keys()))

    @classmethod
    def disliking(cls, names: Iterable[str]) -> "Restrictions":
        """Return dislikes, which spare what is made of a food: a dislike of 黄豆 leaves soy sauce alone."""
        return cls(disliked=frozenset(names))

    def __or__(self, other: "Restrictions") -> "Restrictions":
        return Restrictions(self.classes | other.classes, self.foods | other.foods, self.disliked | other.disliked)

    def __bool__(self) -> bool:
        return bool(self.classes or self.foods or self.disliked)

    def exclusions(self, lexicon: Lexicon) -> Exclusions:
        """Look the names up in a dictionary: 番茄 brings its kinds and 番茄酱, and 花生 brings its whole class."""
        foods = {key for name in self.foods for key in _keys(name, lexicon)}
        covered = {name for key in foods for name in lexicon.foods[key].covers}
        products = covered - CLASS_LABELS.keys()
        unknown = [name for name in self.foods | self.disliked | products if not is_known(name, lexicon)]
        return Exclusions(
            classes=self.classes | (covered & CLASS_LABELS.keys()),
            foods=frozenset(foods),
            products=frozenset(key for name in products for key in _keys(name, lexicon)),
            general=frozenset(above for key in foods for above in _more_general(key, lexicon) if above not in foods),
            disliked=frozenset(key for name in self.disliked for key in _tasting_of(name, lexicon)),
            texts=frozenset(normalise(name).strip() for name in unknown),
        )


def _parts(name: str) -> tuple[str, ...]:
    """Return the classes and groups that a name stands for, or else the name itself."""
    meaning = everyday_name(name)
    return meaning.avoids if meaning and meaning.avoids else (name,)


def _keys(name: str, lexicon: Lexicon) -> set[str]:
    """Return the keys of the foods, with their kinds, that a food's, a group's or a class's name stands for."""
    if name in CLASS_LABELS:
        return set(_containing(name, lexicon))
    group = meaning.foods if (meaning := everyday_name(name)) else ()
    members = {kind for key in group if key in lexicon.foods for kind in (key, *lexicon.descendants(key))}
    return members.union(lexicon.kinds(name))


def _more_general(key: str, lexicon: Lexicon) -> Iterator[str]:
    """Yield the ancestors that a food may stand in for, as far as they may share one of its classes."""
    for kind, ancestor in pairwise((key, *lexicon.ancestors(key))):
        classes = lexicon.classes(ancestor) | lexicon.doubtful_classes(ancestor)
        if lexicon.foods[kind].distinct or classes.isdisjoint(lexicon.classes(key)):
            return
        yield ancestor


def _tasting_of(name: str, lexicon: Lexicon) -> set[str]:
    """Return the keys of a disliked food's kinds, and of the products that taste of it: chilli oil for 辣椒."""
    keys = {key for part in _parts(name) for key in _keys(part, lexicon)}
    tastes_of = read_toml("restrictions.toml")["tastes_of"]
    products = [product for key in keys & tastes_of.keys() for product in tastes_of[key]]
    return keys.union(*(_keys(product, lexicon) for product in products))


@lru_cache(maxsize=len(CLASS_LABELS))
def _containing(food_class: str, lexicon: Lexicon) -> tuple[str, ...]:
    return tuple(key for key in lexicon.foods if food_class in lexicon.classes(key))
