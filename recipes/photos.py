"""Photos: stored once under the hash of their bytes, and resized when first asked for."""

import re
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import Literal
from uuid import uuid4

from django.conf import settings

from common.messages import BadInputError, gettext_noop

Size = Literal["card", "page"]

LONGEST_SIDE: dict[str, int] = {"card": 640, "page": 1400}  # pixels
MOST_PIXELS = 80_000_000  # decoding a PNG takes up to four bytes for each
FORMATS = {"JPEG": "jpg", "MPO": "jpg", "PNG": "png", "WEBP": "webp", "GIF": "gif", "AVIF": "avif"}
READERS = ["JPEG", "PNG", "WEBP", "GIF", "AVIF"]
NAME = re.compile(r"[0-9a-f]{32}\.[a-z]{3,4}")


def photo_url(name: str, size: Size) -> str:
    return f"{settings.MEDIA_URL}{size}/{name}.webp" if name else ""


def photo_path(name: str) -> Path:
    return Path(settings.MEDIA_ROOT, name)


def is_stored(name: str) -> bool:
    return bool(NAME.fullmatch(name)) and photo_path(name).exists()


def store_photo(content: bytes) -> str:
    """Keep a photo as it came, and give its name."""
    if not is_stored(name := photo_name(content)):
        _write_whole(photo_path(name), content)
    return name


def photo_name(content: bytes) -> str:
    """The name that a photo would be stored under, or an error if it is none, is cut short or is too large."""
    from PIL import Image

    too_large = gettext_noop("A photo may have at most %(limit)d megapixels.")
    try:
        image = Image.open(BytesIO(content), formats=READERS)
        if image.width * image.height > MOST_PIXELS:
            raise Image.DecompressionBombError
        name = f"{sha256(content).hexdigest()[:32]}.{FORMATS[str(image.format)]}"
        if not is_stored(name):
            image.draft(None, (1, 1))  # a JPEG is then decoded at an eighth of its size
            image.load()
    except Image.DecompressionBombError:
        raise BadInputError(too_large, limit=MOST_PIXELS // 10**6) from None
    except (OSError, SyntaxError, ValueError):
        raise BadInputError(gettext_noop("The photo is not a JPEG, PNG, WebP, GIF or AVIF image.")) from None
    return name


def resized_photo(name: str, size: str) -> Path:
    """A WebP copy, upright and without the camera's metadata. Raises OSError where there is no such photo."""
    if size not in LONGEST_SIDE or not NAME.fullmatch(name):
        raise FileNotFoundError(name)
    path = settings.DATA_DIR / "resized" / size / f"{name}.webp"
    if not path.exists():
        _write_whole(path, _shrink(photo_path(name), LONGEST_SIDE[size]))
    return path


def _shrink(path: Path, side: int) -> bytes:
    from PIL import Image, ImageOps

    with Image.open(path, formats=READERS) as opened:
        # Pillow cannot shrink 16-bit greys.
        image = opened.point(lambda grey: grey / 257).convert("L") if opened.mode == "I;16" else opened
        image.thumbnail((side, side))
        ImageOps.exif_transpose(image).save(shrunk := BytesIO(), "WEBP", quality=80, method=2)
    return shrunk.getvalue()


def _write_whole(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{uuid4().hex}")
    partial.write_bytes(content)
    partial.replace(path)
