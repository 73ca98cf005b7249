"""A site that release 0.1.0 wrote, opened by today's code in a database of its own."""

import lzma
import os
import shutil
from contextlib import closing, contextmanager
from datetime import date
from pathlib import Path

import psycopg2
import pytest
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import connection
from django.test import override_settings
from django.utils import timezone

from common.commands import prepare_site
from tests.support.sites import empty_database

FILES = Path(__file__).parent / "0.1.0"


@pytest.fixture(scope="module", params=["database", "backup"])
def old_site(request, django_db_setup, django_db_blocker, tmp_path_factory):
    """Open the old database in place, as an upgrade does, or restore the old backup into an empty site."""
    data = tmp_path_factory.mktemp("data")
    with (
        override_settings(DATA_DIR=data, MEDIA_ROOT=data / "photos"),
        empty_database(os.environ.get("DATABASE_URL", "")) as url,
        django_db_blocker.unblock(),
        connected_to(url.rpartition("/")[2] or data / "zhiwei.sqlite3"),
    ):
        if request.param == "backup":
            call_command("restore", FILES / "backup.zip")
        else:
            copy_old_site(data, url)
            prepare_site()
        yield


@pytest.fixture
def upgraded(old_site, db, monkeypatch):
    """Give the test the old site on the day when it was written, and roll back what the test changes."""
    monkeypatch.setattr(timezone, "localdate", lambda *moment: date(2027, 1, 4))


def copy_old_site(data, postgresql_url):
    shutil.copytree(FILES / "zhiwei-photos", data / "photos")
    if postgresql_url:
        with closing(psycopg2.connect(postgresql_url)) as database, database:
            database.cursor().execute(lzma.decompress((FILES / "postgresql.sql.xz").read_bytes()))
    else:
        (data / "zhiwei.sqlite3").write_bytes(lzma.decompress((FILES / "zhiwei.sqlite3.xz").read_bytes()))


@contextmanager
def connected_to(name):
    def switch_to(name):
        connection.close()
        connection.settings_dict["NAME"] = name
        ContentType.objects.clear_cache()

    usual = connection.settings_dict["NAME"]
    switch_to(name)
    try:
        yield
    finally:
        switch_to(usual)
