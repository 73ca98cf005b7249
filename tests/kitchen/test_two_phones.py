"""Two members share one kitchen from two phones, in Chromium."""

from playwright.sync_api import expect

from accounts.models import Member
from kitchen.models import MenuItem, Tick
from tests.conftest import PASSWORD, PHONE

PATIENCE_MS = 60000  # This allows for a busy machine. No passing test waits it out.


def go(page, control):
    with page.expect_navigation():
        control.tap()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_two_members_invite_add_plan_shop_at_once_and_cook(browser, page, live_server, member, make_recipe):
    make_recipe("清炒菠菜", ["菠菜 300克", "盐 2克"], ["菠菜下锅炒2分钟。"], servings=2)
    first, second = page, browser.new_context(viewport=PHONE, locale="zh-CN", has_touch=True).new_page()
    expect.set_options(timeout=PATIENCE_MS)
    for phone in (first, second):
        phone.context.set_default_timeout(PATIENCE_MS)

    first.goto(f"{live_server.url}/accounts/login/?next=/menu/household/")
    first.fill("[name=username]", "cook")
    first.fill("[name=password]", PASSWORD)
    go(first, button(first, "登录"))
    button(first, "生成邀请链接").tap()
    second.goto(first.get_by_label("把这个链接发给家人").input_value())
    for name, value in (("username", "partner"), ("password1", PASSWORD), ("password2", PASSWORD)):
        second.fill(f"[name={name}]", value)
    go(second, button(second, "注册并加入"))

    second.goto(f"{live_server.url}/recipes/add/")
    second.fill("[name=title]", "外婆的青椒肉丝")
    second.fill("[name=ingredients]", "猪肉 200克\n青椒 2个")
    second.fill("[name=steps]", "肉丝和青椒下锅炒3分钟。")
    go(second, second.locator("form.editing button.primary"))

    first.goto(f"{live_server.url}/menu/")
    first.locator("#plan").tap()
    expect(first.locator(".dish", has_text="外婆的青椒肉丝").first).to_be_visible()

    ticks = ((first, "青椒"), (second, "菠菜"))
    for phone, _ in ticks:
        phone.goto(f"{live_server.url}/shopping/")
    for phone, food in ticks:
        phone.locator(".item", has=phone.get_by_text(food, exact=True)).tap()
    for phone, _ in ticks:
        expect(phone.get_by_role("checkbox", checked=True)).to_have_count(2)
    assert Tick.objects.count() == 2

    second.goto(f"{live_server.url}/menu/")
    go(second, second.locator("a.what", has_text="外婆的青椒肉丝").first)
    go(second, second.get_by_role("link", name="开始做"))
    for step in (0, 1):
        second.locator(f"#step-{step} [rel=next]").tap()
    go(second, second.locator("[form=finish]"))
    first.goto(f"{live_server.url}/menu/")
    expect(first.locator(".dish.cooked")).to_contain_text("外婆的青椒肉丝")
    assert MenuItem.objects.get(cooking__isnull=False).cooking.member == Member.objects.get(username="partner")
