"""These tests paste and share text and pictures, and follow the original to the saved recipe."""

import io
from datetime import timedelta
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.test import Client
from django.utils import timezone
from PIL import Image, ImageDraw, ImageFont

from recipes.formats.pictures import can_read_pictures
from recipes.models import Paste, PastedDish, PastedPicture, Recipe
from recipes.pasting import forms, views
from tests.file_fixtures import jpeg
from tests.support.forms import form_values

PASTE, SHARE, ADD = "/recipes/paste/", "/recipes/paste/share/", "/recipes/add/"
CHAT = "我：二姨，蒜蓉菠菜怎么做\n二姨：菠菜一把焯水\n二姨：三瓣蒜切末炒香，下菠菜，放盐\n二姨：你表哥下个月结婚"
TWO_DISHES = "糖拌西红柿\n西红柿2个 白糖1勺\n切片，撒糖。\n\n盐水毛豆\n毛豆1斤 盐10克\n加水煮八分钟。"
FONT = next(Path("/usr/share/fonts").rglob("Noto*CJK*"), None)

needs_ocr = pytest.mark.skipif(not (can_read_pictures() and FONT), reason="needs the extra ocr and a Chinese font")


@pytest.fixture
def client(client, editor):
    client.force_login(editor)
    client.cookies["django_language"] = "en"
    return client


def signed_in(member):
    client = Client()
    client.force_login(member)
    return client


def save(client, page, **changes):
    return client.post(ADD, form_values(page, "title") | changes, follow=True)


def upload(content):
    return SimpleUploadedFile("screenshot.png", content)


def screenshot(rows, height=900):
    """Return a picture with each row's first text at the left, and its second at the right."""
    image, font = Image.new("RGB", (750, height), "white"), ImageFont.truetype(FONT, 32)
    for top, *texts in rows:
        for left, text in zip((30, 560), texts, strict=False):
            ImageDraw.Draw(image).text((left, top), text, "black", font)
    image.save(stream := io.BytesIO(), "PNG")
    return upload(stream.getvalue())


def test_the_original_stands_beside_the_draft_and_is_kept_with_the_recipe(client):
    preview = client.post(PASTE, {"text": CHAT})
    assert "你表哥下个月结婚" in preview.text
    assert "你表哥" in save(client, preview, title="").text  # The form comes back with an error.
    page = save(client, preview)
    recipe = Recipe.objects.get()
    assert (recipe.title, recipe.ingredients) == ("蒜蓉菠菜", ["菠菜 一把", "蒜 三瓣", "盐"])
    assert "你表哥" not in page.text
    assert "你表哥" in client.get(f"/recipes/{recipe.pk}/edit/").text


def test_another_editor_of_a_published_recipe_does_not_see_its_original(client, admin_client):
    save(client, client.post(PASTE, {"text": CHAT}))
    Recipe.objects.update(household=None)
    address = f"/recipes/{Recipe.objects.get().pk}/edit/"
    assert "蒜蓉菠菜" in admin_client.get(address).text
    assert "你表哥" not in admin_client.get(address).text
    assert "你表哥" in client.get(address).text


def test_a_paste_opens_to_the_household_once_it_is_saved_and_never_to_a_stranger(client, editor, make_member):
    partner, stranger = signed_in(make_member("partner", household=editor.household)), signed_in(make_member("other"))
    preview = client.post(PASTE, {"text": CHAT})
    dish = PastedDish.objects.get()
    picture = PastedPicture.objects.create(paste=dish.paste, content=b"webp").get_absolute_url()
    assert [each.get(picture).status_code for each in (client, partner, stranger)] == [200, 404, 404]
    assert [stranger.get(each.get_absolute_url()).status_code for each in (dish, dish.paste)] == [404, 404]
    save(client, preview)
    Recipe.objects.update(household=editor.household)
    assert [each.get(picture).status_code for each in (client, partner, stranger)] == [200, 200, 404]


def test_naming_someone_elses_dish_in_the_form_shows_nothing_of_it(client, admin_client):
    client.post(PASTE, {"text": CHAT})
    sent = {"pasted_dish": PastedDish.objects.get().pk}
    assert "你表哥" not in save(admin_client, admin_client.get(ADD), **sent).text
    save(admin_client, admin_client.get(ADD), title="粥", **sent)
    assert PastedDish.objects.get().recipe is None


def test_every_dish_of_a_paste_can_be_reached_and_saved(client):
    preview = client.post(PASTE, {"text": TWO_DISHES})
    first, second = (dish.get_absolute_url() for dish in PastedDish.objects.all())
    assert f'href="{second}"' in preview.text
    assert f'href="{second}"' in save(client, preview).text
    assert f'href="{second}"' in client.get(PASTE).text
    save(client, client.get(second))
    assert sorted(Recipe.objects.values_list("title", flat=True)) == ["盐水毛豆", "糖拌西红柿"]
    assert client.get(first).url == Recipe.objects.get(title="糖拌西红柿").get_absolute_url()


def test_a_text_without_a_recipe_stays_in_the_form(client):
    page = client.post(PASTE, {"text": "我：在吗\n妈妈：在"})
    assert page.context["form"].errors == {"text": ["Neither ingredients nor steps were found."]}
    assert "妈妈：在" in page.text
    assert not Paste.objects.exists()


def test_only_old_pastes_of_which_nothing_was_saved_are_discarded(client):
    save(client, client.post(PASTE, {"text": TWO_DISHES}))
    client.post(PASTE, {"text": CHAT})
    Paste.objects.update(created=timezone.now() - timedelta(days=15))
    client.post(PASTE, {"text": "粥\n用料：米\n做法：煮"})
    assert [str(dish) for dish in PastedDish.objects.all()] == ["糖拌西红柿", "盐水毛豆", "粥"]


def test_without_the_extra_the_page_says_how_to_get_it(client, monkeypatch):
    for module in (forms, views):
        monkeypatch.setattr(module, "can_read_pictures", lambda: False)
    assert "zhiwei[ocr]" in client.get(PASTE).text
    assert "zhiwei[ocr]" in client.post(PASTE, {"pictures": upload(jpeg())}).context["form"].errors["pictures"][0]


@needs_ocr
@pytest.mark.parametrize(("files", "cause"), [([b"text"], "is not a JPEG"), ([jpeg()] * 10, "at most 9 pictures")])
def test_pictures_that_cannot_be_taken_are_refused_at_their_field(client, files, cause):
    page = client.post(PASTE, {"pictures": [upload(content) for content in files]})
    assert cause in page.context["form"].errors["pictures"][0]


@needs_ocr
@pytest.mark.end_to_end
@pytest.mark.django_db(transaction=True)
def test_a_job_reads_a_long_screenshot_into_a_draft(client):
    rows = [(40, "清蒸南瓜"), (140, "用料"), (220, "南瓜", "400克"), (1585, "红枣", "4颗"), (1700, "做法")]
    rows += [
        (1800, "1. 南瓜去皮去籽，切成厚片，整齐地摆在一个大"),
        (1845, "盘子里。"),
        (3300, "2. 放上红枣，蒸15分钟。"),
    ]
    address = client.post(PASTE, {"pictures": screenshot(rows, height=3400)}).url
    assert "Reading the pictures" in client.get(address).text
    call_command("run_jobs")
    page = client.get(address, follow=True)
    draft = page.context["form"].instance
    assert (draft.title, draft.ingredients) == ("清蒸南瓜", ["南瓜 400克", "红枣 4颗"])
    assert draft.steps == ["南瓜去皮去籽，切成厚片，整齐地摆在一个大盘子里。", "放上红枣，蒸15分钟。"]
    assert PastedPicture.objects.get().get_absolute_url() in page.text


@needs_ocr
@pytest.mark.end_to_end
@pytest.mark.django_db(transaction=True)
def test_a_picture_without_a_recipe_gives_back_what_was_read(client):
    address = client.post(PASTE, {"pictures": screenshot([(40, "欢迎光临")], height=200)}).url
    call_command("run_jobs")
    page = client.get(address)
    assert "Neither ingredients nor steps were found." in page.text
    assert page.context["form"].initial == {"text": "欢迎光临"}


@pytest.mark.parametrize(
    ("shared", "text"),
    [
        ({"title": "红烧肉", "url": "https://food.test/1"}, "红烧肉 https://food.test/1"),
        ({"text": "红烧肉 https://food.test/1", "url": "https://food.test/1"}, "红烧肉 https://food.test/1"),
        ({"title": "粥", "text": "米 1杯\n煮"}, "粥\n米 1杯\n煮"),
    ],
)
def test_shared_text_fills_the_form_and_does_nothing_else(editor, shared, text):
    client = Client(enforce_csrf_checks=True)
    target = client.get("/manifest.webmanifest").json()["share_target"]
    sent = {target["params"][name]: value for name, value in shared.items()}
    assert client.post(target["action"], sent).context["form"].initial == {"text": text}
    client.force_login(editor)
    assert client.post(target["action"], sent).context["form"].initial == {"text": text}
    assert not Paste.objects.exists()


@needs_ocr
@pytest.mark.parametrize(("site", "taken"), [("none", 1), ("cross-site", 0)])
def test_shared_pictures_are_taken_unless_a_page_sent_them(client, site, taken):
    page = client.post(SHARE, {"pictures": upload(jpeg())}, headers={"Sec-Fetch-Site": site}, follow=True)
    assert PastedPicture.objects.count() == taken
    assert ("The pictures were not taken" in page.text) == (not taken)
