"""Write recipes out as JSON Lines, CSV or a zip of schema.org folders."""

import gzip
import io
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO
from uuid import uuid4

from django.db.models import QuerySet

from common.messages import BadInputError, gettext_noop
from recipes.formats.folders import write_folders
from recipes.formats.json_lines import write_json_lines
from recipes.formats.record import Record
from recipes.formats.spreadsheet import write_csv
from recipes.importing.records import record_of
from recipes.models import Recipe
from recipes.photos import is_stored, photo_path

EXTENSIONS = (".jsonl", ".jsonl.gz", ".csv", ".csv.gz", ".zip")
PHOTO_FOLDER = "zhiwei-photos"  # beside a JSON Lines or CSV file, which cannot hold them


def records_of(recipes: QuerySet[Recipe]) -> Iterator[Record]:
    for recipe in recipes.order_by("pk").iterator():
        yield record_of(recipe).with_photos(lambda name: name if is_stored(name) else "")


def export_recipes(records: Iterable[Record], path: Path) -> None:
    """The file appears whole or not at all."""
    extension = next((each for each in EXTENSIONS if path.name.lower().endswith(each)), None)
    if not extension:
        raise BadInputError(gettext_noop("The file's name must end in one of: %(known)s"), known=" ".join(EXTENSIONS))
    if extension != ".zip":
        records = (record.with_photos(lambda name: _copy_photo(name, path.parent)) for record in records)
    partial = path.with_name(f".{uuid4().hex}")
    try:
        with partial.open("wb") as stream:
            write_records(records, extension, stream)
        partial.replace(path)
    except OSError as error:
        raise BadInputError(
            gettext_noop("%(file)s cannot be written: %(cause)s"), file=path, cause=error.strerror
        ) from error
    finally:
        partial.unlink(missing_ok=True)


def write_records(records: Iterable[Record], extension: str, stream: IO[bytes]) -> None:
    if extension == ".zip":
        write_folders(records, stream, photo_path)
    elif extension.endswith(".gz"):
        with gzip.GzipFile("", "wb", compresslevel=6, fileobj=stream, mtime=0) as packed:
            write_records(records, extension.removesuffix(".gz"), packed)  # type: ignore[arg-type]
    else:
        text = io.TextIOWrapper(stream, encoding="utf-8", newline="")
        (write_csv if extension == ".csv" else write_json_lines)(records, text)
        text.detach()  # flushes, and leaves the stream open


def _copy_photo(name: str, folder: Path) -> str:
    copy = folder / PHOTO_FOLDER / name
    if not copy.exists() or copy.stat().st_size != photo_path(name).stat().st_size:
        copy.parent.mkdir(exist_ok=True)
        shutil.copyfile(photo_path(name), copy)
    return f"{PHOTO_FOLDER}/{name}"
