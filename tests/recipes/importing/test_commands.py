import os
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from recipes.models import Recipe
from recipes.revisions import revisions
from recommender.index.status import published_metadata
from tests.file_fixtures import zipped

pytestmark = pytest.mark.django_db


@pytest.fixture
def run(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")

    def run(*words):
        run.problems = StringIO()
        call_command(*map(str, words), stdout=(out := StringIO()), stderr=run.problems)
        return out.getvalue()

    return run


def test_results_go_to_standard_output_and_refusals_to_standard_error(run, write):
    path = write("a.jsonl", [{"title": "粥", "ingredients": ["米"]}, {}])
    assert run("import_recipes", path) == "1 added, 0 updated, 0 unchanged, 1 refused\n"
    assert run.problems.getvalue() == "a.jsonl:2: The recipe has no title.\n"


def test_it_ends_with_the_index_current(run, write):
    run("import_recipes", write("a.jsonl", [{"title": "粥"}]))
    assert published_metadata().is_current(revisions())


def test_it_fails_only_when_no_source_gave_a_recipe(run, write):
    with pytest.raises(CommandError, match="No recipe"):
        run("import_recipes", write("a.jsonl", ""))
    assert "1 added" in run("import_recipes", write("a.jsonl", ""), write("b.jsonl", [{"title": "粥"}]))


def test_a_dry_run_with_mapped_columns(run, write):
    path = write("a.csv", "吃啥,买啥\n粥,米、水\n")
    shown = run("import_recipes", path, "--dry-run", "--column", "吃啥=title", "--column", "买啥=ingredients")
    assert "+ 粥 (2 ingredients, 0 steps)" in shown
    assert not Recipe.objects.exists()


def test_a_link_that_is_none(run):
    with pytest.raises(CommandError, match="not an http"):
        run("import_recipes", "http://")


def test_export(run, make_recipe, tmp_path):
    make_recipe("粥")
    assert run("export_recipes", tmp_path / "a.csv").startswith("1 recipes written")


def test_howtocook_without_npm_says_where_to_get_it(run, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(CommandError):
        run("import_recipes", "howtocook")
    assert "https://github.com/Anduin2017/HowToCook" in run.problems.getvalue()


def test_howtocook_is_what_npm_packs(run, monkeypatch, write):
    dish = "# 粥的做法\n\n## 必备原料和工具\n\n- 米\n\n## 操作\n\n- 煮"
    package = write("package.zip", zipped({"package/dishes/staple/粥.md": dish}))
    npm = write("npm", f'#!/bin/sh\n[ "$1" = pack ] && cp "{package}" how-to-cook-1.6.0.tgz\n')
    npm.chmod(0o700)
    monkeypatch.setenv("PATH", f"{npm.parent}{os.pathsep}{os.environ['PATH']}")
    run("import_recipes", "howtocook")
    assert list(Recipe.objects.values_list("key", "source", "category")) == [("粥", "HowToCook", "主食")]
