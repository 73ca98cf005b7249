"""The catalogue as the database has it now. Each process keeps one snapshot, and renews it when a revision moves."""

import time
from dataclasses import dataclass, replace
from threading import Lock
from typing import NamedTuple

from recipes.dictionary.current import current_lexicon
from recipes.revisions import Revisions, fresh_revisions, revisions
from recipes.viewers import Viewer
from recommender.engine.packing import unpack
from recommender.index.build import rebuild
from recommender.index.catalogue import Catalogue
from recommender.index.overlay import MOST_READ, Changes
from recommender.index.segments import BaseIndex
from recommender.index.status import IndexMetadata, index_store, published_metadata
from recommender.models.attributes import current_weights

PATIENCE = 8  # seconds that requests wait for a follower's first index: enough for a small site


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
    return public_catalogue()


def public_catalogue() -> Catalogue:
    """Return the recipes that everyone may see, for work that is done on nobody's behalf, such as training."""
    while (catalogue := _unchanged() or _renew(may_build=not _process.scheduled)) is None:
        if time.monotonic() > _process.missing_since + PATIENCE:
            raise IndexUnavailableError
        time.sleep(0.1)
    return catalogue


def rely_on_scheduler(scheduled: bool = True) -> None:
    """Declare that a follower keeps the index current, so that this process never builds one in its own memory."""
    _process.scheduled, _process.missing_since = scheduled, time.monotonic()


def index_is_ready() -> bool:
    """Whether a valid index of this database is loaded. Builds nothing and waits for nothing."""
    return (_unchanged() or _renew(may_build=False)) is not None


def _unchanged() -> Catalogue | None:
    held = _process.snapshot
    if held and held.revisions == revisions() and held.published == index_store().current_name():
        return held.catalogue
    return None


def _renew(*, may_build: bool) -> Catalogue | None:
    with _renewing:
        if catalogue := _unchanged():  # another thread came first
            return catalogue
        snapshot = _renewed()
        if snapshot is None and _process.snapshot:
            _process.missing_since = time.monotonic()
        if may_build and (snapshot is None or _deserves_rebuild(snapshot)):
            rebuild(only_if_stale=True)
            snapshot = _renewed()
        _process.snapshot = snapshot
        return snapshot.catalogue if snapshot else None


def _deserves_rebuild(snapshot: _Snapshot) -> bool:
    """Without a follower: when the overlay cannot bridge the change, or a rebuild costs no more than it would."""
    metadata, now = snapshot.loaded.metadata, snapshot.revisions
    bridged = snapshot.changes.complete and metadata.has_todays_rules(now) and metadata.size > MOST_READ
    return not metadata.is_current(now) and not bridged


def _renewed() -> _Snapshot | None:
    held, published = _process.snapshot, index_store().current_name()
    # A generation whose files are deleted serves on from memory.
    candidates = [_load() if not held or held.published != published else None, held and held.loaded]
    now = fresh_revisions()  # after loading, or a generation published just now would seem to be of the future
    loaded = next((loaded for loaded in candidates if loaded and loaded.metadata.fits(now)), None)
    if loaded is None:
        return None
    changes = (
        Changes.since(loaded.metadata.recipes, loaded.base) if loaded.metadata.recipes < now.recipes else Changes()
    )
    if held and held.loaded is loaded and held.changes == changes and held.revisions.dictionary == now.dictionary:
        same_weights = held.revisions.weights == now.weights
        catalogue = held.catalogue if same_weights else replace(held.catalogue, weights=current_weights())
    else:
        lexicon = current_lexicon()
        overlay = changes.overlay(loaded.base, lexicon)
        catalogue = Catalogue(loaded.name, loaded.base, overlay, lexicon, current_weights())
    return _Snapshot(published, now, loaded, changes, catalogue)


def _load() -> _Loaded | None:
    if not (glance := published_metadata()) or not glance.fits(fresh_revisions()):
        return None  # without reading all of it, which every request would do until the rebuild ends
    generation = index_store().load(verify=not _process.snapshot)
    if generation and (metadata := IndexMetadata.of(generation.facts)):
        return _Loaded(generation.name, metadata, unpack(BaseIndex, generation.arrays))
    return None


current_catalogue = public_catalogue
