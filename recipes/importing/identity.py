"""Tell which recipe of the site, if any, an arriving record is."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.db.models import Q

from recipes.formats.files import Found
from recipes.formats.record import FIELD_CHARACTERS, Record
from recipes.importing.records import OWN_SOURCE
from recipes.models import Origin, Recipe

ALIKE = 0.5  # the share of lines in common from which a namesake without an id is the same recipe, corrected


@dataclass(frozen=True)
class IncomingRecord:
    """A record on its way in; its `source` is settled."""

    found: Found
    fingerprint: str
    is_source_named: bool  # by the record or the user, rather than taken from a file's name

    @property
    def record(self) -> Record:
        return self.found.record

    @property
    def keys(self) -> list[str]:
        """The keys that it may get, best first: its id, unless another source's recipe holds that."""
        record = self.record
        if not record.id:
            return [self.fingerprint[:12], self.fingerprint]
        source = hashlib.blake2b(record.source.encode(), digest_size=3).hexdigest()
        stem = record.id[: FIELD_CHARACTERS["id"] - 13]  # an exported key is read back as an id
        return [record.id, f"{stem}-{source}", f"{stem}-{self.fingerprint[:12]}"]

    def correcting(self, recipe: Recipe) -> "IncomingRecord":
        """Whoever changes a guessed label in an export states it, though the row still marks it as inferred."""
        guessed = (name for name in self.record.inferred if name in recipe.inferred)
        inferred = [name for name in guessed if getattr(self.record, name) == getattr(recipe, name)]
        if inferred == self.record.inferred:
            return self
        record = replace(self.record, inferred=inferred)
        return replace(self, found=replace(self.found, record=record), fingerprint=record.fingerprint)


class Known(NamedTuple):
    recipe: Recipe | None  # None once deleted
    origin: Origin | None  # None when written on the site

    @property
    def is_edited(self) -> bool:
        return not (self.recipe and self.origin) or self.recipe.revision != self.origin.revision


class DuplicateMatcher:
    """What the database knows of one batch of arrivals, from two queries."""

    def __init__(self, arrivals: list[IncomingRecord]) -> None:
        ids = {arrival.record.id for arrival in arrivals} - {""}
        titles = {arrival.record.title for arrival in arrivals if not arrival.record.id}
        wanted = Q(source_id__in=ids) | Q(fingerprint__in=[arrival.fingerprint for arrival in arrivals])
        self._by_id: dict[tuple[str, str], Origin] = {}
        self._by_content: dict[str, list[Origin]] = defaultdict(list)
        self._by_title: dict[tuple[str, str], list[Origin]] = defaultdict(list)
        for origin in Origin.objects.filter(wanted | Q(title__in=titles, source_id="")).select_related("recipe"):
            self._by_id[origin.source, origin.source_id] = origin
            self._by_content[origin.fingerprint].append(origin)
            self._by_title[origin.source, origin.title].append(origin)
        keys = [key for arrival in arrivals for key in arrival.keys]
        self.holders = {recipe.key: recipe for recipe in Recipe.objects.filter(key__in=keys).select_related("origin")}

    def recognise(self, arrival: IncomingRecord) -> Known | None:
        """By its id at its source, else as the same content under another name."""
        known = self._with_its_id(arrival)
        if known and not _is_stranger(arrival, known):
            return known
        return next(self._with_its_content(arrival.fingerprint, "" if known else arrival.record.id), None)

    def is_id_taken(self, arrival: IncomingRecord) -> bool:
        return self._with_its_id(arrival) is not None

    def namesakes(self, arrival: IncomingRecord) -> list[Origin]:
        """For a record without an id: the recipes from its source that it may be a correction of."""
        record = arrival.record
        origins = [] if record.id else self._by_title[record.source, record.title]
        return [
            origin
            for origin in origins
            if origin.recipe and not origin.source_id and _likeness(record, origin.recipe) >= ALIKE
        ]

    def _with_its_id(self, arrival: IncomingRecord) -> Known | None:
        record = arrival.record
        if not record.id:
            return None
        if origin := self._by_id.get((record.source, record.id)):
            return Known(origin.recipe, origin)
        holders = (self.holders[key] for key in arrival.keys if key in self.holders and self.holders[key].pk)
        ours = (recipe for recipe in holders if (recipe.source or OWN_SOURCE) == record.source)
        return next((Known(recipe, getattr(recipe, "origin", None)) for recipe in ours), None)  # from an export

    def _with_its_content(self, fingerprint: str, source_id: str) -> Iterator[Known]:
        """Under two different ids the same content stays two recipes: ratings may refer to either."""
        for origin in self._by_content[fingerprint]:
            key = origin.recipe.key if origin.recipe else None
            if not (source_id and origin.source_id) or source_id in (origin.source_id, key):
                yield Known(origin.recipe, origin)


def _is_stranger(arrival: IncomingRecord, known: Known) -> bool:
    """Two files can share a name and both count from 1. Then nothing but the id is the same."""
    record, recipe = arrival.record, known.recipe
    if arrival.is_source_named or not (recipe and known.origin and record.ingredients and recipe.ingredients):
        return False
    is_namesake = any(title in record.title or record.title in title for title in (recipe.title, known.origin.title))
    return not is_namesake and _likeness(record, recipe) < ALIKE / 2


def _likeness(record: Record, recipe: Recipe) -> float:
    ours, theirs = {*record.ingredients, *record.steps}, {*recipe.ingredients, *recipe.steps}
    return len(ours & theirs) / fewest if (fewest := min(len(ours), len(theirs))) else 1
