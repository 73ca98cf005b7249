"""Tests use the site's settings, but never a real data folder."""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("ZHIWEI_")]:
    del os.environ[name]
os.environ["ZHIWEI_DATA_DIR"] = tempfile.mkdtemp(prefix="zhiwei-tests-")
atexit.register(shutil.rmtree, os.environ["ZHIWEI_DATA_DIR"], ignore_errors=True)

from zhiwei.settings import *  # noqa: E402, F403
from zhiwei.settings import DATA_DIR, DATABASE, DATABASES, SQLITE  # noqa: E402

if DATABASE is SQLITE:  # a file, so that threads and processes share it as they do on a real site
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
    SQLITE["OPTIONS"]["init_command"] += "; PRAGMA reverse_unordered_selects=ON"  # so that nothing relies on luck
    SQLITE["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
DATABASES["default"]["CONN_MAX_AGE"] = 0  # a live server's threads would keep the test database open
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
