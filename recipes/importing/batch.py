"""Decide what becomes of a batch of arrivals, and write it in one short transaction."""

from dataclasses import dataclass, field

from django.db import transaction

from common.messages import Message, gettext_noop
from food.lexicon import Lexicon
from recipes import revisions
from recipes.formats.files import Remark
from recipes.importing.identity import DuplicateMatcher, IncomingRecord, Known
from recipes.importing.photo_intake import PhotoIntake
from recipes.importing.records import CONTENT, infer_missing, recipe_of, record_of
from recipes.importing.report import Outcome
from recipes.models import Origin, Recipe
from recipes.models.recipe import new_key

_EDITED = gettext_noop("“%(title)s” was edited on this site, and stays as edited.")
_DELETED = gettext_noop("“%(title)s” was deleted on this site, and stays deleted.")
_STRANGER = gettext_noop("The id %(id)s is another dish's, from a file of the same name. This one is added beside it.")


@dataclass
class ImportBatch:
    """Nothing slow happens under the write lock, so members go on rating while an import runs."""

    acquaintance: DuplicateMatcher
    intake: PhotoIntake
    overwrite: bool
    outcomes: list[tuple[Outcome, IncomingRecord]] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    writes: list[tuple[Recipe, Origin]] = field(default_factory=list)
    claimed: set[int] = field(default_factory=set)  # the origins of its arrivals

    def add(self, arrival: IncomingRecord, known: Known | None) -> None:
        if known and known.origin:
            self.claimed.add(known.origin.pk)
        self.outcomes.append((self._meet(arrival, known) if known else self._welcome(arrival), arrival))

    def write(self, lexicon: Lexicon, seen: int) -> bool:
        """False, with nothing written, when someone else has changed recipes since the revision `seen`."""
        if not self.writes:
            return True
        for recipe, _ in self.writes:
            infer_missing(recipe, lexicon)
        with transaction.atomic():
            if (revision := revisions.advance("recipes")) != seen + 1:
                transaction.set_rollback(True)
                return False
            self._insert(revision)
        self.claimed.update(origin.pk for _, origin in self.writes)
        return True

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

    def _welcome(self, arrival: IncomingRecord) -> Outcome:
        origin = Origin(source=arrival.record.source, source_id=arrival.record.id)
        if self.acquaintance.is_id_taken(arrival):
            self.remarks.append(Remark(arrival.found.place, Message(_STRANGER, id=origin.source_id)))
            origin.source_id = ""
        self._plan(arrival, origin, None)
        return Outcome.ADDED

    def _meet(self, arrival: IncomingRecord, known: Known) -> Outcome:
        recipe, origin = known
        arrival = arrival.correcting(recipe) if recipe else arrival
        is_same = recipe is not None and record_of(recipe).authored == arrival.record.authored
        if known.is_edited and not self.overwrite and not is_same:
            message = Message(_EDITED if recipe else _DELETED, title=arrival.record.title)
            self.remarks.append(Remark(arrival.found.place, message))
            return Outcome.KEPT
        if recipe and is_same and ((known.is_edited and not self.overwrite) or self._has_its_photos(arrival, recipe)):
            return Outcome.UNCHANGED
        self._plan(arrival, origin or Origin(source=arrival.record.source, source_id=arrival.record.id), recipe)
        return Outcome.UPDATED if recipe else Outcome.ADDED

    def _has_its_photos(self, arrival: IncomingRecord, recipe: Recipe) -> bool:
        return self.intake.photos(arrival.found, recipe) == (recipe.photo, recipe.step_photos)

    def _plan(self, arrival: IncomingRecord, origin: Origin, old: Recipe | None) -> None:
        if old and any(old.pk == planned.pk for planned, _ in self.writes):  # under its id and also under its key
            return
        recipe, holders = recipe_of(arrival.record), self.acquaintance.holders
        recipe.photo, recipe.step_photos = self.intake.photos(arrival.found, old)
        recipe.source, origin.title, origin.fingerprint = origin.source, recipe.title, arrival.fingerprint
        if old:
            recipe.pk, recipe.key = old.pk, old.key
        else:
            recipe.key = next((key for key in arrival.keys if key not in holders), None) or new_key()
            holders[recipe.key] = recipe
        self.writes.append((recipe, origin))
