"""Serve catalogues that match the database. Each process keeps one snapshot, and renews it when a revision moves."""

import time
from dataclasses import dataclass
from threading import Lock
from typing import Any, NamedTuple

from recipes.dictionary.current import current_lexicon
from recipes.revisions import Revisions, fresh_revisions, in_request, once_per_request, revisions
from recipes.viewers import Viewer, household_id_of
from recommender.index.build import rebuild
from recommender.index.catalogue import Catalogue
from recommender.index.overlay import MOST_READ, Changes
from recommender.index.private import forget_parts, with_private_recipes
from recommender.index.segments import BaseIndex
from recommender.index.status import IndexMetadata, index_store
from recommender.models.attributes import current_weights

PATIENCE = 8  # Requests wait this many seconds for the scheduler's first index, which is enough for a small site.


class IndexUnavailableError(Exception):
    """There is no index of this database yet."""


class _Loaded(NamedTuple):
    name: str
    metadata: IndexMetadata
    base: BaseIndex


class _Snapshot(NamedTuple):
    published: str
    revisions: Revisions
    loaded: _Loaded
    changes: Changes
    catalogue: Catalogue
    is_superseded: bool  # If set, a newer generation is published, and this one serves until that is warmed.


class _Warmed(NamedTuple):
    loaded: _Loaded
    part: Catalogue
    dictionary: int


@dataclass
class _Process:
    snapshot: _Snapshot | None = None
    scheduled: bool = False
    missing_since: float = 0
    warmed: _Warmed | None = None
    tried: str = ""  # This names the last generation for which warming has ended, successfully or not.


_process, _renewing, _warming = _Process(), Lock(), Lock()


def catalogue_for(viewer: Viewer) -> Catalogue:
    """Return the recipes that the viewer may see. Every list starts here."""
    return _for_viewer(_snapshot(), viewer)


def public_catalogue() -> Catalogue:
    """Return the recipes that everyone may see, for work that is done on nobody's behalf, such as training."""
    return _snapshot().catalogue


def prepare_catalogue(viewer: Viewer) -> None:
    """Do the work of the viewer's next `catalogue_for` now, if this process has an index. It never waits for one."""
    if _process.scheduled and _process.snapshot and (snapshot := _unchanged() or _renew(may_build=False)):
        _for_viewer(snapshot, viewer)


def warm_next_generation(**kwargs: Any) -> None:
    """Load a generation that a request found published, and derive from it all that was derived from the current one.

    This runs after the response is sent, and meanwhile other threads go on serving the current generation.
    """
    held = _process.snapshot
    if not held or not held.is_superseded or held.published == _process.tried or not _warming.acquire(blocking=False):
        return
    try:
        if (loaded := _load()) and loaded.metadata.has_current_rules(held.revisions):
            part = Catalogue.of(loaded.name, loaded.base, held.catalogue.lexicon)
            part.derive_like(held.catalogue.base_part)
            _process.warmed = _Warmed(loaded, part, held.revisions.dictionary)
    finally:
        _process.tried = held.published
        _warming.release()


def rely_on_scheduler(scheduled: bool = True) -> None:
    """Declare that a scheduler keeps the index current, so that this process never builds one in its own memory."""
    _process.scheduled, _process.missing_since = scheduled, time.monotonic()


def index_is_ready() -> bool:
    """Return whether a valid index of this database is loaded, without building one or waiting for one."""
    return (_unchanged() or _renew(may_build=False)) is not None


def _for_viewer(snapshot: _Snapshot, viewer: Viewer) -> Catalogue:
    household_id = household_id_of(viewer)
    if household_id is None:
        return snapshot.catalogue
    return with_private_recipes(snapshot.catalogue, household_id, snapshot.revisions)


def _snapshot() -> _Snapshot:
    """Return the current snapshot. While nothing changes, this costs one query and the reading of one small file."""
    while (snapshot := _unchanged() or _renew(may_build=not _process.scheduled)) is None:
        if time.monotonic() > _process.missing_since + PATIENCE:
            raise IndexUnavailableError
        time.sleep(0.1)
    return snapshot


@once_per_request
def _published() -> str:
    return index_store().current_name()


def _unchanged() -> _Snapshot | None:
    held = _process.snapshot
    if not held or held.revisions != revisions() or held.published != _published():
        return None
    return held if not held.is_superseded or _may_defer(held.published) else None


def _renew(*, may_build: bool) -> _Snapshot | None:
    with _renewing:
        if snapshot := _unchanged():  # Another thread renewed it while this one waited.
            return snapshot
        snapshot = _renewed()
        if snapshot is None and _process.snapshot:
            _process.missing_since = time.monotonic()
        if may_build and (snapshot is None or _deserves_rebuild(snapshot)):
            rebuild(only_if_stale=True)
            snapshot = _renewed()
        _process.snapshot = snapshot
        return snapshot


def _deserves_rebuild(snapshot: _Snapshot) -> bool:
    """Return whether the overlay cannot cover the changes, or the site is so small that a rebuild costs no more."""
    metadata, now = snapshot.loaded.metadata, snapshot.revisions
    covered = snapshot.changes.complete and metadata.has_current_rules(now) and metadata.size > MOST_READ
    return not metadata.is_current(now) and not covered


def _may_defer(published: str) -> bool:
    """Return whether loading the published generation may be left to `warm_next_generation`."""
    return _process.scheduled and in_request() and published not in ("", _process.tried)


def _renewed() -> _Snapshot | None:
    held, published = _process.snapshot, index_store().current_name()
    if held and held.loaded.name == published:
        return _snapshot_of(held.loaded, published)
    if held and _may_defer(published) and (bridged := _bridged(held.loaded, published)):
        return bridged
    warmed = _process.warmed
    loaded = warmed.loaded if warmed and warmed.loaded.name == published else _load()
    # A generation whose files are deleted goes on serving from memory.
    snapshot = (loaded and _snapshot_of(loaded, published)) or (held and _snapshot_of(held.loaded, published))
    _process.warmed = None
    return snapshot


def _bridged(loaded: _Loaded, published: str) -> _Snapshot | None:
    """Return a snapshot of a superseded generation, if an overlay can bring it fully up to date."""
    snapshot = _snapshot_of(loaded, published) if loaded.metadata.has_current_rules(revisions()) else None
    return snapshot._replace(is_superseded=True) if snapshot and snapshot.changes.complete else None


def _snapshot_of(loaded: _Loaded, published: str) -> _Snapshot | None:
    """Return a generation with the changes since it was built, or None if it is not of this database."""
    now = fresh_revisions()  # Read before loading, they could be older than a generation that was just published.
    if not loaded.metadata.fits(now):
        return None
    held = _process.snapshot if _process.snapshot and _process.snapshot.revisions.epoch == now.epoch else None
    if held and held.loaded is loaded and held.revisions.recipes == now.recipes:
        changes = held.changes
    else:
        since = loaded.metadata.recipes
        changes = Changes.since(since, loaded.base) if since < now.recipes else Changes()
    base_part = _base_part(loaded, now)
    is_same = held and held.catalogue.base_part is base_part and held.changes == changes
    catalogue = held.catalogue if held and is_same else changes.applied_to(base_part, now)
    weights = held.catalogue.weights if held and held.revisions.weights == now.weights else current_weights()
    if catalogue.weights is not weights:
        catalogue = catalogue.joined(weights=weights)
    return _Snapshot(published, now, loaded, changes, catalogue, is_superseded=False)


def _base_part(loaded: _Loaded, now: Revisions) -> Catalogue:
    """Return the part for a generation with the current dictionary, reusing one that has caches if possible."""
    held, warmed = _process.snapshot, _process.warmed
    if held and held.loaded is loaded and held.revisions.dictionary == now.dictionary:
        return held.catalogue.base_part
    forget_parts()
    if warmed and warmed.loaded is loaded and warmed.dictionary == now.dictionary:
        return warmed.part
    return Catalogue.of(loaded.name, loaded.base, current_lexicon())


def _load() -> _Loaded | None:
    generation = index_store().load()
    if not generation or not (metadata := IndexMetadata.of(generation.facts)):
        return None
    # The checksum reads the whole file, so it is tested only in a process's first generation of this database.
    if not _process.snapshot and not (metadata.fits(fresh_revisions()) and index_store().load(verify=True)):
        return None
    return _Loaded(generation.name, metadata, generation["base"])
