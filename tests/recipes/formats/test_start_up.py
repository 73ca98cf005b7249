import os
import subprocess
import sys

from django.conf import settings

READERS = {"chardet", "lxml", "bs4", "markdown_it", "yaml", "python_calamine", "urllib3", "PIL", "recipe_scrapers"}


def test_starting_the_site_loads_no_library_of_the_readers(tmp_path):
    start = "import sys, django; django.setup(); import zhiwei.urls; print(*sys.modules)"
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "zhiwei.settings", "ZHIWEI_DATA_DIR": str(tmp_path)}
    loaded = subprocess.check_output([sys.executable, "-c", start], cwd=settings.BASE_DIR, env=environment, text=True)
    assert READERS & set(loaded.split()) == set()
