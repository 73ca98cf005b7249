"""Tell which of the site's recipes, if any, an incoming record is."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from django.db.models import Q

from food.lexicon import Lexicon
from recipes.formats.files import Found
from recipes.formats.links import host_of
from recipes.formats.record import FIELD_CHARACTERS, Record
from recipes.importing.records import OWN_SOURCE, guessed_labels
from recipes.models import Origin, Recipe
from recipes.models.recipe import new_key

SAME_RECIPE_SHARE = 0.5  # Two texts with this share of their lines in common can be one recipe, corrected.


@dataclass(frozen=True)
class IncomingRecord:
    """This is a record that is being imported, once its `source` has been decided."""

    found: Found
    fingerprint: str
    is_source_named: bool  # False if the source is only a file's name, which unrelated files can share.

    @property
    def record(self) -> Record:
        return self.found.record

    @property
    def keys(self) -> list[str]:
        """Return the keys that a new recipe may get, best first, since another source's recipe may hold its id."""
        record = self.record
        if not record.id:
            return [self.fingerprint[:12], self.fingerprint]
        source = hashlib.blake2b(record.source.encode(), digest_size=3).hexdigest()
        stem = record.id[: FIELD_CHARACTERS["id"] - 13]  # An exported key is read back as an id.
        return [record.id, f"{stem}-{source}", f"{stem}-{self.fingerprint[:12]}"]

    def with_corrections_stated(self, recipe: Recipe, lexicon: Lexicon) -> "IncomingRecord":
        """Return a copy in which an inferred label that someone changed in an export counts as stated."""
        guesses = guessed_labels(recipe, lexicon)
        inferred = [
            name
            for name in self.record.inferred
            if name in guesses and getattr(self.record, name) in (guesses[name], getattr(recipe, name))
        ]
        if inferred == self.record.inferred:
            return self
        record = replace(self.record, inferred=inferred)
        return replace(self, found=replace(self.found, record=record), fingerprint=record.fingerprint)


class Match(NamedTuple):
    """This is what the site holds of a record that it has seen before."""

    recipe: Recipe | None  # None once the recipe is deleted.
    origin: Origin | None  # None if the recipe was written on the site.

    @property
    def is_edited(self) -> bool:
        return not (self.recipe and self.origin) or self.recipe.revision != self.origin.revision


class DuplicateMatcher:
    """This matches a batch of incoming records with one household's recipes, or the public ones, in two queries."""

    def __init__(self, batch: list[IncomingRecord], household_id: int | None = None) -> None:
        self.household_id = household_id
        with_id = Q(source_id__in={incoming.record.id for incoming in batch} - {""})
        with_content = Q(fingerprint__in=[incoming.fingerprint for incoming in batch])
        with_title = Q(title__in={incoming.record.title for incoming in batch}, source_id="")
        self._by_id: dict[tuple[str, str], Origin] = {}
        self._by_content: dict[str, list[Origin]] = defaultdict(list)
        self._by_title: dict[tuple[str, str], list[Origin]] = defaultdict(list)
        origins = Origin.objects.filter(recipe__household=household_id)
        for origin in origins.filter(with_id | with_content | with_title).select_related("recipe"):
            self._by_id[origin.source, origin.source_id] = origin
            self._by_content[origin.fingerprint].append(origin)
            if not origin.source_id:
                self._by_title[origin.source, origin.title].append(origin)
        keys = [key for incoming in batch for key in incoming.keys]
        stored = Recipe.objects.filter(key__in=keys).select_related("origin")
        self._by_key = {recipe.key: recipe for recipe in stored if recipe.household_id == household_id}
        self._taken_keys = {recipe.key for recipe in stored}

    def claim_key(self, incoming: IncomingRecord) -> str:
        """Return an unused key for a new recipe.

        A private recipe gets a random one. If it took its id, a later import's key would show that the id was taken.
        """
        wanted = [] if self.household_id else incoming.keys
        key = next((key for key in wanted if key not in self._taken_keys), None) or new_key()
        self._taken_keys.add(key)
        return key

    def match(self, incoming: IncomingRecord) -> Match | None:
        """Return the recipe with the record's source and id, or else one with the same content."""
        match = self._with_same_id(incoming)
        if match and not _is_id_collision(incoming, match):
            return match
        return next(self._with_same_content(incoming.fingerprint, "" if match else incoming.record.id), None)

    def is_id_taken(self, incoming: IncomingRecord) -> bool:
        return self._with_same_id(incoming) is not None

    def earlier_versions(self, incoming: IncomingRecord) -> list[Origin]:
        """Return the recipes of the same source and title that a record without a usable id may be a correction of.

        A deleted recipe has no lines to compare, so it comes last and its title decides. That keeps it deleted when
        a later release reads its file differently. On a web site one title names many recipes, so there it does not.
        """
        record = incoming.record
        if record.id and not self.is_id_taken(incoming):
            return []
        origins = self._by_title[record.source, record.title]
        alike = [origin for origin in origins if origin.recipe and _has_similar_lines(record, origin.recipe)]
        is_web_page = record.source == host_of(record.url)
        return alike + [origin for origin in origins if not origin.recipe and not is_web_page]

    def _with_same_id(self, incoming: IncomingRecord) -> Match | None:
        record = incoming.record
        if not record.id:
            return None
        if origin := self._by_id.get((record.source, record.id)):
            return Match(origin.recipe, origin)
        # An export of this site gives each recipe's key as its id.
        stored = (self._by_key[key] for key in incoming.keys if key in self._by_key)
        exported = (recipe for recipe in stored if (recipe.source or OWN_SOURCE) == record.source)
        return next((Match(recipe, getattr(recipe, "origin", None)) for recipe in exported), None)

    def _with_same_content(self, fingerprint: str, source_id: str) -> Iterator[Match]:
        """Yield the recipes with this content, except those under another id, which ratings may refer to."""
        for origin in self._by_content[fingerprint]:
            key = origin.recipe.key if origin.recipe else None
            if not (source_id and origin.source_id) or source_id in (origin.source_id, key):
                yield Match(origin.recipe, origin)


def _is_id_collision(incoming: IncomingRecord, match: Match) -> bool:
    """Return whether the record is another dish that has a known id only because two files share a name.

    Dishes share lines such as 盐 适量, so under another title a record must have the same ingredients to be the same.
    Under the same title it is the same, unless both lists are quite different.
    """
    record, (recipe, origin) = incoming.record, match
    if incoming.is_source_named or origin is None:
        return False
    if record.title == origin.title or (recipe and record.title == recipe.title):
        return recipe is not None and _is_another_version(record, recipe)
    if recipe is None:
        return True
    has_same_steps = _shared(record.steps, recipe.steps) >= SAME_RECIPE_SHARE
    is_title_amended = record.title in recipe.title or recipe.title in record.title
    if is_title_amended:
        return not (has_same_steps and _shared(record.ingredients, recipe.ingredients) >= SAME_RECIPE_SHARE)
    return not (has_same_steps and record.ingredients == recipe.ingredients)


def _is_another_version(record: Record, recipe: Recipe) -> bool:
    """Return whether a record is someone else's recipe for the dish: both its ingredients and its steps differ."""
    lists = ((record.ingredients, recipe.ingredients), (record.steps, recipe.steps))
    return all(new and old and _resemblance(new, old) < SAME_RECIPE_SHARE for new, old in lists)


def _resemblance(first: Sequence[str], second: Sequence[str]) -> float:
    """Return the share of the shorter text's pairs of characters that the other has, which a small edit keeps high."""
    first_pairs, second_pairs = (
        ["".join(pair) for line in lines for pair in pairwise(line)] for lines in (first, second)
    )
    return _shared(first_pairs, second_pairs)


def _has_similar_lines(record: Record, recipe: Recipe) -> bool:
    return _shared([*record.ingredients, *record.steps], [*recipe.ingredients, *recipe.steps]) >= SAME_RECIPE_SHARE


def _shared(first: Sequence[str], second: Sequence[str]) -> float:
    """Return the share of the shorter list's lines that the other list also has. An empty list shares all."""
    fewest = min(len(set(first)), len(set(second)))
    return len(set(first) & set(second)) / fewest if fewest else 1
