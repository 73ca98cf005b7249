"""A backup is a zip of a manifest, tables/NAME.jsonl with one JSON array for each row, and photos/NAME."""

import json
import lzma
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from pydantic import AwareDatetime, BaseModel

from common.messages import BadInputError, gettext_noop
from recipes import photos

FORMAT = 1  # of the archive's layout; a change of the tables is a migration instead
MANIFEST = "zhiwei-backup.json"
PHOTOS = "photos/"
LONGEST_LINE = 64 * 2**20  # bytes of a row or of the manifest; the largest real row, the dictionaries, takes about 1 MB

# zipfile raises one of these for a damaged file, depending on where the damage is.
UNREADABLE = (BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, ValueError)


class TableSummary(BaseModel):
    columns: list[str]
    rows: int


class Manifest(BaseModel):
    format: int = FORMAT
    created: AwareDatetime
    migrations: list[tuple[str, str]]  # the last of each app, which together say what the tables looked like
    tables: dict[str, TableSummary]
    recipes: int
    members: int
    photos: int


class DamagedBackupError(BadInputError):
    def __init__(self, cause: object) -> None:
        super().__init__(gettext_noop("The backup is damaged, and nothing was changed: %(cause)s"), cause=cause)


def table_entry(table: str) -> str:
    return f"tables/{table}.jsonl"


class Backup:
    """This reads an archive, after checking that it has just the entries and checksums that its manifest lists."""

    def __init__(self, archive: ZipFile) -> None:
        self.archive = archive
        self.manifest = self._read_manifest()
        self.photos = [name for name in archive.namelist() if name.startswith(PHOTOS)]
        self._check_entries()

    def rows(self, table: str) -> Iterator[list]:
        with self.archive.open(table_entry(table)) as entry:
            for line in iter(partial(entry.readline, LONGEST_LINE), b""):
                yield json.loads(line.decode())

    def _read_manifest(self) -> Manifest:
        if MANIFEST not in self.archive.namelist():
            raise BadInputError(gettext_noop("This is not a backup of Zhiwei. For recipes, use import_recipes."))
        with self.archive.open(MANIFEST) as entry:
            match json.loads(entry.read(LONGEST_LINE)):
                case {"format": int(version)} if version > FORMAT:
                    raise later_release(f"format {version}")
                case fields:
                    return Manifest.model_validate(fields)

    def _check_entries(self) -> None:
        valid_photos = [name for name in self.photos if photos.NAME.fullmatch(name.removeprefix(PHOTOS))]
        listed = {MANIFEST, *map(table_entry, self.manifest.tables), *valid_photos}
        if odd := listed.symmetric_difference(self.archive.namelist()):
            raise ValueError(f"{min(odd)!r} is missing or has no place in it")
        if len(self.photos) != self.manifest.photos:
            raise ValueError(f"it holds {len(self.photos)} of {self.manifest.photos} photos")
        if name := self.archive.testzip():
            raise ValueError(f"{name} has a wrong checksum")


def later_release(sign: str) -> BadInputError:
    """Return the error for a backup from a later release. `sign` is the format or migration that shows this."""
    template = gettext_noop("The backup was made by a later release (%(sign)s). Upgrade Zhiwei, then restore it.")
    return BadInputError(template, sign=sign)


@contextmanager
def open_backup(path: Path) -> Iterator[Backup]:
    with path.open("rb") as file:
        try:
            backup = Backup(ZipFile(file))
        except BadInputError:
            raise
        except BadZipFile:
            raise BadInputError(gettext_noop("This is not a backup of Zhiwei, or only a part of one.")) from None
        except UNREADABLE as problem:
            raise DamagedBackupError(problem) from None
        yield backup
