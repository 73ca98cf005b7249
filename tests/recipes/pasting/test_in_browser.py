"""This test pastes a note of two dishes in Chromium, and saves both."""

from recipes.models import Recipe

NOTE = "糖拌西红柿\n西红柿2个 白糖1勺\n切片，撒糖。\n\n盐水毛豆\n毛豆1斤 盐10克\n加水煮八分钟。"


def test_a_member_saves_both_dishes_of_a_paste_beside_their_original(page, live_server, member_client, member):
    session = {"name": "sessionid", "value": member_client.cookies["sessionid"].value, "url": live_server.url}
    page.context.add_cookies([session])
    page.goto(f"{live_server.url}/recipes/paste/")
    page.fill("[name=text]", NOTE)
    page.get_by_role("button", name="预览").click()
    original, title = page.locator(".original"), page.locator("[name=title]")
    assert original.bounding_box()["y"] < title.bounding_box()["y"]
    page.set_viewport_size({"width": 1280, "height": 800})
    assert original.bounding_box()["x"] > title.bounding_box()["x"] + title.bounding_box()["width"]
    with page.expect_navigation():
        page.locator(".editing button.primary").click()
    page.get_by_role("link", name="盐水毛豆").click()
    with page.expect_navigation():
        page.locator(".editing button.primary").click()
    assert sorted(Recipe.objects.owned_by(member).values_list("title", flat=True)) == ["盐水毛豆", "糖拌西红柿"]
