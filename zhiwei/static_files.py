"""Static files are minified, hashed and compressed when the site starts, so that installing needs no command."""

import hashlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import brotli
from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.files.base import ContentFile
from django.core.management import call_command
from filelock import FileLock
from rcssmin import cssmin
from rjsmin import jsmin
from whitenoise.compress import Compressor
from whitenoise.storage import CompressedManifestStaticFilesStorage

UNUSED = ["redoc.*"]  # django-ninja's other viewer of the API takes 4 MB
MINIFIERS = {"css": cssmin, "js": jsmin}  # These are the site's own folders. Other packages' files stay as they are.
LARGE = 64 * 1024  # bytes; only the admin and the API's viewer have larger files


class QuickCompressor(Compressor):
    """This compresses large files less tightly. Brotli's best quality would delay the first start."""

    @staticmethod
    def compress_brotli(data: bytes) -> bytes:
        return brotli.compress(data, quality=5 if len(data) > LARGE else 11)


class HashedStorage(CompressedManifestStaticFilesStorage):
    """This storage gives a file its plain name where nothing has been collected, as in tests and under `runserver`."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.url = cache(super().url)  # every page asks for the same ten addresses

    def stored_name(self, name: str) -> str:
        return self.hashed_files.get(name, name)

    def post_process(self, paths: dict[str, tuple[Any, str]], *args: Any, **options: Any) -> Iterator[Any]:
        """Minify the collected style sheets and scripts, and hash and compress those in place of their sources."""
        for name, (source, path) in paths.items():
            if minify := MINIFIERS.get(name.partition("/")[0]):
                self.delete(name)
                self.save(name, ContentFile(minify(Path(source.path(path)).read_bytes())))
                paths[name] = self, name
        return super().post_process(paths, *args, **options)

    def create_compressor(self, **options: Any) -> Compressor:
        return QuickCompressor(**options)


def collect_static_files() -> None:
    """Run `collectstatic`, unless no file has changed since it last ran to its end."""
    record, digest = Path(settings.STATIC_ROOT, "collected.txt"), _digest_of_sources()
    with FileLock(settings.DATA_DIR / "static.lock"):
        if not record.exists() or record.read_text() != digest:
            call_command("collectstatic", ignore=UNUSED, interactive=False, verbosity=0, skip_checks=True)
            record.write_text(digest)


def _digest_of_sources() -> str:
    files = sorted(Path(storage.path(name)) for finder in get_finders() for name, storage in finder.list([]))
    return hashlib.sha256(repr([(file, file.stat().st_mtime_ns) for file in files]).encode()).hexdigest()
