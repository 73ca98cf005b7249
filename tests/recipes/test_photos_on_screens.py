"""Check in a browser which copy of a photo a screen gets, and that a page stays still while its photos arrive."""

from io import BytesIO

import pytest
from PIL import Image

from recipes.photos import COVER_WIDTHS, delete_photo, resized_photo, store_photo
from tests.support.browsers import PHONE


def stored(size, colour="tomato"):
    Image.new("RGB", size, colour).save(stream := BytesIO(), "JPEG")
    return store_photo(stream.getvalue())


@pytest.mark.parametrize(
    ("size", "cover"),
    [((1600, 900), (540, 405)), ((900, 4000), (540, 405)), ((200, 600), (200, 150)), ((900, 1), (2, 2))],
)
def test_a_cover_is_cropped_and_never_enlarged(db, size, cover):
    with Image.open(resized_photo(stored(size), "cover-540")) as image:
        assert image.size == cover


def test_only_the_listed_widths_are_made_and_they_go_with_their_photo(client, db):
    name = stored((80, 60))
    assert client.get(f"/photos/cover-361/{name}.webp").status_code == 404
    copies = [resized_photo(name, size) for size in COVER_WIDTHS]
    delete_photo(name)
    assert not any(copy.exists() for copy in copies)


def test_a_phone_gets_the_copy_for_its_screen_and_the_first_cards_first(live_server, browser, make_recipe):
    photo = stored((1600, 1200))
    recipes = [make_recipe(f"{food}粥", [food], photo=photo) for food in "鸡鸭鱼虾蟹菜肉蛋"]
    for scale, card, leading in [(2, 360, 800), (3, 540, 1200)]:
        page = browser.new_context(viewport=PHONE, device_scale_factor=scale).new_page()
        page.goto(f"{live_server.url}/recipes/")
        covers = page.locator("img.cover")
        assert f"/cover-{card}/" in covers.first.evaluate("image => image.currentSrc")
        assert [cover.get_attribute("fetchpriority") for cover in covers.all()] == ["high"] * 6 + [None] * 2
        page.goto(f"{live_server.url}/recipes/{recipes[0].pk}/")
        assert f"/cover-{leading}/" in covers.first.evaluate("image => image.currentSrc")
        assert page.locator("[fetchpriority=high]").count() == 1


@pytest.mark.parametrize("view", ["", "cook/#step-1"])
def test_step_photos_of_any_shape_have_their_room_before_they_arrive(live_server, browser, make_recipe, view):
    recipe = make_recipe("粥", ["大米"], ["煮熟。"], step_photos=[[stored((600, 900)), stored((900, 300))]])
    page = browser.new_context(viewport=PHONE, service_workers="block").new_page()
    page.route("**/photos/**", lambda route: None)  # This holds each request.
    page.goto(f"{live_server.url}/recipes/{recipe.pk}/{view}", wait_until="domcontentloaded")
    photos = page.locator("img[src^='/photos/']")
    photos.last.scroll_into_view_if_needed()
    sizes = "images => images.map(image => [image.offsetWidth, image.offsetHeight])"
    before = photos.evaluate_all(sizes)
    page.unroute("**/photos/**")  # This lets the held requests go on.
    photos.evaluate_all("images => Promise.all(images.map(image => image.decode()))")
    assert photos.evaluate_all(sizes) == before
    assert len(before) == 2
    assert all(height > 200 for _, height in before)
