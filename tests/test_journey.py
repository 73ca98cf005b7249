"""The main job from end to end: the commands, the real server, and Chromium at the size of a phone."""

import os
import re
import shutil
import time

import pytest
from django.conf import settings
from playwright.sync_api import expect

from tests.conftest import PASSWORD
from tests.support.sites import fresh_site

needs_download = pytest.mark.skipif(
    not (os.environ.get("CI") and shutil.which("npm")), reason="downloads 100 MB with npm; set CI=true to run it"
)


def join(page, name):
    page.fill("[name=username]", name)
    page.fill("[name=password1]", PASSWORD)
    page.fill("[name=password2]", PASSWORD)
    page.press("[name=password2]", "Enter")


def open_recipe(page, server, title):
    page.goto(server.url)
    page.fill("header [name=q]", title)
    page.press("header [name=q]", "Enter")
    page.locator(".card h3").get_by_text(title, exact=True).first.click()
    expect(page.locator("h1")).to_have_text(title)


def neighbours(page):
    return page.locator("#similar .card h3").all_inner_texts()


def browse(page, server):
    page.goto(server.url)
    page.get_by_role("link", name="菜谱", exact=True).click()
    page.get_by_role("link", name="下一页").click()
    expect(page).to_have_url(re.compile("page=2"))
    open_recipe(page, server, "麻婆豆腐")
    assert sum("豆腐" in title for title in neighbours(page)[:5]) >= 2
    expect(page.locator("#similar .reason").first).to_contain_text("都")


def register(page, server):
    page.goto(f"{server.url}/accounts/register/")
    join(page, "cook")
    for name, value in [("flavours", "麻辣"), ("loved_foods", "牛肉"), ("disliked_foods", "香菜")]:
        page.check(f"[name={name}][value={value}]")
    page.get_by_role("button", name="看看为我挑的菜").click()
    expect(page.locator("#for-you .card")).to_have_count(10)
    reasons = page.locator("#for-you .reason").all_inner_texts()
    assert len(reasons) == 10
    assert sum("麻辣" in reason or "牛肉" in reason for reason in reasons) >= 5
    for link in page.locator("#for-you .card > a").all():
        assert "香菜" not in page.request.get(link.evaluate("link => link.href")).text()


def curate(page, server):
    page.context.clear_cookies()
    page.goto(re.search(r"http://\S+/first-admin/\S+", server.log.read_text())[0])
    join(page, "admin")
    expect(page.get_by_role("button", name="载入 HowToCook")).to_be_visible()
    open_recipe(page, server, "麻婆豆腐")
    address, before = page.url, neighbours(page)

    page.goto(f"{server.url}/admin/recipes/synonymgroup/add/")
    page.fill("[name=words]", "豆腐 茄子")
    page.click("[name=_save]")
    deadline = time.monotonic() + 90
    while page.goto(address) and neighbours(page) == before and time.monotonic() < deadline:
        time.sleep(0.5)
    assert sum("茄子" in title for title in neighbours(page)) > sum("茄子" in title for title in before)


@pytest.mark.parametrize(
    "source",
    [pytest.param(settings.FIXTURES_DIR / "starter", id="starter"), pytest.param("howtocook", marks=needs_download)],
)
def test_browse_register_and_curate(page, source):
    with fresh_site() as site:
        site.manage("import_recipes", source)
        with site.serving() as server:
            browse(page, server)
            register(page, server)
            curate(page, server)
