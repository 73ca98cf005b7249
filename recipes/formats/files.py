"""Describe a file that is being read, and the records and problems that a reader finds in it."""

import gzip
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePath
from urllib.parse import unquote

from common.messages import BadInputError, Message, gettext_noop
from recipes.formats.decoding import decode
from recipes.formats.limits import FILE_MEGABYTES, MEGABYTE
from recipes.formats.record import Record

JSON_SUFFIXES = {".json", ".jsonld", ".jsonl", ".ndjson", ".paprikarecipe"}
PHOTO_SUFFIXES = {".jpg", ".jpeg", ".png", ".webp", ".gif", ".avif", ".heic", ".heif"}


@dataclass(frozen=True)
class File:
    path: Path
    root: Path  # the folder that no reference from this file may leave
    label: str  # how a report names it: export.zip/soups/recipe.json
    source: str  # the source of records that name none

    @property
    def suffix(self) -> str:
        return PurePath(self.path.name.lower().removesuffix(".gz")).suffix

    def text(self, megabytes: int = FILE_MEGABYTES) -> str:
        text = decode(read_bytes(self.path, megabytes), western=self.suffix not in JSON_SUFFIXES)
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def beside(self, reference: str) -> Path | None:
        """Return the file that a relative reference names, if it exists inside the root."""
        for spelling in (reference, unquote(reference)):
            try:
                path = (self.path.parent / spelling.replace("\\", "/")).resolve()
                if path.is_relative_to(self.root.resolve()) and path.is_file():
                    return path
            except (OSError, ValueError, RuntimeError):  # The path is too long, holds a NUL or loops.
                continue
        return None

    def place(self, within: int | str = "") -> str:
        return f"{self.label}:{within}" if within else self.label

    def find(self, build: Callable[[], Record], within: int | str = "", source: str = "") -> "Found | Refusal":
        """Return the checked record that `build` makes, or the cause of its failure."""
        try:
            return Found(self.place(within), build().checked(), self, source or self.source)
        except BadInputError as error:
            return Refusal(self.place(within), error)

    def find_each(self, builds: Sequence[Callable[[], Record]]) -> Iterator["Found | Refusal"]:
        """Yield what each of `builds` makes. Several recipes of one file are told apart by their numbers."""
        return (self.find(build, f"#{number}" if len(builds) > 1 else "") for number, build in enumerate(builds, 1))


@dataclass(frozen=True)
class Found:
    """This is a record that was read, with the place where it stood."""

    place: str
    record: Record
    file: File
    source: str  # It stands in when neither the record nor the user names a source.
    was_private: bool = False  # The program that it came from did not show it to everyone.

    @property
    def is_named_after_file(self) -> bool:
        """Return whether `source` is the name of the file or of its sheet, rather than that of a program."""
        return self.source.startswith(self.file.source)


@dataclass(frozen=True)
class Refusal:
    """A refusal reports a record or file that cannot be loaded, with the cause."""

    place: str
    message: Message


@dataclass(frozen=True)
class Remark:
    """A remark reports something that did not stop a record from loading, such as a photo that was left out."""

    place: str
    message: Message


Finding = Found | Refusal | Remark


def read_bytes(path: Path, megabytes: int = FILE_MEGABYTES) -> bytes:
    """Return the contents of a file, gunzipped where it is gzipped, within a limit."""
    try:
        check_size(path.stat().st_size, megabytes)
        return _gunzip(path, megabytes) if is_gzipped(path) else path.read_bytes()
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise damaged(error) from error
    except OSError as error:
        raise unreadable(error) from error


def is_gzipped(path: Path) -> bool:
    with path.open("rb") as stream:
        return stream.read(2) == b"\x1f\x8b"


def _gunzip(path: Path, megabytes: int) -> bytes:
    """Return the unpacked contents. They are measured first, so that a bomb is refused without filling memory."""
    with gzip.open(path) as stream:
        check_size(stream.seek(megabytes * MEGABYTE + 1), megabytes)
        stream.rewind()
        return stream.read()


def check_size(size: int, megabytes: int) -> None:
    if size > megabytes * MEGABYTE:
        raise BadInputError(gettext_noop("The file is larger than the limit of %(limit)s MB."), limit=megabytes)


def damaged(error: Exception) -> BadInputError:
    return BadInputError(gettext_noop("The file is damaged or cut short: %(cause)s"), cause=str(error)[:200])


def unreadable(error: OSError) -> BadInputError:
    return BadInputError(gettext_noop("The file cannot be read: %(cause)s"), cause=error.strerror or str(error))
