"""The kitchen in Chromium, at the size of a phone."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from accounts.feedback import record_cooking
from accounts.models import Member
from kitchen.shopping import changes
from recommender.index.current import public_catalogue
from tests.conftest import PASSWORD
from tests.support.network import dropping_requests

PATIENCE_MS = 60000  # for a busy machine; no passing test waits it out
COOKING_SCRIPT = "The cooking view keeps the screen awake"  # No other page loads the script that opens so.
EVERYTHING_KEPT = """async () => {
  const kept = (await caches.has("zhiwei")) ? await (await caches.open("zhiwei")).matchAll() : [];
  return JSON.stringify([localStorage, await Promise.all(kept.map((response) => response.text()))]);
}"""
LINES_OF_FIRST_TEXT = """(elements) => elements.map((element) => {
  const range = new Range();
  range.selectNode(element.firstChild);
  return range.getClientRects().length;
})"""


@pytest.fixture(autouse=True)
def patient(page):
    page.context.set_default_timeout(PATIENCE_MS)
    expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture
def stew(make_recipe):
    stew = make_recipe("红烧肉", ["五花肉 500克", "土豆 2个"], ["肉切块。", "加500毫升水炖40分钟。"], servings=2)
    public_catalogue()
    return stew


@pytest.fixture
def sign_in(page, live_server, member, stew):
    changes.add_recipe(member.household, stew.pk, 1)

    def sign_in_at(origin=live_server.url, username="cook"):
        page.goto(f"{origin}/accounts/login/?next=/shopping/")
        page.fill("[name=username]", username)
        page.fill("[name=password]", PASSWORD)
        page.keyboard.press("Enter")
        page.wait_for_url(f"{origin}/shopping/")

    return sign_in_at


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def follow(page, link):
    """Until the next page's scripts have run, its buttons work as they do without any."""
    with page.expect_navigation():
        link.tap()


def wait_until_kept(page, text, *, kept=True):
    for _ in range(PATIENCE_MS // 100):
        if (text in page.evaluate(EVERYTHING_KEPT)) == kept:
            return
        page.wait_for_timeout(100)
    pytest.fail(f"{text} is {'not' if kept else 'still'} on the device")


@contextmanager
def offline(page):
    """The server hangs up too, since the browser's offline mode lets some of the service worker's requests through."""
    with dropping_requests():
        page.context.set_offline(True)
        yield


def test_from_registering_to_rating(page, live_server, starter):
    public_catalogue()
    page.goto(f"{live_server.url}/accounts/register/")
    for name, value in {"username": "newcomer", "password1": PASSWORD, "password2": PASSWORD}.items():
        page.fill(f"[name={name}]", value)
    page.keyboard.press("Enter")
    page.wait_for_url("**/taste/")

    follow(page, page.locator(".tab-menu"))
    page.select_option("[name=people]", "3")
    page.get_by_role("button", name="排一周菜单").tap()
    expect(page.locator(".dish")).to_have_count(21)
    first = page.locator(".dish strong").first
    proposed = first.inner_text()
    page.get_by_role("button", name="换一道").first.tap()
    expect(first).not_to_have_text(proposed)
    recipe = starter[first.inner_text()]
    assert fits(page)
    lock = page.locator(".lock").nth(10)
    lock.scroll_into_view_if_needed()
    before = lock.bounding_box()
    lock.tap()
    expect(lock).to_have_attribute("aria-pressed", "true")
    assert lock.bounding_box() == before
    wait_until_kept(page, 'name=\\"unlock')

    follow(page, page.locator(".tab-shopping"))
    line = page.get_by_role("checkbox").filter(has_text=recipe.title).first
    with page.expect_response(lambda response: response.status == 204):
        line.tap()
    page.reload()
    expect(line).to_be_checked()
    assert fits(page)

    follow(page, page.locator(".tab-menu"))
    follow(page, first)
    follow(page, page.get_by_role("link", name="开始做"))
    for number in range(len(recipe.steps) + 1):
        expect(page.locator(f"#step-{number + 1}")).not_to_be_in_viewport(ratio=0.1)
        page.locator(f"#step-{number} [rel=next]").tap()
    page.locator("[name=rating][value='5']").tap()
    page.get_by_role("button", name="记为做过").tap()
    expect(page.locator(".dish.cooked")).to_contain_text(recipe.title)
    member = Member.objects.get()
    assert (member.cookings.get().recipe, member.feedback.get().rating) == (recipe, 5)


def test_servings_change_in_place_and_a_timer_stays_right_through_sleep(page, live_server, stew):
    page.add_init_script("navigator.wakeLock.request = async (kind) => (window.awake = kind)")
    page.goto(f"{live_server.url}/recipes/{stew.pk}/")
    more = page.get_by_role("button", name="加一人份")
    page.locator("#ingredients").evaluate("section => section.scrollIntoView()")
    before = more.bounding_box()
    more.tap()
    expect(page.locator("#ingredients")).to_contain_text("750克")
    assert more.bounding_box() == before
    expect(page.locator(".steps")).to_contain_text("750毫升水")

    page.clock.set_fixed_time("2027-01-04T18:00:00")
    follow(page, page.get_by_role("link", name="开始做"))
    page.locator("#step-0 [rel=next]").tap()
    expect(page.locator("#step-1 .uses")).to_have_text("五花肉 750克")
    assert page.evaluate("window.awake") == "screen"
    page.keyboard.press("ArrowRight")
    page.get_by_role("button", name="40分钟").tap()
    page.wait_for_url("**/*#step-2")
    page.clock.set_fixed_time("2027-01-04T18:25:30")
    page.reload()
    expect(page.get_by_role("timer")).to_have_text("14:30")
    expect(page.locator("#step-2")).to_be_in_viewport(ratio=0.9)
    page.clock.set_fixed_time("2027-01-04T18:41:00")
    expect(page.get_by_text("时间到")).to_be_visible()


def test_the_site_installs_and_reads_offline(page, live_server, sign_in, stew, member):
    sign_in()
    wait_until_kept(page, "五花肉")
    assert page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []
    page.goto(f"{live_server.url}/recipes/{stew.pk}/")
    wait_until_kept(page, COOKING_SCRIPT)

    with offline(page):
        page.reload()
        follow(page, page.get_by_role("link", name="开始做"))
        expect(page.locator("#step-0")).to_contain_text("五花肉 500克")
        page.goto(f"{live_server.url}/fridge/")
        follow(page, page.locator("#kept-pages").get_by_role("link", name="买菜清单"))
        page.get_by_role("checkbox", name="土豆").tap()
        expect(page.locator("#waiting")).to_be_visible()
        page.reload()
        expect(page.get_by_role("checkbox", name="土豆")).to_be_checked()
        assert not member.household.ticks.exists()

    page.context.set_offline(False)
    expect(page.locator("#waiting")).to_be_hidden()
    assert member.household.ticks.get().key == "food:potato"


def test_an_offline_copy_warns_of_an_allergy_that_was_set_later(page, live_server, sign_in, stew, member):
    sign_in()
    wait_until_kept(page, "五花肉")
    page.goto(f"{live_server.url}/recipes/{stew.pk}/")
    wait_until_kept(page, COOKING_SCRIPT)
    member.allergens = ["pork"]
    member.save()
    page.goto(f"{live_server.url}/fridge/")
    wait_until_kept(page, "<li>“五花肉”")

    with offline(page):
        page.goto(f"{live_server.url}/recipes/{stew.pk}/")
        expect(page.locator(".hero [role=alert]")).to_contain_text("五花肉")


@pytest.mark.parametrize("way", ["signing out", "another member", "an expired session"])
def test_nothing_personal_stays_on_the_device(page, live_server, sign_in, make_member, member, way):
    changes.add_lines(member.household, ["生日蜡烛"])
    sign_in()
    wait_until_kept(page, "生日蜡烛")
    timer = "{ id: '1', label: '生日蜡烛', end: Date.now() + 3600000 }"
    page.evaluate(f"localStorage.setItem('zhiwei-timers', JSON.stringify([{timer}]))")
    if way == "signing out":
        page.goto(f"{live_server.url}/accounts/profile/")
        page.locator("form[action$='/logout/'] button").tap()
        page.wait_for_url(f"{live_server.url}/")
    elif way == "another member":
        sign_in(username=make_member("other").username)
    else:
        page.context.clear_cookies()
        page.goto(f"{live_server.url}/recipes/")
    wait_until_kept(page, "生日蜡烛", kept=False)


def test_over_plain_http_all_but_installing_works(page, live_server, settings, sign_in, stew, member):
    settings.ALLOWED_HOSTS = ["kitchen.test"]
    origin = live_server.url.replace("localhost", "kitchen.test")
    sign_in(origin)
    assert page.evaluate("[isSecureContext, 'clipboard' in navigator, 'wakeLock' in navigator]") == [False] * 3
    page.get_by_role("checkbox", name="土豆").tap()
    expect(page.locator("#text")).not_to_contain_text("土豆")
    page.get_by_role("button", name="复制清单").tap()
    page.locator(".adding input[name=lines]").press("Control+V")
    expect(page.locator(".adding input[name=lines]")).to_have_value(re.compile("五花肉 500克"))

    page.goto(f"{origin}/recipes/{stew.pk}/cook/#step-2")
    page.get_by_role("button", name="40分钟").tap()
    expect(page.get_by_role("timer")).to_be_visible()
    page.goto(f"{origin}/accounts/profile/")
    page.locator("form[action$='/logout/'] button").tap()
    page.wait_for_url(f"{origin}/")
    assert page.evaluate("localStorage.length") == 0


def test_a_timer_shows_and_rings_on_every_page_and_says_when_it_cannot(page, live_server, stew):
    page.add_init_script("""
        navigator.audioSession = {};
        let allowed = false;
        addEventListener("click", () => (allowed = true), true);
        Object.defineProperty(AudioContext.prototype, "state", { get: () => (allowed ? "running" : "suspended") });
        OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => (window.rang = true);
    """)
    page.clock.set_fixed_time("2027-01-04T18:00:00")
    page.goto(f"{live_server.url}/recipes/{stew.pk}/cook/?dish=7#step-2")
    page.get_by_role("button", name="40分钟").tap()
    expect(page.get_by_role("timer")).to_have_text("40:00")
    assert page.evaluate("navigator.audioSession.type") == "playback"
    follow(page, page.get_by_role("link", name="退出"))
    assert page.url.endswith("?dish=7")
    expect(page.get_by_text("请点一下屏幕")).to_be_visible()
    page.clock.set_fixed_time("2027-01-04T18:41:00")
    page.get_by_text("时间到").tap()
    page.wait_for_function("() => window.rang")
    expect(page.get_by_text("请点一下屏幕")).to_be_hidden()


def test_the_copied_text_follows_ticks_and_lines_that_still_wait(page, sign_in):
    sign_in()
    page.route("**/shopping/", lambda route: None)  # The request hangs.
    page.get_by_role("checkbox", name="土豆").tap()
    page.fill("[name=lines]", "牙膏")
    page.keyboard.press("Enter")
    expect(page.locator("#text")).to_have_value("【肉类】\n五花肉 500克\n\n牙膏")


def test_the_english_headings_of_each_foods_share_stay_whole_on_a_narrow_phone(page, live_server, stew):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"{live_server.url}/language/en/?next={stew.get_absolute_url()}")
    page.get_by_role("link", name="Each food’s share").tap()
    headings = page.locator(".food-shares thead th")
    expect(headings.first).to_contain_text("Energy")
    assert headings.evaluate_all(LINES_OF_FIRST_TEXT) == [1] * 5
    assert page.locator(".nutrition").evaluate("panel => panel.scrollWidth <= panel.clientWidth")


def test_english_buttons_leave_a_cooked_dish_its_title_on_a_narrow_phone(page, live_server, sign_in, stew, member):
    record_cooking(member, stew.pk, note="Less salt")
    page.set_viewport_size({"width": 360, "height": 740})
    sign_in()
    page.goto(f"{live_server.url}/language/en/?next=/accounts/history/")
    expect(page.get_by_role("link", name="Edit or add a photo")).to_be_visible()
    assert page.locator(".records strong").evaluate_all(LINES_OF_FIRST_TEXT) == [1]


def test_a_collections_long_name_does_not_widen_the_menu(page, live_server, sign_in, member):
    member.collections.create(name="工作日晚上全家都爱吃的菜" * 3)
    sign_in()
    page.goto(f"{live_server.url}/menu/")
    expect(page.locator("select[name=collection]")).to_be_visible()
    assert fits(page)
