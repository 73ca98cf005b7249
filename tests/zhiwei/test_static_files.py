"""Static files are collected when they have changed, and every one that a template names exists."""

import re

from django.contrib.staticfiles import finders
from django.templatetags.static import static

from zhiwei.static_files import collect_static_files


def test_a_changed_file_is_minified_under_a_new_name_and_the_old_one_stays_for_open_tabs(settings, tmp_path):
    (source := tmp_path / "source/css").mkdir(parents=True)
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STATICFILES_DIRS, names = [source.parent], []
    for colour in ("red", "green"):
        (source / "site.css").write_text(f"/* The page. */ body {{ color: {colour} }}")
        settings.STATIC_ROOT = tmp_path / "collected"  # setting it resets the storage, as a restart does
        collect_static_files()
        names.append(static("css/site.css").removeprefix(settings.STATIC_URL))
    assert [(settings.STATIC_ROOT / name).read_text() for name in names] == ["body{color:red}", "body{color:green}"]


def test_templates_name_only_files_that_exist(settings):
    templates = "".join(path.read_text() for path in (settings.BASE_DIR / "templates").rglob("*.html"))
    names = set(re.findall(r"""{% static ['"]([^'"]+)['"] %}""", templates))
    assert "css/site.css" in names
    assert {name for name in names if not finders.find(name)} == set()
