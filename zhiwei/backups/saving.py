"""Write a backup of one moment of the site, without holding up anyone who uses it."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, is_zipfile

from django.apps import apps
from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from accounts.models import Member
from common.messages import BadInputError, gettext_noop
from recipes import photos
from recipes.models import Recipe
from zhiwei.backups.archive import MANIFEST, PHOTOS, Manifest, TableSummary, table_entry
from zhiwei.backups.tables import Table, encode_row, tables_of

Progress = Callable[[int], object]  # is called with the number of rows in each finished chunk

# `atomic` will not do, since on SQLite it would take the lock that writers need.
BEGIN_SNAPSHOT = {"sqlite": "BEGIN DEFERRED", "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"}


def back_up(path: Path, progress: Progress) -> Manifest:
    """Write all tables and photos to a zip file at `path`, and return its manifest."""
    if path.exists() and not _is_replaceable(path):
        raise BadInputError(gettext_noop("%(file)s exists and is not a backup. Choose another name."), file=path)
    with (
        _atomic_file(path) as file,
        ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive,
    ):
        with _snapshot():
            created, counts = timezone.now(), site_counts()
            tables = {table.name: _write_table(archive, table, progress) for table in tables_of(apps)}
        migrations = MigrationLoader(None).graph.leaf_nodes()
        manifest = Manifest(
            created=created, migrations=migrations, tables=tables, photos=_write_photos(archive), **counts
        )
        archive.writestr(MANIFEST, manifest.model_dump_json(indent=1))
    return manifest


def site_counts() -> dict[str, int]:
    """Return the numbers of recipes and members, by which a person can tell one site from another."""
    return {"recipes": Recipe.objects.count(), "members": Member.objects.count()}


def _is_replaceable(path: Path) -> bool:
    """Return whether the file is empty or a backup. A mistyped name must not overwrite, say, the database."""
    if not (path.is_file() and is_zipfile(path)):
        return path.is_file() and not path.stat().st_size
    with ZipFile(path) as archive:
        return MANIFEST in archive.namelist()


@contextmanager
def _atomic_file(path: Path) -> Iterator[IO[bytes]]:
    """Open a file that only its owner may read, and that gets its name once all of it is on the disk."""
    file = NamedTemporaryFile(dir=path.parent, prefix=f".{path.name}.", delete=False)  # noqa: SIM115
    try:
        with file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        Path(file.name).replace(path)
    finally:
        Path(file.name).unlink(missing_ok=True)


@contextmanager
def _snapshot() -> Iterator[None]:
    with connection.cursor() as cursor:
        cursor.execute(BEGIN_SNAPSHOT[connection.vendor])
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _write_table(archive: ZipFile, table: Table, progress: Progress) -> TableSummary:
    rows = 0
    with archive.open(table_entry(table.name), "w", force_zip64=True) as entry:
        for chunk in table.chunks():
            entry.write("".join(f"{encode_row(row)}\n" for row in chunk).encode())
            rows += len(chunk)
            progress(len(chunk))
    return TableSummary(columns=list(table.fields), rows=rows)


def _write_photos(archive: ZipFile) -> int:
    """Add the photos and return their number.

    A photo's file is written before the row that names it, so a photo of the snapshot can be missing only if its
    household has deleted it since.
    """
    count = 0
    for path in sorted(path for path in Path(settings.MEDIA_ROOT).glob("*") if photos.NAME.fullmatch(path.name)):
        with suppress(FileNotFoundError):
            archive.write(path, PHOTOS + path.name, ZIP_STORED)
            count += 1
    return count
