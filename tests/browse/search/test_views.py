import pytest
from playwright.sync_api import expect


def test_the_search_page_says_how_it_read_the_query(client, dishes):
    page = client.get("/search/?q=mpdf 不要香菜").text
    assert "搜的是“麻婆豆腐”" in page
    assert 'href="?q=mpdf" aria-label="去掉“不含香菜”"' in page
    assert "也找了土豆" in client.get("/search/?q=马铃薯").text


def test_a_chip_is_in_the_language_of_the_page(client, dishes):
    assert "去掉“不含鸡蛋”" in client.get("/search/?q=no eggs").text


def test_finding_nothing_offers_a_way_on(client, dishes):
    assert 'href="?q=%E8%99%BE" aria-label="去掉“不含姜”"' in client.get("/search/?q=虾 不要姜").text
    assert "只搜“鲈鱼”" in client.get("/search/?q=鲈鱼 茄子").text
    assert 'class="button primary" href="/search/?q=%E8%99%BE"' in client.get("/search/?q=虾&cuisine=川菜").text
    assert 'class="chip" href="/search/?q=' in client.get("/search/?q=佛跳墙").text


@pytest.mark.parametrize("address", ["/search/?q=虾", "/search/suggestions/?q=虾", "/fridge/?have=虾"])
def test_restrictions_hide_dishes_and_say_how_many(client, dishes, make_member, address):
    assert "白灼虾" in client.get(address).text
    client.force_login(make_member("allergic", allergens=["crustacean"]))
    page = client.get(address).text
    assert "白灼虾" not in page
    assert 'data-hidden="1"' in page


def test_typed_text_stays_text(client, dishes, make_recipe):
    make_recipe('<img src=x>"虾', ["虾", "<b>叁峇"])
    for address in ('/search/?q="><img src=x>', "/search/suggestions/?q=虾", '/fridge/?have=虾&have="><img src=x>'):
        page = client.get(address).text
        assert "&lt;img" in page
        assert "<img src=x" not in page


def test_too_long_a_search_is_refused(client, db):
    assert client.get("/search/", {"q": "肉" * 101}).status_code == 400


@pytest.mark.parametrize("address", ["/search/?q=豆腐", "/search/suggestions/?q=豆腐", "/fridge/?have=豆腐&have=鸡蛋"])
def test_a_page_takes_one_query(client, dishes, django_assert_num_queries, address):
    client.get(address)
    with django_assert_num_queries(1):
        client.get(address)


def test_suggestions_wait_for_the_input_method_and_follow_the_keys(live_server, dishes, page):
    page.goto(f"{live_server}/search/")
    box, asked = page.locator("[name=q]"), []
    page.on("request", lambda request: "/suggestions/" in request.url and asked.append(request.url))
    box.focus()
    input_method = page.context.new_cdp_session(page)
    input_method.send("Input.imeSetComposition", {"text": "ma po", "selectionStart": 5, "selectionEnd": 5})
    page.wait_for_timeout(300)
    assert asked == []

    input_method.send("Input.insertText", {"text": "麻婆"})
    expect(page.get_by_role("option")).to_contain_text(["麻婆豆腐"])
    box.press("Escape")
    expect(box).to_have_attribute("aria-expanded", "false")
    box.press("ArrowDown")
    expect(box).to_have_attribute("aria-expanded", "true")
    box.press("ArrowDown")
    expect(box).to_have_attribute(
        "aria-activedescendant", page.get_by_role("option", selected=True).get_attribute("id")
    )
    box.press("Enter")
    expect(page).to_have_url(f"{live_server}/recipes/{dishes['麻婆豆腐'].pk}/")


def test_the_fridge_is_filled_by_tapping_and_typing(live_server, dishes, page):
    page.goto(f"{live_server}/fridge/")
    page.get_by_label("鸡蛋").tap()
    expect(page.locator(".card", has_text="西红柿炒鸡蛋")).to_contain_text("还缺：番茄")
    page.locator("#more-foods").fill("xihongs")
    page.get_by_role("option", name="西红柿", exact=True).tap()
    expect(page.locator(".card").first).to_contain_text("食材齐了")
    expect(page.locator("#more-foods")).to_have_value("")
    page.get_by_label("鸡蛋").tap()
    expect(page.locator(".card", has_text="西红柿炒鸡蛋")).to_contain_text("还缺：鸡蛋")
    page.reload()
    expect(page.locator(".fridge :checked")).to_have_count(1)
