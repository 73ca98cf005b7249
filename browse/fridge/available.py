"""Read what is at home, and tell which of a recipe's needs it meets."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from django.http import HttpRequest

from browse.fridge.coverage import coverage_of
from browse.search.spelling import speller_of
from common.messages import BadInputError, gettext_noop
from food.lexicon import Food
from food.lines.amounts import whole_amount
from food.lines.ingredients import read_line
from food.lines.names import read_name
from food.restrictions import Restrictions
from food.substitutes import Substitute, substitutes_by_need
from food.text.normalise import HAN, has_han, normalise
from recipes.restrictions import restrictions_of
from recipes.substitutes import allowed_substitutes
from recommender.index.catalogue import Catalogue

MOST_AT_HOME = 100
LONGEST_ENTRY = 200  # characters
_LONGEST_PINYIN = 30  # letters
_BETWEEN_ENTRIES = re.compile(r"[,，、;；\n+]")
# Chinese has no spaces within a name, whereas English and pinyin have.
_BETWEEN_NAMES = re.compile(rf"(?<=[{HAN}])\s+(?=[{HAN}a-z])|(?<=[a-z])\s+(?=[{HAN}])", re.IGNORECASE)


@dataclass(frozen=True)
class AvailableFoods:
    """These are the foods at home, by any of their names.

    `lacking` are basics that would otherwise be taken to be there.
    """

    catalogue: Catalogue
    have: Sequence[str]
    pantry: Sequence[str] = ()
    lacking: Sequence[str] = ()
    restrictions: Restrictions = field(default_factory=Restrictions)  # These limit the substitutes.

    @cached_property
    def at_home(self) -> frozenset[str]:
        """Return the keys of the foods that a recipe may ask for without anyone having to shop."""
        lexicon = self.catalogue.lexicon
        lacking = {key for name in self.lacking for key in lexicon.kinds(name)}
        return (coverage_of(lexicon).assumed - lacking).union(*map(self.meets, (*self.have, *self.pantry)))

    @cached_property
    def nearly_at_home(self) -> set[str]:
        """Return the keys of the foods that may be at home under a more general name."""
        return set[str]().union(*map(self.nearly_meets, (*self.have, *self.pantry))) - self.at_home

    @cached_property
    def substitutes(self) -> dict[str, Substitute]:
        """Return by its key each food that is not at home, but for which an allowed substitute is."""
        lexicon, found = self.catalogue.lexicon, {}
        for key, substitute, needed in reversed(substitutes_by_need(lexicon)):
            is_at_hand = needed <= self.at_home and key not in self.at_home
            if is_at_hand and substitute in allowed_substitutes(key, self.restrictions, lexicon):
                found[key] = substitute
        return found

    @property
    def basics(self) -> list[Food]:
        """Return the assumed foods that are at home."""
        return [food for food in coverage_of(self.catalogue.lexicon).basics if food.key in self.at_home]

    def meets(self, name: str) -> frozenset[str]:
        """Return the needs that one food meets. An unknown name meets only the need for that very name."""
        food = self.catalogue.lexicon.food(name)
        return coverage_of(self.catalogue.lexicon).meets[food.key] if food else frozenset({"?" + normalise(name)})

    def nearly_meets(self, name: str) -> set[str]:
        """Return the needs for the kinds of one food."""
        food = self.catalogue.lexicon.food(name)
        return coverage_of(self.catalogue.lexicon).nearly_meets[food.key] if food else set()


def available_foods(request: HttpRequest, catalogue: Catalogue) -> AvailableFoods:
    """Return what the address says with `have` and `lacking`, together with a member's pantry."""
    have, lacking = (read_foods(request.GET.getlist(name), catalogue) for name in ("have", "lacking"))
    member = request.user if request.user.is_authenticated else None
    pantry = [name for entry in member.household.pantry for name in _names_in(entry, catalogue)] if member else []
    lacking += member.household.lacking if member else []
    return AvailableFoods(catalogue, have, pantry, lacking, restrictions_of(request))


def read_foods(entries: Iterable[str], catalogue: Catalogue) -> list[str]:
    """Return each food of entries such as 鸡蛋2个、西红柿、tudou once. An unknown name stays as it was typed."""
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
    if len(parts := _BETWEEN_NAMES.split(text)) > 1:
        return [name for part in parts if _may_be_food(part, catalogue) for name in _names_in(part, catalogue)]
    names = []
    for ingredient in read_line(text, catalogue.lexicon):
        name = normalise(ingredient.name)
        if not ingredient.recognised and not has_han(name) and len(name) <= _LONGEST_PINYIN:
            name = "".join(stretch[0] for stretch in speller_of(catalogue).from_letters(name))
        reading = read_name(name, catalogue.lexicon)
        known = [name[start:end] for food, start, end in reading.mentions if food.edible]
        names += known if known and reading.understood else [ingredient.name]
    return names


def _may_be_food(text: str, catalogue: Catalogue) -> bool:
    """Return False for what only describes the food beside it, as 半斤 and 新鲜 do."""
    reading = read_name(normalise(text), catalogue.lexicon)
    return bool(reading.foods) or not (reading.understood or whole_amount(text, 0))
