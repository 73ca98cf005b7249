"""A cooking's note and photo are shown to its member, and to nobody else."""

from datetime import date
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import ExifTags, Image

from accounts.feedback import record_cooking
from recipes.photos import photo_path


@pytest.fixture
def pork(make_recipe):
    return make_recipe("红烧肉", ["五花肉"], ["炖。"])


@pytest.fixture
def cooking(member_client, member, pork):
    exif = Image.Exif()
    exif[ExifTags.Base.Make] = "a phone"
    Image.new("RGB", (2000, 1500), "brown").save(photo := BytesIO(), "JPEG", exif=exif)
    member_client.post(f"/accounts/cooked/{pork.pk}/", {"upload": SimpleUploadedFile("dinner.jpg", photo.getvalue())})
    return member.cookings.get()


def test_the_photo_is_kept_small_and_without_metadata(member_client, cooking, pork):
    image = Image.open(BytesIO(member_client.get(cooking.photo_url).getvalue()))
    assert (image.size, dict(image.getexif())) == ((1400, 1050), {})
    for path in (pork.get_absolute_url(), "/accounts/history/"):
        assert cooking.photo_url in member_client.get(path).text


def test_nobody_else_opens_the_photo(cooking, member, make_member):
    housemate = Client()
    housemate.force_login(make_member("partner", household=member.household))
    for address in (cooking.photo_url, f"/photos/page/{cooking.photo}.webp"):
        assert housemate.get(address).status_code == 404


def test_the_photo_goes_with_its_cooking_after_a_confirmation(
    member_client, cooking, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        member_client.post(f"/accounts/history/{cooking.pk}/remove/")
        assert member_client.get(cooking.photo_url).getvalue()
        member_client.post(f"/accounts/history/{cooking.pk}/remove/", {"confirmed": cooking.note_digest})
    assert not photo_path(cooking.photo).exists()


def test_a_file_that_is_no_photo_keeps_the_note_on_the_page(member_client, member, pork):
    sent = {"note": "少放盐", "upload": SimpleUploadedFile("dinner.jpg", b"not a photo")}
    page = member_client.post(f"/accounts/cooked/{pork.pk}/", sent).text
    assert ("errorlist" in page, "少放盐" in page, member.cookings.count()) == (True, True, 0)


def test_an_old_note_shows_on_the_page_and_in_the_cooking_view(member_client, member, pork):
    for day in range(1, 6):
        record_cooking(member, pork.pk, date(2025, 3, day), "糖减半" if day == 1 else "")
    for path in (pork.get_absolute_url(), f"/recipes/{pork.pk}/cook/"):
        assert "糖减半" in member_client.get(path).text
        assert "糖减半" not in Client().get(path).text


def test_notes_are_searched_by_their_words_and_their_dish(member_client, member, pork):
    record_cooking(member, pork.pk, date(2025, 3, 1), "糖减半，外婆爱吃")
    record_cooking(member, pork.pk, date(2025, 3, 2), "太咸")
    found = member_client.get("/accounts/history/", {"q": "红烧 外婆"}).context["page"]
    assert [cooking.note for cooking in found] == ["糖减半，外婆爱吃"]
    assert "你有 1 条笔记" in member_client.get("/search/", {"q": "外婆"}).text
