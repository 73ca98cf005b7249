"""These tests tap and type in Chromium while the network is slow or cut, or the session has ended."""

import threading
from contextlib import contextmanager

import pytest
from django.contrib.sessions.models import Session
from django.core.servers.basehttp import ServerHandler
from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import Cooking
from kitchen.menu.changes import add_dish
from kitchen.models import MenuItem, OwnLine, Tick
from recipes.models import Recipe
from recommender.index.current import public_catalogue
from tests.conftest import PASSWORD
from tests.support.network import dropping_requests

PATIENCE_MS = 60000  # for a busy machine; no passing test waits it out


@pytest.fixture
def stew(make_recipe):
    stew = make_recipe("红烧肉", ["五花肉 500克", "土豆 2个"], ["炖40分钟。"], servings=2)
    public_catalogue()
    return stew


@pytest.fixture
def dish(member, stew):
    return add_dish(member.household, timezone.localdate(), "dinner", stew.pk).dishes.get()


@pytest.fixture
def visit(page, live_server, member, stew, settings):
    """Return a function that opens a path as the member, over plain HTTP, where no service worker can help."""
    settings.ALLOWED_HOSTS = ["kitchen.test"]
    origin = live_server.url.replace("localhost", "kitchen.test")
    page.context.set_default_timeout(PATIENCE_MS)
    expect.set_options(timeout=PATIENCE_MS)
    page.goto(f"{origin}/accounts/login/?next=/offline/")
    sign_in(page)
    return lambda path: page.goto(origin + path)


def sign_in(page, username="cook"):
    page.wait_for_url(lambda url: "/accounts/login/" in url)
    page.fill("[name=username]", username)
    page.fill("[name=password]", PASSWORD)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def wait_until_sent(page):
    for _ in range(PATIENCE_MS // 50):
        if not page.evaluate("outbox.isBusy()"):
            return
        page.wait_for_timeout(50)
    pytest.fail("The outbox is still sending")


@contextmanager
def delayed():
    """Hold every answer back until the block ends, which is as slow as a network gets."""
    released, finish = threading.Event(), ServerHandler.finish_response
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ServerHandler, "finish_response", lambda handler: released.wait() and finish(handler))
        try:
            yield
        finally:
            released.set()


@contextmanager
def cut(page):
    """Drop every request, while the browser still believes that it is online."""
    with dropping_requests():
        yield
    page.evaluate("dispatchEvent(new Event('online'))")  # saves waiting for the next retry


def type_note(page, text):
    page.get_by_text("我做过").tap()
    page.fill("[name=note]", text)


def test_quick_taps_all_count_and_leave_the_note_being_typed(page, visit, member, stew):
    visit(stew.get_absolute_url())
    type_note(page, "少放糖")
    with delayed():
        page.tap("#star-5")
        page.tap("#favourite")
        expect(page.locator(".stars .lit")).to_have_count(5)
    wait_until_sent(page)
    assert member.feedback.values_list("rating", "favourite").get() == (5, True)
    expect(page.locator("#favourite")).to_have_attribute("aria-pressed", "true")
    expect(page.locator("[name=note]")).to_have_value("少放糖")


def test_a_lock_shows_each_tap_at_once(page, visit, dish):
    visit("/menu/")
    lock = page.locator(f"#lock-{dish.pk}")
    with delayed():
        for shown in ("false", "true", "false"):
            lock.tap()
            expect(lock).to_have_attribute("aria-pressed", shown)
    wait_until_sent(page)
    assert not MenuItem.objects.get(pk=dish.pk).locked


def test_five_quick_taps_add_five_servings(page, visit, stew, dish):
    for path in (stew.get_absolute_url(), f"/menu/dishes/{dish.pk}/"):
        visit(path)
        with delayed():
            for _ in range(5):
                page.tap("#more")
        if path == stew.get_absolute_url():
            expect(page.locator("#ingredients")).to_contain_text("7个")
    wait_until_sent(page)
    assert MenuItem.objects.get().batch.servings == 7


def test_scaling_without_a_signal_says_so_and_keeps_the_true_number(page, visit, stew):
    visit(stew.get_absolute_url())
    with cut(page):
        page.tap("#more")
        expect(page.locator("#trouble")).to_be_visible()
        expect(page.locator(".scaling output")).to_contain_text("2")


def test_a_line_and_a_tick_made_without_a_signal_arrive_later(page, visit, dish):
    visit("/shopping/")
    with cut(page):
        page.fill(".adding [name=lines]", "生日蜡烛")
        page.keyboard.press("Enter")
        page.get_by_role("checkbox", name="土豆").tap()
        expect(page.locator("#waiting")).to_be_visible()
        expect(page.locator("[data-waiting]")).to_have_text("生日蜡烛")
    expect(page.get_by_role("checkbox", name="生日蜡烛")).to_be_visible()
    expect(page.locator("#waiting")).to_be_hidden()
    assert (OwnLine.objects.get().text, Tick.objects.count()) == ("生日蜡烛", 1)


def test_a_dish_marked_cooked_without_a_signal_arrives_later(page, visit, dish):
    visit(f"/menu/dishes/{dish.pk}/")
    with cut(page):
        page.tap("[name=cooked]")
        page.tap("[name=cooked]")
        expect(page.locator("#waiting")).to_be_visible()
    expect(page.locator(".dish.cooked")).to_be_visible()
    assert Cooking.objects.count() == 1


def test_a_long_form_stays_on_the_screen_without_a_signal(page, visit, member):
    visit("/menu/household/new/")
    page.fill("[name=name]", "外婆")
    with cut(page):
        page.press("[name=name]", "Enter")
        expect(page.locator("#trouble")).to_be_visible()
    with page.expect_navigation(), delayed():
        page.press("[name=name]", "Enter")
        page.press("[name=name]", "Enter")
    expect(page.locator("#main")).to_contain_text("外婆")
    assert member.household.companions.count() == 1


@pytest.mark.parametrize(("username", "notes"), [("cook", ["少放糖"]), ("other", [])])
def test_what_waits_when_the_session_ends_is_sent_for_its_member_alone(page, visit, stew, make_member, username, notes):
    make_member("other")
    visit(stew.get_absolute_url())
    type_note(page, "少放糖")
    Session.objects.all().delete()
    page.get_by_role("button", name="记一笔").tap()
    sign_in(page, username)
    wait_until_sent(page)
    assert [cooking.note for cooking in Cooking.objects.all()] == notes
    assert page.evaluate("outbox.isEmpty()")


def test_a_long_form_sent_after_the_session_ended_is_sent_again(page, visit, member):
    visit("/menu/household/new/")
    page.fill("[name=name]", "外婆")
    Session.objects.all().delete()
    page.press("[name=name]", "Enter")
    sign_in(page)
    page.get_by_role("button", name="提交").tap()
    expect(page.locator("#main")).to_contain_text("外婆")
    assert member.household.companions.count() == 1


def test_a_refused_note_is_shown_with_its_cause(page, visit, stew):
    visit(stew.get_absolute_url())
    type_note(page, "少放糖")
    page.fill("[name=date]", "0026-03-01")
    page.get_by_role("button", name="记一笔").tap()
    expect(page.locator("#main .errorlist")).to_contain_text("年份")
    expect(page.locator("[name=note]")).to_have_value("少放糖")

    visit(stew.get_absolute_url())
    type_note(page, "多放醋")
    Recipe.objects.all().delete()
    page.get_by_role("button", name="记一笔").tap()
    expect(page.locator("#refusals")).to_contain_text("多放醋")
    page.tap("#refusals button")
    assert page.evaluate("outbox.isEmpty()")
