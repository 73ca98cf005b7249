"""All tests share these fixtures: a data folder of their own, people, recipes and a browser."""

import os
from functools import cache

import hypothesis
import pytest
from django.contrib.auth.models import Group
from django.core.cache import cache as fragments
from django.core.management.color import no_style
from django.db import connection
from playwright.sync_api import sync_playwright

from accounts.models import Member
from recipes.dictionary.current import _lexicon_at as read_lexicon_at
from recipes.dictionary.shipped import shipped_lexicon
from recipes.models import Recipe
from recipes.revisions import new_epoch, revisions
from tests.support.browsers import PHONE, chromium_path

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
hypothesis.settings.load_profile("seeded")

PASSWORD = "red-braised-pork"


def pytest_make_parametrize_id(val, argname):
    """Keep bytes out of a test's name: a file can hold the time of day, and parallel workers must agree on names."""
    return argname if isinstance(val, bytes) else None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark the tests that use a browser or a live server, so that `make test-quick` leaves them out."""
    for item in items:
        if {"browser", "live_server"} & set(item.fixturenames):
            item.add_marker("end_to_end")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Turn a skipped test into a failed one in CI."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"CI skips nothing. {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def own_site(request, settings, tmp_path_factory, monkeypatch):
    """Give each database test a data folder of its own, so that no index or model passes from one to the next."""
    if {"db", "transactional_db", "live_server"} & set(request.fixturenames) or request.node.get_closest_marker(
        "django_db"
    ):
        request.getfixturevalue("db")
        settings.DATA_DIR = tmp_path_factory.mktemp("data")
        settings.MEDIA_ROOT = settings.DATA_DIR / "photos"
        new_epoch()
        fragments.clear()
        count_from_one(Recipe, Member)
        share_unedited_lexicon(monkeypatch)
        monkeypatch.setattr(os, "fsync", lambda descriptor: None)  # an index has 160 files, and none must last


@cache
def unedited_lexicon():
    return read_lexicon_at("unedited", 0)


def share_unedited_lexicon(monkeypatch):
    """Let tests share one lexicon, and all that is cached with it, until one of them edits the dictionary."""
    start = revisions()

    def lexicon_at(epoch, revision):
        unedited = (epoch, revision) == (start.epoch, start.dictionary)
        return unedited_lexicon() if unedited else read_lexicon_at(epoch, revision)

    monkeypatch.setattr("recipes.dictionary.current._lexicon_at", lexicon_at)


def count_from_one(*models):
    """Restart these tables' ids, which seed the randomness of suggestions and menus, whatever tests ran before."""
    sequences = [{"table": model._meta.db_table, "column": "id"} for model in models]
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_by_name_sql(no_style(), sequences):
            cursor.execute(statement)


@pytest.fixture(scope="session")
def lexicon():
    return shipped_lexicon()


@pytest.fixture
def make_member(db):
    def make(username, **fields):
        return Member.objects.create_user(username, password=PASSWORD, **fields)

    return make


@pytest.fixture
def member(make_member):
    return make_member("cook")


@pytest.fixture
def editor(make_member):
    editor = make_member("editor", is_staff=True)
    editor.groups.add(Group.objects.get(name="Editors"))
    return editor


@pytest.fixture
def member_client(client, member):
    client.force_login(member)
    return client


@pytest.fixture
def make_recipe(db):
    def make(title, ingredients=(), steps=(), **fields):
        return Recipe.objects.create(title=title, ingredients=list(ingredients), steps=list(steps), **fields)

    return make


@pytest.fixture
def browser(monkeypatch):
    """Start Chromium. In it the name kitchen.test leads to loopback, as an origin that is not secure."""
    program = chromium_path()
    if not program:
        pytest.skip("Chromium is not installed")
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")  # Playwright runs an event loop in this thread
    rules = "--host-resolver-rules=MAP kitchen.test 127.0.0.1"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=[rules, "--no-proxy-server"])
        yield browser
        browser.close()
        connection.close()  # the event loop has a connection of its own, which would outlive the test database


@pytest.fixture
def page(browser):
    """Open a page on a Chinese phone. A script error or a breach of the Content-Security-Policy fails the test."""
    page = browser.new_context(viewport=PHONE, locale="zh-CN", has_touch=True).new_page()
    problems = []
    page.on("pageerror", problems.append)
    page.on("console", lambda line: "Content Security Policy" in line.text and problems.append(line.text))
    yield page
    assert not problems
