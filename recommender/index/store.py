"""Store generations in a folder. A generation is a set of named values that is published in one atomic step."""

import json
import os
import secrets
import shutil
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from filelock import FileLock

from recommender.engine.packing import Packer, unpack

MANIFEST, ARRAYS = "manifest.json", "arrays.npy"
SMALLEST_MAPPED = 1 << 20  # A file of fewer bytes is read into memory, since each mapping holds a file descriptor.


@dataclass(frozen=True)
class Generation:
    """A generation is one published version of the index.

    `facts` say what it was made from, and `generation[name]` unpacks one value.
    """

    name: str
    facts: dict[str, Any]
    outlines: dict[str, Any]
    buffer: np.ndarray

    def __getitem__(self, name: str) -> Any:
        return unpack(self.outlines[name], self.buffer)


@dataclass(frozen=True)
class Store:
    """A store keeps generations in a folder.

    Readers need no lock. A writer holds `lock()` from before it reads its sources until it has published.
    """

    folder: Path

    def lock(self) -> FileLock:
        """Return a lock between processes, which the system releases when its holder dies."""
        self.folder.mkdir(parents=True, exist_ok=True)
        return FileLock(self.folder / "lock")

    def current_name(self) -> str:
        """Return the name of the published generation, or "". This is cheap enough to call on every request."""
        try:
            with self._pointer.open("rb", buffering=0) as pointer:
                return pointer.read().decode("ascii", "replace")
        except OSError:
            return ""

    def publish(self, values: Mapping[str, Any], facts: Mapping[str, Any]) -> str:
        """Write a generation and make it the current one. If that fails, as on a full disk, the old one stays."""
        name = f"generation-{secrets.token_hex(6)}"
        self._clear()
        try:
            _write(self.folder / name, values, facts)
            with _durable(self.folder / "next") as pointer:
                pointer.write(name.encode())
            (self.folder / "next").replace(self._pointer)
        finally:
            self._clear()
        return name

    def facts(self, *, verify: bool = False) -> dict[str, Any] | None:
        """Return the current generation's facts, or None if it is missing or damaged."""
        generation = self.load(verify=verify)
        return generation.facts if generation else None

    def load(self, *, verify: bool = False) -> Generation | None:
        """Return the current generation, or None if it is missing, truncated or, with `verify`, fails its checksum."""
        tried = ""
        while (name := self.current_name()) != tried:  # A writer may replace it while it is being opened.
            tried = name
            try:
                return _read(self.folder / name, verify)
            except (OSError, ValueError, KeyError, TypeError):
                continue
        return None

    @cached_property
    def _pointer(self) -> Path:
        """Return the file that names the published generation."""
        return self.folder / "current"

    def _clear(self) -> None:
        """Remove all but the current generation. Processes that have mapped one keep its contents."""
        current = self.current_name()
        for folder in self.folder.glob("generation-*"):
            if folder.name != current:
                shutil.rmtree(folder, ignore_errors=True)


@lru_cache(maxsize=8)  # Every request asks for a store.
def store_in(parent: Path, name: str) -> Store:
    return Store(Path(parent, name))


def _write(folder: Path, values: Mapping[str, Any], facts: Mapping[str, Any]) -> None:
    folder.mkdir(parents=True)
    packer, path = Packer(), folder / ARRAYS
    outlines = {name: packer.outline(value) for name, value in values.items()}
    with _durable(path) as file:
        np.lib.format.write_array_header_1_0(file, {"descr": "|u1", "fortran_order": False, "shape": (packer.size,)})
        file.writelines(chunk.data for chunk in packer.chunks)
    manifest = {"facts": facts, "size": path.stat().st_size, "checksum": _checksum(path), "outlines": outlines}
    with _durable(folder / MANIFEST) as file:
        file.write(json.dumps(manifest).encode())


def _read(folder: Path, verify: bool) -> Generation:
    manifest, path = json.loads((folder / MANIFEST).read_bytes()), folder / ARRAYS
    if path.stat().st_size != manifest["size"] or (verify and _checksum(path) != manifest["checksum"]):
        raise ValueError(f"{path} is damaged")
    buffer = np.load(path, mmap_mode="r" if manifest["size"] >= SMALLEST_MAPPED else None)
    buffer.flags.writeable = False
    return Generation(folder.name, manifest["facts"], manifest["outlines"], buffer)


@contextmanager
def _durable(path: Path) -> Iterator[BinaryIO]:
    with path.open("wb") as file:
        yield file
        file.flush()
        os.fsync(file.fileno())


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        for block in iter(partial(file.read, 1 << 20), b""):
            checksum = zlib.crc32(block, checksum)
    return checksum
