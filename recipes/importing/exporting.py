"""Write recipes out as JSON Lines, CSV or a zip of schema.org folders."""

import gzip
import io
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO
from uuid import uuid4

from django.db.models import QuerySet
from django.http import FileResponse

from common.messages import BadInputError, gettext_noop
from recipes.dictionary.current import current_lexicon
from recipes.formats.folders import write_folders
from recipes.formats.json_lines import write_json_lines
from recipes.formats.record import Record
from recipes.formats.spreadsheet import write_csv
from recipes.importing.records import records_with_guesses
from recipes.models import Recipe
from recipes.photos import exported_photo, is_stored

EXTENSIONS = (".jsonl", ".jsonl.gz", ".csv", ".csv.gz", ".zip")
PHOTO_FOLDER = "zhiwei-photos"  # beside a JSON Lines or CSV file, which cannot hold them
BLOCK = 250  # recipes whose labels are inferred together


def records_of(recipes: QuerySet[Recipe]) -> Iterator[Record]:
    lexicon = current_lexicon()  # Outside a request, each call is a query.
    stored = recipes.order_by("pk").iterator()
    while block := list(islice(stored, BLOCK)):
        for record in records_with_guesses(block, lexicon):
            yield record.with_photos(lambda name: name if is_stored(name) else "")


def export_recipes(records: Iterable[Record], path: Path) -> None:
    """Write the records in the format that the path's extension names. The file appears whole or not at all."""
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


def download(recipes: QuerySet[Recipe], extension: str) -> FileResponse:
    stream = TemporaryFile()  # noqa: SIM115 (the response closes it)
    write_records(records_of(recipes), extension, stream)
    stream.seek(0)
    return FileResponse(stream, as_attachment=True, filename=f"recipes{extension}")


def write_records(records: Iterable[Record], extension: str, stream: IO[bytes]) -> None:
    if extension == ".zip":
        write_folders(records, stream, exported_photo)
    elif extension.endswith(".gz"):
        with gzip.GzipFile("", "wb", compresslevel=6, fileobj=stream, mtime=0) as packed:
            write_records(records, extension.removesuffix(".gz"), packed)  # type: ignore[arg-type]
    else:
        text = io.TextIOWrapper(stream, encoding="utf-8", newline="")
        (write_csv if extension == ".csv" else write_json_lines)(records, text)
        text.detach()  # This flushes the text and leaves the stream open.


def _copy_photo(stored: str, folder: Path) -> str:
    """Write a photo into the folder beside an export, and return its path from there."""
    name, content = exported_photo(stored)
    (folder / PHOTO_FOLDER).mkdir(exist_ok=True)
    (folder / PHOTO_FOLDER / name).write_bytes(content)
    return f"{PHOTO_FOLDER}/{name}"
