"""Unpack zip and tar archives into a scratch folder, within the limits and never outside it."""

import lzma
import shutil
import stat
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import IO

from common.messages import BadInputError, Message, gettext_noop
from recipes.formats.decoding import decode
from recipes.formats.files import File, Refusal, check_size, damaged
from recipes.formats.limits import ARCHIVE_ENTRIES, FILE_MEGABYTES, MEGABYTE, UNPACKED_MEGABYTES

_UTF8_NAMES = 0x800  # a bit of a zip entry's flags
_WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
# zipfile raises RuntimeError for a password, and for a method of compression that Python lacks.
_DAMAGE = (
    zipfile.BadZipFile,
    tarfile.TarError,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
)


@dataclass(frozen=True)
class ArchiveMember:
    name: str
    size: int
    is_link: bool
    stream: Callable[[], IO[bytes]]


def is_archive(path: Path) -> bool:
    """Return whether the contents are a zip or tar, whatever the name. A workbook is a zip, but no archive."""
    try:
        with path.open("rb") as stream:
            if stream.read(2) != b"PK":
                return path.suffix.lower() == ".zip" or _is_tar(path)
        with zipfile.ZipFile(path) as archive:
            return _WORKBOOK_PARTS.isdisjoint(archive.namelist())
    except _DAMAGE:
        return path.suffix.lower() in {".zip", ".tar", ".tgz"}  # so that unpacking names the damage


def _is_tar(path: Path) -> bool:
    with tarfile.open(path) as archive:
        return archive.next() is not None


class Unpacker:
    """This unpacks the archives of one import, nested ones included, within one limit on entries and size."""

    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self.entries = 0
        self.size = 0

    def unpack(self, file: File) -> tuple[Path, list[Refusal]]:
        """Return a new folder with the archive's files, and a refusal for each entry that was left out."""
        folder = Path(tempfile.mkdtemp(dir=self.scratch))
        list_entries = self._zip_entries if zipfile.is_zipfile(file.path) else self._tar_entries
        try:
            outcomes = [(entry.name, _extract(entry, folder)) for entry in list_entries(file.path)]
        except BadInputError:
            raise
        except _DAMAGE as error:
            raise damaged(error) from error
        return folder, [Refusal(f"{file.label}/{name}", cause) for name, cause in outcomes if cause]

    def _zip_entries(self, path: Path) -> Iterator[ArchiveMember]:
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
            for member in members:  # zipfile reads no more than an entry declares.
                self._count(member.file_size)
            for member, name in zip(members, _zip_names(members), strict=True):
                if not member.is_dir():
                    is_link = stat.S_ISLNK(member.external_attr >> 16)
                    yield ArchiveMember(name, member.file_size, is_link, partial(archive.open, member))

    def _tar_entries(self, path: Path) -> Iterator[ArchiveMember]:
        with tarfile.open(path) as archive:
            for member in archive:
                self._count(member.size)
                if not member.isdir():
                    stream = partial(archive.extractfile, member)
                    yield ArchiveMember(member.name, member.size, not member.isfile(), stream)  # type: ignore[arg-type]

    def _count(self, size: int) -> None:
        self.entries += 1
        self.size += size
        if self.entries > ARCHIVE_ENTRIES:
            raise BadInputError(
                gettext_noop("The archive has more than the limit of %(limit)s entries."), limit=ARCHIVE_ENTRIES
            )
        if self.size > UNPACKED_MEGABYTES * MEGABYTE:
            raise BadInputError(
                gettext_noop("The archive unpacks to more than the limit of %(limit)s MB."), limit=UNPACKED_MEGABYTES
            )


def _zip_names(members: list[zipfile.ZipInfo]) -> list[str]:
    """Return the entries' names. Windows and macOS do not say their encoding, and zipfile then assumes cp437."""
    unmarked = [member.filename for member in members if not member.flag_bits & _UTF8_NAMES]
    decoded = iter(decode("\n".join(name.replace("\n", " ") for name in unmarked).encode("cp437")).split("\n"))
    return [member.filename if member.flag_bits & _UTF8_NAMES else next(decoded, "") for member in members]


def _extract(entry: ArchiveMember, folder: Path) -> Message | None:
    """Write one entry into the folder, or return why it cannot be written."""
    name = PurePosixPath(entry.name.replace("\\", "/"))
    if entry.is_link or ".." in name.parts or PureWindowsPath(name).anchor:
        return Message(gettext_noop("The entry is a link, or points outside its archive."))
    try:
        check_size(entry.size, FILE_MEGABYTES)
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        target = (folder / name).open("wb")
    except BadInputError as error:
        return error
    except (OSError, ValueError, RecursionError):
        return Message(gettext_noop("The entry's name cannot be a file's name."))
    with target, entry.stream() as stream:
        shutil.copyfileobj(stream, target)
    return None
