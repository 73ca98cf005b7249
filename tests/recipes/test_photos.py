import io
import struct

import pillow_heif
import pytest
from PIL import Image, ImageCms

from common.messages import BadInputError
from recipes.photos import exported_photo, photo_name, resized_photo, store_photo

pytestmark = pytest.mark.django_db


def picture(size, kind, mode="RGB", **options):
    Image.effect_noise(size, 60).convert(mode).save(stream := io.BytesIO(), kind, **options)
    return stream.getvalue()


@pytest.mark.parametrize(("kind", "mode"), [("JPEG", "CMYK"), ("PNG", "RGBA"), ("GIF", "P"), ("WEBP", "L")])
def test_any_kind_of_photo_is_served_as_webp(kind, mode):
    with Image.open(resized_photo(store_photo(picture((800, 100), kind, mode)), "card")) as card:
        assert (card.format, card.size) == ("WEBP", (640, 80))


def test_a_phones_photo_is_turned_upright_and_loses_its_metadata():
    exif = Image.Exif()
    exif[0x0112] = 6  # orientation: lying on its side
    with Image.open(resized_photo(store_photo(picture((40, 20), "JPEG", exif=exif)), "page")) as page:
        assert (page.size, dict(page.getexif())) == ((20, 40), {})


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_a_photo_cut_short_is_refused(kind):
    with pytest.raises(BadInputError):
        photo_name(picture((100, 100), kind)[:2000])


def served(content, size="page"):
    return Image.open(resized_photo(store_photo(content), size))


def test_an_iphones_photo_is_taken():
    pillow_heif.from_pillow(Image.new("RGB", (64, 32), "red")).save(stream := io.BytesIO())
    page = served(stream.getvalue())
    assert (page.size, page.getpixel((9, 9))) == ((64, 32), pytest.approx((255, 0, 0), abs=4))


def test_colours_are_converted_by_their_profile():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    red_and_blue_swapped = srgb.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    Image.new("RGB", (8, 8), "red").save(stream := io.BytesIO(), "PNG", icc_profile=red_and_blue_swapped)
    assert served(stream.getvalue()).getpixel((4, 4)) == pytest.approx((0, 0, 255), abs=6)


def test_a_broken_colour_profile_is_ignored():
    assert served(picture((8, 8), "JPEG", icc_profile=b"no profile")).size == (8, 8)


@pytest.mark.parametrize(("size", "expected"), [("page", (600, 4800)), ("card", (480, 3840))])
def test_a_long_picture_stays_wide_enough_to_read(size, expected):
    Image.new("L", (600, 4800)).save(stream := io.BytesIO(), "PNG")
    assert served(stream.getvalue(), size).size == expected


def test_an_exif_tag_of_the_wrong_type_does_not_stop_a_photo_from_turning():
    lying_on_its_side = struct.pack("<HHIHH", 0x0112, 3, 1, 6, 0)
    resolution_as_text = struct.pack("<HHI4s", 0x011A, 2, 4, b"abc")
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + lying_on_its_side + resolution_as_text + bytes(4)
    assert served(picture((40, 20), "JPEG", exif=exif)).size == (20, 40)


@pytest.mark.parametrize("progressive", [False, True])
def test_an_exported_jpeg_keeps_its_pixels_and_orientation_and_nothing_else(progressive):
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "HOME"  # the orientation and the description
    original = picture((40, 20), "JPEG", exif=exif, xmp=b"HOME", comment=b"HOME", progressive=progressive)
    _, content = exported_photo(store_photo(original + b"a video taken at HOME"))
    copy = Image.open(io.BytesIO(content))
    assert (b"HOME" in content, dict(copy.getexif())) == (False, {0x0112: 6})
    assert copy.tobytes() == Image.open(io.BytesIO(original)).tobytes()


def test_only_a_stored_photos_name_is_resized():
    with pytest.raises(FileNotFoundError):
        resized_photo("../secret-key", "card")


def test_a_large_photo_in_sixteen_bit_grey_is_resized():
    Image.new("I;16", (2600, 2600), 128 * 257).save(stream := io.BytesIO(), "PNG")
    with Image.open(resized_photo(store_photo(stream.getvalue()), "card")) as small:
        assert small.getpixel((0, 0)) == pytest.approx((128, 128, 128), abs=2)
