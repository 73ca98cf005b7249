"""Check, resize and re-encode images with Pillow."""

import math
import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from typing import Any

from PIL import ExifTags, Image, ImageCms, ImageOps
from PIL.JpegImagePlugin import JpegImageFile
from pillow_heif import register_heif_opener

from common.messages import BadInputError, gettext_noop

MOST_PIXELS = 80_000_000  # Decoding a PNG takes up to four bytes for each.
COVER_RATIO = 4 / 3  # of width to height, as in static/css/cards.css
LONG_PICTURE_RATIO = 2.5  # of height to width. Phone screens reach 2.3, so only stitched pictures pass it.
LONG_PICTURE_WIDTH = 0.75  # as a share of the side that other pictures are fitted into
WEBP_LONGEST_SIDE = 16_383  # pixels, the format's limit
JPEG_LONGEST_SIDE = 65_500

_EXTENSIONS = {"JPEG": "jpg", "MPO": "jpg", "PNG": "png", "WEBP": "webp", "GIF": "gif", "AVIF": "avif", "HEIF": "heic"}
_DECODERS = [name for name in _EXTENSIONS if name != "MPO"]  # The JPEG decoder opens MPO files.
_METADATA_KEYS = {"exif", "xmp", "XML:com.adobe.xmp", "Raw profile type exif"}
_DECODING_SEGMENTS = (b"JFIF\0", b"ICC_PROFILE\0", b"Adobe")  # These say how a JPEG's colours are coded.
_EXIF_MARKER, _START_OF_SCAN, _END_OF_IMAGE = b"\xff\xe1", b"\xff\xda", b"\xff\xd9"
_TRANSPOSITIONS = {  # by the value of the EXIF orientation
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_DAMAGE = (OSError, SyntaxError, ValueError, TypeError, EOFError, RuntimeError, struct.error)  # as decoders raise it

register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


def extension_of(content: bytes) -> str:
    """Return the file extension of an image, or raise an error if it is no image or is too large."""
    with _validating(content) as image:
        return _EXTENSIONS[str(image.format)]


def check_complete(content: bytes) -> None:
    """Raise an error if an image cannot be decoded to its end."""
    with _validating(content) as image:
        image.draft(None, (1, 1))  # A JPEG is then decoded at an eighth of its size.
        image.load()


def resized(content: bytes, side: int) -> bytes:
    """Return a WebP copy that fits a square of `side` pixels. A long picture stays wide enough to be read."""
    image = _open(content)
    image.draft(None, (side, side))
    image = _normalised(image)
    is_long = image.height > image.width * LONG_PICTURE_RATIO
    image.thumbnail((side * LONG_PICTURE_WIDTH, WEBP_LONGEST_SIDE) if is_long else (side, side))
    return _encoded(image, "WEBP", quality=80, method=2)


def cropped(content: bytes, width: int) -> bytes:
    """Return a WebP copy of the image's middle in the shape of a cover, at most `width` pixels wide."""
    image = _open(content)
    image.draft(None, (width, width))
    image = _normalised(image)
    width = min(width, image.width, math.ceil(image.height * COVER_RATIO))
    image = ImageOps.fit(image, (width, math.ceil(width / COVER_RATIO)))
    return _encoded(image, "WEBP", quality=72, method=4)


def without_metadata(content: bytes, *, as_jpeg: bool = False) -> bytes:
    """Return an image without metadata.

    A JPEG keeps its pixels exactly. Another format that holds metadata becomes a JPEG or, if it is transparent, a PNG.
    """
    image = _open(content)
    if isinstance(image, JpegImageFile):
        return _stripped_jpeg(content, image)
    image.getexif()  # This also finds the metadata that a PNG may keep after its pixels.
    if not as_jpeg and not any(image.info.get(key) for key in _METADATA_KEYS):
        return content
    image = _normalised(image)
    if image.mode == "RGBA" and not as_jpeg:
        return _encoded(image, "PNG")
    if image.mode == "RGBA":
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
    image.thumbnail((JPEG_LONGEST_SIDE, JPEG_LONGEST_SIDE))
    return _encoded(image, "JPEG", quality=92)


def _stripped_jpeg(content: bytes, image: JpegImageFile) -> bytes:
    """Return a JPEG with only the segments that decoding needs, and its orientation.

    Encoding a phone's photo again would take half a second and lose detail. What follows the picture is cut off too,
    since phones append second pictures and videos there, with positions of their own.
    """
    pieces, position = [], 0
    for _, payload in image.applist:
        start = content.index(struct.pack(">H", len(payload) + 2) + payload, position + 2) - 2
        end = start + 4 + len(payload)  # A segment is its marker, its length and its payload.
        pieces.append(content[position : end if payload.startswith(_DECODING_SEGMENTS) else start])
        position = end
    end = content.find(_END_OF_IMAGE, content.find(_START_OF_SCAN, position))
    stripped = b"".join(pieces) + (content[position:] if end < 0 else content[position : end + 2])
    if (orientation := _orientation(image)) not in _TRANSPOSITIONS:
        return stripped
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = int(orientation)
    return stripped[:2] + _EXIF_MARKER + struct.pack(">H", len(exif.tobytes()) + 2) + exif.tobytes() + stripped[2:]


def _open(content: bytes) -> Image.Image:
    return Image.open(BytesIO(content), formats=_DECODERS)


@contextmanager
def _validating(content: bytes) -> Iterator[Image.Image]:
    """Open an image, and turn whatever goes wrong with it into an error for the person who gave it."""
    try:
        image = _open(content)
        if image.width * image.height > MOST_PIXELS:
            raise Image.DecompressionBombError
        yield image
    except Image.DecompressionBombError:
        template = gettext_noop("A photo may have at most %(limit)d megapixels.")
        raise BadInputError(template, limit=MOST_PIXELS // 10**6) from None
    except _DAMAGE:
        raise BadInputError(gettext_noop("The photo is not a JPEG, HEIC, PNG, WebP, GIF or AVIF image.")) from None


def _normalised(image: Image.Image) -> Image.Image:
    """Return the pixels upright and in sRGB, as RGB or RGBA, without any metadata."""
    transposition = _TRANSPOSITIONS.get(_orientation(image))
    image = _in_srgb(image)
    image.info = {}
    return image if transposition is None else image.transpose(transposition)


def _orientation(image: Image.Image) -> int:
    """Return the EXIF orientation, which is 1 for an upright image.

    Pillow's `exif_transpose` also writes the EXIF block again, which fails when any tag has the wrong type.
    """
    with suppress(*_DAMAGE):
        return image.getexif().get(ExifTags.Base.Orientation, 1)
    return 1


def _in_srgb(image: Image.Image) -> Image.Image:
    """Convert by the embedded colour profile. An image whose profile is missing or broken is taken to be sRGB."""
    profile, mode = image.info.get("icc_profile"), "RGBA" if image.has_transparency_data else "RGB"
    if image.mode == "I;16":  # Converting 16-bit greys would clip them.
        image = image.point(lambda grey: grey / 257).convert("L")
    if profile:
        with suppress(ImageCms.PyCMSError, OSError):
            source = image if image.mode in {"CMYK", "L", mode} else image.convert(mode)
            srgb = ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(source, BytesIO(profile), srgb, outputMode=mode) or image
    return image if image.mode == mode else image.convert(mode)


def _encoded(image: Image.Image, kind: str, **options: Any) -> bytes:
    image.save(stream := BytesIO(), kind, **options)
    return stream.getvalue()
