"""What is at home, and which of a recipe's foods it will do for."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from django.http import HttpRequest

from browse.search.spelling import speller_of
from common.messages import BadInputError, gettext_noop
from food.lexicon import Food, Lexicon
from food.lines.ingredients import read_line
from food.lines.modifiers import CUTS
from food.lines.names import read_name
from food.text.normalise import has_han, normalise
from recommender.index.catalogue import Catalogue

MOST_AT_HOME = 100
LONGEST_ENTRY = 200  # characters
_LONGEST_PINYIN = 30  # letters
_YIELDS = CUTS | set("汁液黄清白")  # what a cook gets from the whole food: 猪肉末, 柠檬汁, 鸡蛋清
_BETWEEN_ENTRIES = re.compile(r"[,，、;；\n+]")


@dataclass(frozen=True)
class AvailableFoods:
    """Foods by any of their names. `lacking` are basics, otherwise assumed, that are not at home."""

    catalogue: Catalogue
    have: Sequence[str]
    pantry: Sequence[str] = ()
    lacking: Sequence[str] = ()

    @cached_property
    def at_home(self) -> set[str]:
        """The keys of the foods that a recipe may ask for without anyone having to shop."""
        lexicon = self.catalogue.lexicon
        lacking = {food.key for name in self.lacking if (food := lexicon.food(name))}
        lacking.update(*map(lexicon.descendants, list(lacking)))
        return (_assumed_keys(lexicon) - lacking).union(*map(self.answers, (*self.have, *self.pantry)))

    @property
    def basics(self) -> list[Food]:
        """The assumed foods that are at home."""
        return [food for food in basic_foods(self.catalogue.lexicon) if food.key in self.at_home]

    def answers(self, name: str) -> frozenset[str]:
        """The keys that one food will do for; for an unknown name, its term among a recipe's needs."""
        food = self.catalogue.lexicon.food(name)
        return _stand_ins(self.catalogue.lexicon)[food.key] if food else frozenset({"?" + normalise(name)})


def available_foods(request: HttpRequest, catalogue: Catalogue) -> AvailableFoods:
    """What the address says with `have` and `lacking`, together with a member's pantry."""
    have, lacking = (read_foods(request.GET.getlist(name), catalogue) for name in ("have", "lacking"))
    member = request.user if request.user.is_authenticated else None
    return AvailableFoods(
        catalogue, have, member.pantry if member else [], lacking + (member.lacking if member else [])
    )


def read_foods(entries: Iterable[str], catalogue: Catalogue) -> list[str]:
    """The foods in what was typed, each once: 鸡蛋2个、西红柿、tudou. An unknown name stays as typed."""
    parts = [part.strip() for entry in entries for part in _BETWEEN_ENTRIES.split(entry) if part.strip()]
    if any(len(part) > LONGEST_ENTRY for part in parts):
        raise BadInputError(
            gettext_noop("A food's name can be at most %(limit)d characters long."), limit=LONGEST_ENTRY
        )
    names: dict[Food | str, str] = {}
    for part in parts[: MOST_AT_HOME + 1]:
        for name in _names_in(part, catalogue):
            names.setdefault(catalogue.lexicon.food(name) or name, name)
    if max(len(parts), len(names)) > MOST_AT_HOME:
        raise BadInputError(gettext_noop("At most %(limit)d foods can be listed."), limit=MOST_AT_HOME)
    return list(names.values())


def _names_in(text: str, catalogue: Catalogue) -> list[str]:
    if catalogue.lexicon.food(text):
        return [text]
    names = []
    for ingredient in read_line(text, catalogue.lexicon):
        name = normalise(ingredient.name)
        if not ingredient.recognised and not has_han(name) and len(name) <= _LONGEST_PINYIN:
            name = "".join(stretch[0] for stretch in speller_of(catalogue).from_letters(name))
        reading = read_name(name, catalogue.lexicon)
        known = [name[start:end] for food, start, end in reading.mentions if food.edible]
        names += known if known and reading.understood else [ingredient.name]
    return names


@lru_cache(maxsize=1)
def basic_foods(lexicon: Lexicon) -> list[Food]:
    """The assumed foods, seasonings first, without their own kinds: 油, but not 菜籽油 beside it."""
    assumed = {key: food for key, food in lexicon.foods.items() if food.assumed and food.edible}
    basics = [food for key, food in assumed.items() if assumed.keys().isdisjoint(lexicon.ancestors(key))]
    return sorted(basics, key=lambda food: food.aisle != "seasonings")


@lru_cache(maxsize=1)
def _assumed_keys(lexicon: Lexicon) -> set[str]:
    return {key for food in lexicon.foods.values() if food.assumed for key in _stand_ins(lexicon)[food.key]}


@lru_cache(maxsize=1)
def _stand_ins(lexicon: Lexicon) -> dict[str, frozenset[str]]:
    """What each food will do for: itself, what it is a kind of (五花肉 for 猪肉), and what is cut from either.

    It does not run the other way: 猪肉 is not 五花肉.
    """
    cuts = defaultdict(set)
    for food in lexicon.foods.values():
        parent = lexicon.foods.get(food.parent)
        is_cut = food.name[-1] in _YIELDS  # 猪肉 is not cut from 肉, though it also goes by 肉丝
        if parent and is_cut and any(name[:-1] == parent.name for name in (food.name, *food.names)):
            cuts[parent.key].add(food.key)
    stand_ins = {}
    for key, food in lexicon.foods.items():
        line = [key]
        for ancestor in lexicon.ancestors(key):
            if lexicon.foods[line[-1]].distinct:
                break
            line.append(ancestor)
        wholes = [key] if key in cuts[food.parent] else line
        stand_ins[key] = frozenset(line).union(*(cuts[whole] for whole in wholes))
    return stand_ins
