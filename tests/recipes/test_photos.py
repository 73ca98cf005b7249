import io

import pytest
from PIL import Image

from common.messages import BadInputError
from recipes.photos import photo_name, resized_photo, store_photo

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


def test_only_a_stored_photos_name_is_resized():
    with pytest.raises(FileNotFoundError):
        resized_photo("../secret-key", "card")


def test_a_large_photo_in_sixteen_bit_grey_is_resized():
    Image.new("I;16", (2600, 2600), 128 * 257).save(stream := io.BytesIO(), "PNG")
    with Image.open(resized_photo(store_photo(stream.getvalue()), "card")) as small:
        assert small.getpixel((0, 0)) == pytest.approx((128, 128, 128), abs=2)
