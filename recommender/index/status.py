"""Say where this machine's index is, whether it is current, and how far a rebuild has come."""

import json
import shutil
from collections.abc import Container, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Self

from django.conf import settings
from django.db.models import Model
from filelock import Timeout

from recipes.revisions import Revisions
from recommender.fingerprint import index_fingerprint
from recommender.index.store import Store, store_in


def index_store() -> Store:
    return store_in(settings.DATA_DIR, "index")


def overlay_store() -> Store:
    return Store(index_store().folder / "overlay")


def household_store(household_id: int) -> Store:
    return Store(index_store().folder / "households" / str(household_id))


def discard_household_store(instance: Model, **kwargs: Any) -> None:
    """Remove the indexed text of a deleted household's recipes from this machine."""
    shutil.rmtree(household_store(instance.pk).folder, ignore_errors=True)


def discard_household_stores(kept: Container[int]) -> None:
    """Remove the stores of all households but the kept ones."""
    for folder in index_store().folder.glob("households/*"):
        if not (folder.name.isdigit() and int(folder.name) in kept):
            shutil.rmtree(folder, ignore_errors=True)


def current_bounds() -> list[float]:
    return [settings.MIN_DF, settings.MAX_DF]


@dataclass(frozen=True)
class IndexMetadata:
    """The metadata of a generation says what it was built from, and at what cost."""

    epoch: str
    recipes: int
    dictionary: int
    bounds: list[float]
    size: int
    finished: float  # This is in seconds since 1970.
    seconds: float
    fingerprint: str = field(default_factory=index_fingerprint)

    @classmethod
    def of(cls, facts: Mapping[str, Any] | None) -> Self | None:
        """Return the metadata in a generation's facts, or None if there are none or other code built the generation."""
        return cls(**facts) if facts and facts.get("fingerprint") == index_fingerprint() else None

    def fits(self, now: Revisions) -> bool:
        """Return whether the generation is of this database.

        A database put back to an older state counts as another.
        """
        return self.epoch == now.epoch and self.recipes <= now.recipes and self.dictionary <= now.dictionary

    def is_current(self, now: Revisions) -> bool:
        return self.epoch == now.epoch and self.recipes == now.recipes and self.has_current_rules(now)

    def has_current_rules(self, now: Revisions) -> bool:
        return self.dictionary == now.dictionary and self.bounds == current_bounds()


def published_metadata(*, verify: bool = False) -> IndexMetadata | None:
    return IndexMetadata.of(index_store().facts(verify=verify))


@dataclass(frozen=True)
class Progress:
    """This holds the progress of the running rebuild or, with `failure`, the error that ended the last one."""

    read: int = 0
    total: int = 0
    failure: str = ""

    def record(self) -> None:
        with suppress(OSError):  # On a full disk, the rebuild's own error says more.
            _progress_file().write_text(json.dumps(asdict(self)))

    @classmethod
    def recorded(cls) -> Self:
        try:
            return cls(**json.loads(_progress_file().read_bytes()))
        except (OSError, ValueError):
            return cls()


def is_building() -> bool:
    try:
        with index_store().lock().acquire(blocking=False):
            return False
    except Timeout:
        return True


def _progress_file() -> Path:
    return index_store().folder / "progress.json"
