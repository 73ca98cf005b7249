"""Decide whether each record of a batch adds a recipe, updates one or is left out, and write all in one transaction."""

from dataclasses import dataclass, field
from functools import cached_property

from django.db import transaction

from common.messages import Message, gettext_noop
from food.lexicon import Lexicon
from recipes import revisions
from recipes.dictionary.current import current_lexicon
from recipes.formats.files import Remark
from recipes.importing.identity import DuplicateMatcher, IncomingRecord, Match
from recipes.importing.photo_intake import PhotoIntake
from recipes.importing.records import CONTENT, recipe_of, record_of
from recipes.importing.report import Outcome
from recipes.models import Origin, Recipe

_EDITED = gettext_noop("“%(title)s” was edited on this site, and stays as edited.")
_DELETED = gettext_noop("“%(title)s” was deleted on this site, and stays deleted.")
_ID_TAKEN = gettext_noop("The id %(id)s is another dish's, from a file of the same name. This one is added beside it.")


@dataclass
class ImportBatch:
    """A batch plans all its writes before it takes the write lock, so that members can go on rating during an import.

    Each recipe is written with its `Origin`, which records its source, so that a later import can match it again.
    """

    matcher: DuplicateMatcher
    intake: PhotoIntake
    overwrite: bool  # whether a record also replaces a recipe that was edited or deleted on the site
    room: float  # how many more recipes may be added
    outcomes: list[tuple[Outcome, IncomingRecord]] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    writes: list[tuple[Recipe, Origin]] = field(default_factory=list)
    claimed: set[int] = field(default_factory=set)  # the ids of the origins that its records matched

    def add(self, incoming: IncomingRecord, match: Match | None) -> None:
        """Plan what to do with a record. `match` is what the site already holds of it, or None if it is new."""
        if match and match.origin:
            self.claimed.add(match.origin.pk)
        self.outcomes.append((self._reconcile(incoming, match) if match else self._add_new(incoming), incoming))

    @property
    def counter(self) -> revisions.Counter:
        """Return the name of the revision that this batch raises: that of private recipes, or that of public ones."""
        return "private" if self.matcher.household_id else "recipes"

    def write(self, seen: revisions.Revisions) -> bool:
        """Write the batch. Return False, with nothing written, if recipes have changed since the revisions `seen`."""
        if not self.writes:
            return True
        with transaction.atomic():
            if (revision := revisions.advance(self.counter)) != getattr(seen, self.counter) + 1:
                transaction.set_rollback(True)
                return False
            self._insert(revision)
        self.claimed.update(origin.pk for _, origin in self.writes)
        return True

    @cached_property
    def _lexicon(self) -> Lexicon:
        """Return the site's lexicon, which outside a request costs a query each time that it is asked for."""
        return current_lexicon()

    def _insert(self, revision: int) -> None:
        for recipe, origin in self.writes:
            recipe.revision = origin.revision = revision
        recipes, origins = zip(*self.writes, strict=True)
        Recipe.objects.bulk_create(
            recipes, update_conflicts=True, unique_fields=["id"], update_fields=[*CONTENT, "revision"]
        )
        for recipe, origin in self.writes:
            origin.recipe = recipe
        Origin.objects.bulk_create(
            origins,
            update_conflicts=True,
            unique_fields=["id"],
            update_fields=["recipe", "title", "fingerprint", "revision"],
        )

    def _add_new(self, incoming: IncomingRecord) -> Outcome:
        if self.room < 1:
            return Outcome.REFUSED
        self.room -= 1
        origin = Origin(source=incoming.record.source, source_id=incoming.record.id)
        if self.matcher.is_id_taken(incoming):
            self.remarks.append(Remark(incoming.found.place, Message(_ID_TAKEN, id=origin.source_id)))
            origin.source_id = ""
        self._queue_write(incoming, origin, None)
        return Outcome.ADDED

    def _reconcile(self, incoming: IncomingRecord, match: Match) -> Outcome:
        """Plan an update for a known record, unless nothing differs or an edit made on the site must be kept."""
        recipe, origin = match
        if recipe and incoming.record.inferred:
            incoming = incoming.with_corrections_stated(recipe, self._lexicon)
        is_same = recipe is not None and record_of(recipe).authored == incoming.record.authored
        if match.is_edited and not self.overwrite and not is_same:
            message = Message(_EDITED if recipe else _DELETED, title=incoming.record.title)
            self.remarks.append(Remark(incoming.found.place, message))
            return Outcome.KEPT
        if recipe and is_same and ((match.is_edited and not self.overwrite) or self._has_its_photos(incoming, recipe)):
            return Outcome.UNCHANGED
        self._queue_write(
            incoming, origin or Origin(source=incoming.record.source, source_id=incoming.record.id), recipe
        )
        return Outcome.UPDATED if recipe else Outcome.ADDED

    def _has_its_photos(self, incoming: IncomingRecord, recipe: Recipe) -> bool:
        return self.intake.photos(incoming.found, recipe) == (recipe.photo, recipe.step_photos)

    def _queue_write(self, incoming: IncomingRecord, origin: Origin, old: Recipe | None) -> None:
        """Queue the write of a record as a new recipe, or in place of the `old` one."""
        if old and any(old.pk == planned.pk for planned, _ in self.writes):  # Two records matched it, by id and by key.
            return
        recipe = recipe_of(incoming.record)
        recipe.household_id = self.matcher.household_id
        recipe.photo, recipe.step_photos = self.intake.photos(incoming.found, old)
        recipe.source, origin.title, origin.fingerprint = origin.source, recipe.title, incoming.fingerprint
        if old:
            recipe.pk, recipe.key = old.pk, old.key
        else:
            recipe.key = self.matcher.claim_key(incoming)
        self.writes.append((recipe, origin))
