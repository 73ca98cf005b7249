"""Store each photo once, under the hash of its bytes, and make the copies that pages and exports need.

A stored photo keeps the camera's metadata, which may hold a position, so only copies leave the server. The name of
a household's photo has a prefix, so a public one is served without asking the database who may see it.
"""

import re
from hashlib import sha256
from pathlib import Path, PurePath
from typing import Literal
from uuid import uuid4

from django.conf import settings

Size = Literal["card", "page"]

LONGEST_SIDE: dict[str, int] = {"card": 640, "page": 1400}  # pixels
# Covers are cropped to 4:3. These widths are half and all of a phone's screen, at two and three pixels to the point.
COVER_WIDTHS = {f"cover-{width}": width for width in (360, 540, 800, 1200)}
SIZES = (*LONGEST_SIDE, *COVER_WIDTHS)
PRIVATE_PREFIX = "private-"
NAME = re.compile(rf"(?:{PRIVATE_PREFIX})?[0-9a-f]{{32}}\.[a-z]{{3,4}}")


def photo_url(name: str, size: Size) -> str:
    return f"{settings.MEDIA_URL}{size}/{name}.webp" if name else ""


def cover_url(url: str, width: int) -> str:
    """Return the address of a photo's cover, given that of any copy. A photo that is served elsewhere has no covers."""
    if not url.startswith(settings.MEDIA_URL):
        return url
    _size, _, file = url.removeprefix(settings.MEDIA_URL).partition("/")
    return f"{settings.MEDIA_URL}cover-{width}/{file}"


def photo_path(name: str) -> Path:
    return Path(settings.MEDIA_ROOT, name)


def is_stored(name: str) -> bool:
    return bool(NAME.fullmatch(name)) and photo_path(name).exists()


def is_private(name: str) -> bool:
    return name.startswith(PRIVATE_PREFIX)


def store_photo(content: bytes, *, private: bool = False) -> str:
    """Store a photo as it came, and return its name."""
    if not is_stored(name := photo_name(content, private=private)):
        _write_atomically(photo_path(name), content)
    return name


def delete_photo(name: str) -> None:
    """Delete a stored photo, and this node's resized copies of it."""
    for path in (photo_path(name), *(_resized_path(name, size) for size in SIZES)):
        path.unlink(missing_ok=True)


def photo_name(content: bytes, *, private: bool = False) -> str:
    """Return the name that a photo is stored under. Raise an error if it is no photo, is cut short or is too large."""
    from recipes import images  # Pillow would add to the memory of every web worker.

    name = f"{PRIVATE_PREFIX if private else ''}{sha256(content).hexdigest()[:32]}.{images.extension_of(content)}"
    if not is_stored(name):
        images.check_complete(content)
    return name


def resized_photo(name: str, size: str) -> Path:
    """Return the path of a WebP copy for pages. Raise OSError if there is no such photo."""
    if size not in SIZES or not NAME.fullmatch(name):
        raise FileNotFoundError(name)
    path = _resized_path(name, size)
    if not path.exists():
        from recipes import images

        content = photo_path(name).read_bytes()
        if size in COVER_WIDTHS:
            _write_atomically(path, images.cropped(content, COVER_WIDTHS[size]))
        else:
            _write_atomically(path, images.resized(content, LONGEST_SIDE[size]))
    return path


def exported_photo(name: str, *, as_jpeg: bool = False) -> tuple[str, bytes]:
    """Return the file name and the contents of a stored photo for an export, without the camera's metadata."""
    from recipes import images

    content = images.without_metadata(photo_path(name).read_bytes(), as_jpeg=as_jpeg)
    return f"{PurePath(name).stem.removeprefix(PRIVATE_PREFIX)}.{images.extension_of(content)}", content


def _resized_path(name: str, size: str) -> Path:
    return settings.DATA_DIR / "resized" / size / f"{name}.webp"


def _write_atomically(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{uuid4().hex}")
    partial.write_bytes(content)
    partial.replace(path)
