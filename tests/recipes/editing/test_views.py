import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given
from hypothesis import strategies as st

from recipes.editing.fields import StepsField
from recipes.models import Recipe
from recipes.photos import photo_name, store_photo
from tests.file_fixtures import PUBLIC, jpeg

ADD, PASTE = "/recipes/add/", "/recipes/paste/"


@pytest.fixture
def client(client, editor):
    client.force_login(editor)
    client.cookies["django_language"] = "en"
    return client


def as_shown(response):
    """Return what a browser would send from the page, untouched."""
    photos = response.context["photos"]
    fields = [field for form in (response.context["form"], photos.management_form, *photos) for field in form]
    return {field.html_name: field.value() for field in fields if field.name != "upload" and field.value() is not None}


def private_photo(*colour):
    return photo_name(jpeg(*colour), private=True)


def upload(content):
    return SimpleUploadedFile("a.jpg", content)


def test_a_member_adds_but_only_an_editor_changes_a_public_recipe(client, member, make_recipe):
    addresses = [ADD, f"/recipes/{make_recipe('粥').pk}/edit/"]
    client.force_login(member)
    assert [client.post(address).status_code for address in addresses] == [200, 403]


def test_adding_a_recipe_with_photos(client):
    typed = {
        "title": "清蒸鲈鱼",
        "ingredients": "鲈鱼 1条\r\n\r\n姜",
        "steps": "洗净\r\n2、蒸八分钟",
        "tags": "快手，宴客",
    }
    photos = {"upload": upload(jpeg()), "step-photos-0-upload": upload(jpeg("blue")), "step-photos-0-step": 2}
    assert client.post(ADD, as_shown(client.get(ADD)) | typed | photos).status_code == 302
    recipe = Recipe.objects.get()
    assert (recipe.ingredients, recipe.steps, recipe.tags) == (
        ["鲈鱼 1条", "姜"],
        ["洗净", "蒸八分钟"],
        ["快手", "宴客"],
    )
    assert (recipe.photo, recipe.step_photos) == (private_photo(), [[], [private_photo("blue")]])
    assert client.get(f"/api/v1/recipes/{recipe.pk}").json()["technique"] == "蒸"


def test_photos_follow_their_steps_and_inferred_labels_the_text(client, make_recipe):
    photo = store_photo(jpeg())
    recipe = make_recipe(
        "鲈鱼", ["鲈鱼"], ["洗净", "上锅蒸"], step_photos=[[photo], []], technique="蒸", inferred=["technique"]
    )
    address = f"/recipes/{recipe.pk}/edit/"
    client.post(address, as_shown(client.get(address)) | {"title": "烤鲈鱼", "steps": "买鱼\n1. 洗净\n2. 进烤箱烤"})
    recipe.refresh_from_db()
    assert (recipe.step_photos, recipe.technique) == ([[], [photo], []], "")
    assert client.get(f"/api/v1/recipes/{recipe.pk}").json()["technique"] == "烤"


def test_saving_untouched_changes_nothing(client, make_recipe):
    fields = {"tags": ["a, b", "c"], "flavour": "清淡", "technique": "煮", "category": "主食", "notes": "a\nb"}
    recipe = make_recipe("粥", ["米"], ["1.淘米", "煮\n\n  小火"], step_photos=[[], [store_photo(jpeg())]], **fields)
    before, address = Recipe.objects.values().get(), f"/recipes/{recipe.pk}/edit/"
    assert client.post(address, as_shown(client.get(address))).status_code == 302
    assert Recipe.objects.values().get() | {"revision": 0} == before | {"revision": 0}


def test_an_uploaded_photo_survives_an_error_elsewhere(client):
    refused = client.post(ADD, as_shown(client.get(ADD)) | {"upload": upload(jpeg())})
    client.post(ADD, as_shown(refused) | {"title": "粥"})
    assert Recipe.objects.get().photo == private_photo()


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("title", "\x01"),
        ("steps", "煮\n" * 501),
        ("ingredients", "米" * 1001),
        ("minutes", 10**9),
        ("url", "ftp://food.test/"),
    ],
    ids=range(5),
)
def test_an_error_stands_at_its_field(client, field, value):
    response = client.post(ADD, as_shown(client.get(ADD)) | {"title": "粥", field: value})
    assert list(response.context["form"].errors) == [field]


def test_a_photo_needs_to_be_one_and_a_step_photo_its_step(client):
    shown = as_shown(client.get(ADD)) | {"title": "粥", "steps": "煮"}
    assert "not a JPEG" in client.post(ADD, shown | {"upload": upload(b"<svg/>")}).text
    assert "one of the steps" in client.post(ADD, shown | {"step-photos-0-upload": upload(jpeg())}).text
    assert client.post(ADD, {"title": "粥"}).status_code == 200
    assert not Recipe.objects.exists()


def test_two_editors_do_not_silently_overwrite_each_other(client, make_recipe):
    address = f"/recipes/{make_recipe('粥').pk}/edit/"
    shown = as_shown(client.get(address))
    client.post(address, shown | {"title": "白粥"})
    warned = client.post(address, shown | {"title": "稀饭"})
    assert ("Someone changed" in warned.text, Recipe.objects.get().title) == (True, "白粥")
    client.post(address, as_shown(warned))
    assert Recipe.objects.get().title == "稀饭"


def test_pasted_text_is_previewed_then_saved(client):
    preview = client.post(PASTE, {"text": "蒸蛋\r\n材料：鸡蛋 2个、水\r\n做法：\r\n1. 打散\r\n2. 蒸"})
    assert not Recipe.objects.exists()
    client.post(ADD, as_shown(preview))
    assert list(Recipe.objects.values_list("title", "ingredients", "steps")) == [
        ("蒸蛋", ["鸡蛋 2个", "水"], ["打散", "蒸"])
    ]


def test_a_pasted_link_brings_its_photo_but_none_from_a_private_address(client, web):
    steps = [{"text": "煮", "image": "http://127.0.0.1/b.jpg"}]
    recipe = {"@type": "Recipe", "name": "粥", "image": "/a.jpg", "recipeInstructions": steps}
    web.pages = {"/": f'<script type="application/ld+json">{json.dumps(recipe)}</script>', "/a.jpg": jpeg()}
    preview = client.post(PASTE, {"text": "看看这道菜 http://food.test/"})
    assert "private or loopback" in preview.text
    client.post(ADD, as_shown(preview))
    assert list(Recipe.objects.values_list("source", "photo")) == [("food.test", f"private-{store_photo(jpeg())}")]
    assert web.dialled == [PUBLIC] * 2


def test_a_pasted_link_to_a_private_address_is_refused(client, web):
    assert "private or loopback" in client.post(PASTE, {"text": "http://127.0.0.1/"}).context["form"].errors["text"][0]
    assert web.dialled == []


@given(st.lists(st.text("煮 1.、\n", min_size=1).map(str.strip).filter(bool)))
def test_steps_come_back_from_their_box_as_they_went_in(steps):
    assert StepsField().split(StepsField().join(steps)) == steps


@pytest.fixture
def illustrated(make_recipe):
    """Return the edit address of a recipe of three steps, and the photo of each step."""
    photos = [store_photo(jpeg(colour)) for colour in ("red", "green", "blue")]
    steps = ["五花肉切块焯水", "小火炒糖色", "加水炖四十分钟"]
    recipe = make_recipe("红烧肉", ["五花肉"], steps, step_photos=[[photo] for photo in photos])
    return f"/recipes/{recipe.pk}/edit/", photos


def test_the_photo_of_a_deleted_step_goes_with_it_and_the_page_says_so(client, illustrated):
    address, (red, _, blue) = illustrated
    steps = "1. 五花肉切块焯水\n3. 加水炖四十分钟"
    assert (
        "1 photo was removed"
        in client.post(address, as_shown(client.get(address)) | {"steps": steps}, follow=True).text
    )
    assert Recipe.objects.values_list("steps", "step_photos").get() == (
        ["五花肉切块焯水", "加水炖四十分钟"],
        [[red], [blue]],
    )


def test_an_old_tab_keeps_the_steps_and_photos_that_were_changed_meanwhile(client, illustrated):
    address, (_, green, blue) = illustrated
    shown = as_shown(client.get(address))
    newer = {"steps": "买肉\n" + shown["steps"], "step-photos-0-remove_photo": "on", "step-photos-1-step": 1}
    client.post(address, shown | newer | {"step-photos-3-upload": upload(jpeg("white")), "step-photos-3-step": 2})
    client.post(address, shown | {"title": "毛氏红烧肉"})
    assert Recipe.objects.values_list("title", "step_photos").get() == (
        "毛氏红烧肉",
        [[green], [store_photo(jpeg("white"))], [], [blue]],
    )


def test_the_photos_of_a_pasted_draft_follow_their_steps(client, web):
    recipe = {"@type": "Recipe", "name": "粥", "recipeInstructions": [{"text": "小火煮", "image": "/a.jpg"}]}
    web.pages = {"/": f'<script type="application/ld+json">{json.dumps(recipe)}</script>', "/a.jpg": jpeg()}
    client.post(ADD, as_shown(client.post(PASTE, {"text": "http://food.test/"})) | {"steps": "淘米\n1. 小火煮"})
    assert Recipe.objects.get().step_photos == [[], [f"private-{store_photo(jpeg())}"]]


def test_saving_a_new_recipe_twice_makes_one(client):
    typed = {"title": "粥", "ingredients": "米", "steps": "煮"}
    first = client.post(ADD, as_shown(client.get(ADD)) | typed | {"upload": upload(jpeg())})
    assert client.post(ADD, as_shown(client.get(ADD)) | typed).url == first.url
    assert Recipe.objects.count() == 1


@pytest.mark.parametrize(("answer", "steps"), [("update", [["小火煮"]]), ("as_new", [["煮"], ["小火煮"]])])
def test_a_correction_after_back_asks_whether_to_update(client, answer, steps):
    client.post(ADD, as_shown(client.get(ADD)) | {"title": "粥", "steps": "煮", "upload": upload(jpeg())})
    asked = client.post(ADD, as_shown(client.get(ADD)) | {"title": "粥", "steps": "小火煮"})
    address = ADD if answer == "as_new" else f"/recipes/{asked.context['earlier'].pk}/edit/"
    client.post(address, as_shown(asked) | {answer: ""})
    assert [recipe.steps for recipe in Recipe.objects.order_by("pk")] == steps
    assert Recipe.objects.order_by("pk")[0].photo == private_photo()


def test_in_a_browser_an_editor_adds_a_second_step_photo_and_saves_again_after_back(client, live_server, page, write):
    page.context.add_cookies(
        [{"name": name, "value": client.cookies[name].value, "url": live_server.url} for name in client.cookies]
    )
    page.goto(live_server.url + ADD)
    page.fill("[name=title]", "粥")
    page.fill("[name=steps]", "淘米\n煮")
    page.get_by_text("Photos of the steps").click()
    page.get_by_role("button", name="Another photo").click()
    page.set_input_files("[name=step-photos-1-upload]", write("a.jpg", jpeg()))
    page.fill("[name=step-photos-1-step]", "2")
    page.get_by_role("button", name="Save the recipe").click()
    assert page.locator(f"li:has-text('煮') img[src*='{store_photo(jpeg())}']").get_attribute("src")

    page.go_back()
    page.fill("[name=title]", "粥")
    page.fill("[name=steps]", "淘米\n煮")
    page.get_by_role("button", name="Save the recipe").click()
    page.get_by_text("This recipe is saved already.").wait_for()
    assert Recipe.objects.count() == 1


def test_a_correction_of_a_published_recipe_after_back_keeps_its_photos(client):
    def typed(steps):
        photos = {"upload": upload(jpeg()), "step-photos-0-upload": upload(jpeg("blue")), "step-photos-0-step": 1}
        return as_shown(client.get(ADD)) | {"title": "粥", "steps": steps, "publish": "on"} | photos

    address = client.post(ADD, typed("煮")).url
    assert client.post(ADD, typed("煮")).url == address
    client.post(f"{address}edit/", as_shown(client.post(ADD, typed("小火煮"))))
    assert Recipe.objects.public().values_list("steps", "photo", "step_photos").get() == (
        ["小火煮"],
        store_photo(jpeg()),
        [[store_photo(jpeg("blue"))]],
    )
