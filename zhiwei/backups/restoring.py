"""Put a backup in the site's place, in one transaction.

The tables are made anew as the backup's release had them, filled, and then migrated forward like any older site's.
"""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.apps import apps
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, ProgrammingError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from common.messages import BadInputError, gettext_noop
from recipes import photos
from recipes.revisions import new_epoch
from zhiwei.backups.archive import PHOTOS, Backup, DamagedBackupError, Manifest, later_release, open_backup
from zhiwei.backups.saving import Progress, site_counts
from zhiwei.backups.tables import Table, tables_of

BAD_ROW_ERRORS = (ValueError, TypeError, OverflowError, RecursionError, ValidationError, DataError, ProgrammingError)


def restore(path: Path, progress: Progress, *, force: bool = False) -> Manifest:
    with open_backup(path) as backup:
        _check_release(backup.manifest)
        if not force:
            _check_site_is_empty()
        # SQLite can alter tables only with its checks off, and switch them off only outside a transaction.
        with connection.constraint_checks_disabled(), transaction.atomic():
            _drop_tables()
            _fill(_create_tables(backup.manifest), backup, progress)
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
            new_epoch()
            _unpack_photos(backup)
    # The uploads belong to the replaced site's imports, whose ids will be given out again.
    shutil.rmtree(Path(settings.MEDIA_ROOT, "uploads"), ignore_errors=True)
    return backup.manifest


def _check_release(manifest: Manifest) -> None:
    if unknown := set(manifest.migrations).difference(MigrationLoader(None).disk_migrations):
        raise later_release(".".join(min(unknown)))


def _check_site_is_empty() -> None:
    counts = site_counts()
    if any(counts.values()):
        template = gettext_noop(
            "This site is not empty (recipes: %(recipes)d, members: %(members)d). To replace it all, add --force."
        )
        raise BadInputError(template, **counts)


def _drop_tables() -> None:
    with connection.schema_editor() as editor:
        for table in [*tables_of(apps), Table(MigrationRecorder.Migration)]:
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table.name)})


def _create_tables(manifest: Manifest) -> list[Table]:
    """Create the tables of the backup's release, and empty those that a migration put rows in."""
    tables = tables_of(MigrationExecutor(connection).migrate(manifest.migrations).apps)
    listed = {name: contents.columns for name, contents in manifest.tables.items()}
    if not tables or listed != {table.name: list(table.fields) for table in tables}:
        raise DamagedBackupError("its tables are not those of its release")
    connection.check_constraints()  # PostgreSQL empties no table that still has checks waiting
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), list(listed)))
    return tables


def _fill(tables: list[Table], backup: Backup, progress: Progress) -> None:
    try:
        with _references_checked_afterwards(tables):
            for table in tables:
                _fill_table(table, backup, progress)
    except IntegrityError as problem:
        raise DamagedBackupError(problem) from None
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), [table.model for table in tables]):
            cursor.execute(statement)


def _fill_table(table: Table, backup: Backup, progress: Progress) -> None:
    rows, listed = 0, backup.manifest.tables[table.name].rows
    try:
        for size in table.insert(backup.rows(table.name)):
            rows += size
            progress(size)
    except BAD_ROW_ERRORS as problem:
        raise DamagedBackupError(f"{table.name}: {problem}") from None
    if rows != listed:
        raise DamagedBackupError(f"{table.name} holds {rows} of {listed} rows")


@contextmanager
def _references_checked_afterwards(tables: list[Table]) -> Iterator[None]:
    """Check foreign keys only after the tables are filled.

    On PostgreSQL they are dropped and added again: a new one is checked with one join, an existing one row by row.
    """
    if connection.vendor == "sqlite":
        yield
        connection.check_constraints()
        return
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT conrelid::regclass, quote_ident(conname), pg_get_constraintdef(oid) FROM pg_constraint"
            " WHERE contype = 'f' AND conrelid = ANY(%s::regclass[])",
            [[table.name for table in tables]],
        )
        keys = cursor.fetchall()
        for holder, name, _ in keys:
            cursor.execute(f"ALTER TABLE {holder} DROP CONSTRAINT {name}")
        yield
        cursor.execute(f"ANALYZE {', '.join(table.name for table in tables)}")
        for holder, name, definition in keys:
            cursor.execute(f"ALTER TABLE {holder} ADD CONSTRAINT {name} {definition}")


def _unpack_photos(backup: Backup) -> None:
    """Unpack each photo whole or not at all. Those already here stay, since an unused photo does no harm."""
    Path(settings.MEDIA_ROOT).mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=settings.MEDIA_ROOT, prefix=".") as folder:
        for entry in backup.photos:
            Path(backup.archive.extract(entry, folder)).replace(photos.photo_path(entry.removeprefix(PHOTOS)))
