"""Serve catalogues that match the database. Each process keeps one snapshot, and renews it when a revision moves."""

import time
from dataclasses import dataclass
from threading import Lock
from typing import NamedTuple

from recipes.dictionary.current import current_lexicon
from recipes.revisions import Revisions, fresh_revisions, revisions
from recipes.viewers import Viewer
from recommender.index.build import rebuild
from recommender.index.catalogue import Catalogue
from recommender.index.overlay import MOST_READ, Changes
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


@dataclass
class _Process:
    snapshot: _Snapshot | None = None
    scheduled: bool = False
    missing_since: float = 0


_process, _renewing = _Process(), Lock()


def catalogue_for(viewer: Viewer) -> Catalogue:
    """Return the recipes that the viewer may see. Every list starts here."""
    return _snapshot().catalogue


def public_catalogue() -> Catalogue:
    """Return the recipes that everyone may see, for work that is done on nobody's behalf, such as training."""
    return _snapshot().catalogue


def rely_on_scheduler(scheduled: bool = True) -> None:
    """Declare that a scheduler keeps the index current, so that this process never builds one in its own memory."""
    _process.scheduled, _process.missing_since = scheduled, time.monotonic()


def index_is_ready() -> bool:
    """Return whether a valid index of this database is loaded, without building one or waiting for one."""
    return (_unchanged() or _renew(may_build=False)) is not None


def _snapshot() -> _Snapshot:
    """Return the current snapshot. While nothing changes, this costs one query and the reading of one small file."""
    while (snapshot := _unchanged() or _renew(may_build=not _process.scheduled)) is None:
        if time.monotonic() > _process.missing_since + PATIENCE:
            raise IndexUnavailableError
        time.sleep(0.1)
    return snapshot


def _unchanged() -> _Snapshot | None:
    held = _process.snapshot
    if held and held.revisions == revisions() and held.published == index_store().current_name():
        return held
    return None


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


def _renewed() -> _Snapshot | None:
    held, published = _process.snapshot, index_store().current_name()
    # A generation whose files are deleted goes on serving from memory.
    candidates = [_load() if not held or held.published != published else None, held and held.loaded]
    now = fresh_revisions()  # Read before loading, they could be older than a generation that was just published.
    loaded = next((loaded for loaded in candidates if loaded and loaded.metadata.fits(now)), None)
    if loaded is None:
        return None
    since = loaded.metadata.recipes
    changes = Changes.since(since, loaded.base) if since < now.recipes else Changes()
    if held and held.loaded is loaded and held.revisions.dictionary == now.dictionary:
        catalogue = held.catalogue if held.changes == changes else changes.applied_to(held.catalogue.base_part, now)
        weights = held.catalogue.weights if held.revisions.weights == now.weights else current_weights()
    else:
        catalogue = changes.applied_to(Catalogue.of(loaded.name, loaded.base, current_lexicon()), now)
        weights = current_weights()
    if catalogue.weights is not weights:
        catalogue = catalogue.joined(weights=weights)
    return _Snapshot(published, now, loaded, changes, catalogue)


def _load() -> _Loaded | None:
    store = index_store()
    generation = store.load()
    metadata = generation and IndexMetadata.of(generation.facts)
    if not generation or not metadata or not metadata.fits(fresh_revisions()):
        return None
    # The checksum reads the whole file, so only the first generation that a process loads is verified.
    if not _process.snapshot and not store.load(verify=True):
        return None
    return _Loaded(generation.name, metadata, generation["base"])


current_catalogue = public_catalogue
