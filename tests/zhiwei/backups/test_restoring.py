"""A backup brings back every row and photo, and one that is refused changes nothing."""

import json
import stat
from datetime import date
from io import BytesIO, StringIO
from threading import Thread
from uuid import uuid4
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.contrib.auth.models import Group, Permission
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django_tasks_db.models import DBTaskResult
from PIL import Image

from accounts.feedback import rate, record_cooking
from accounts.models import Feedback, Member
from accounts.tokens import holder_of, issue_token
from kitchen.models import Companion, Meal, MenuItem
from recipes.dictionary.install import install_shipped
from recipes.models import Food, ImportJob, Recipe, StopWord
from recipes.photos import photo_path, store_photo
from recipes.revisions import revisions
from recommender.index.status import published_metadata
from zhiwei.backups.archive import MANIFEST
from zhiwei.backups.saving import back_up

pytestmark = pytest.mark.django_db(transaction=True)

RECIPES = "tables/recipes_recipe.jsonl"


def run(*words):
    call_command(*map(str, words), stdout=(out := StringIO()))
    return out.getvalue()


def everything():
    """Return every row, read through the ORM, which the restore does not use."""
    models = [model for model in apps.get_models(include_auto_created=True) if model.__name__ != "Revision"]
    return {model._meta.label: list(model._base_manager.order_by("pk").values()) for model in models}


def rewritten(path, change):
    """Change the archive's entries, give them right checksums, and return its path."""
    with ZipFile(path) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    manifest = json.loads(entries[MANIFEST])
    change(entries, manifest)
    with ZipFile(path, "w") as archive:
        for name, content in (entries | {MANIFEST: json.dumps(manifest)}).items():
            archive.writestr(name, content)
    return path


@pytest.fixture
def tofu(make_recipe, member):
    Image.new("RGB", (8, 8), "red").save(photo := BytesIO(), "PNG")
    recipe = make_recipe("麻婆豆腐", ["豆腐 1块", "100% '盐'\\\n\u2028"], ["烧 🌶"], photo=store_photo(photo.getvalue()))
    rate(member, recipe.pk, 5)
    return recipe


@pytest.fixture
def backup(tofu, tmp_path):
    run("backup", path := tmp_path / "site.zip")
    return path


def test_everything_comes_back(tofu, member, editor, tmp_path):
    token = issue_token(member, "phone")
    meal = Meal.objects.create(household=member.household, date=date(2025, 3, 1), people=2)
    meal.companions.add(Companion.objects.create(household=member.household, name="外婆", allergens=["peanut"]))
    MenuItem.objects.create(meal=meal, recipe=tofu, cooking=record_cooking(member, tofu.pk, note="少放盐"))
    ImportJob.objects.create(name="has times that stamp themselves")
    Group.objects.get(name="Editors").permissions.remove(Permission.objects.get(codename="delete_recipe"))
    Food.objects.filter(name="豆腐").update(english=["bean curd"])
    StopWord.objects.first().delete()
    before, epoch, photo = everything(), revisions().epoch, photo_path(tofu.photo).read_bytes()

    assert "1 recipes, 2 members and 1 photos" in run("backup", tmp_path / "site.zip")
    call_command("flush", interactive=False)
    photo_path(tofu.photo).unlink()
    assert "1 recipes, 2 members and 1 photos" in run("restore", tmp_path / "site.zip")

    install_shipped()
    assert everything() == before
    assert holder_of(token) == member
    assert photo_path(tofu.photo).read_bytes() == photo
    assert revisions().epoch != epoch
    assert published_metadata().is_current(revisions())
    assert Recipe.objects.create(title="新菜").pk > tofu.pk
    assert Member.objects.create(username="new").pk > max(member.pk, editor.pk)


def test_a_site_in_use_is_replaced_only_when_told(backup, make_recipe):
    make_recipe("后来的菜")
    with pytest.raises(CommandError, match=r"recipes: 2, members: 1.*--force"):
        run("restore", backup)
    assert Recipe.objects.count() == 2
    run("restore", backup, "--force")
    assert [recipe.title for recipe in Recipe.objects.all()] == ["麻婆豆腐"]


def test_a_backup_of_an_earlier_release_is_migrated_forward(backup):
    """That release had no kitchen, and kept its jobs in a table that has changed since."""
    jobs = ("django_tasks_database", "0001_initial")
    old_fields = MigrationLoader(None).project_state(jobs).apps.get_model(jobs[0], "DBTaskResult")._meta.fields
    old_job = dict.fromkeys(sorted(field.column for field in old_fields)) | {
        "id": str(uuid4()),
        "status": "COMPLETE",
        "args_kwargs": {"args": [7], "kwargs": {}},
        "priority": 0,
        "task_path": "recipes.importing.jobs.run_import",
        "queue_name": "default",
        "backend_name": "default",
    }

    def age(entries, manifest):
        manifest["migrations"] = [
            jobs,
            *(node for node in manifest["migrations"] if node[0] != jobs[0]),
        ]
        manifest["tables"][DBTaskResult._meta.db_table] = {"columns": list(old_job), "rows": 1}
        entries[f"tables/{DBTaskResult._meta.db_table}.jsonl"] = json.dumps(list(old_job.values()))

    run("restore", rewritten(backup, age), "--force")
    assert Feedback.objects.get().recipe.title == "麻婆豆腐"
    assert DBTaskResult.objects.get().status == "SUCCESSFUL"  # renamed by migrations of data
    assert Companion.objects.create(household=Member.objects.get().household, name="外婆").pk == 1


def test_a_backup_shows_one_moment_and_holds_up_no_writer(tofu, make_member, make_recipe, tmp_path):
    def write():
        rate(make_member(f"late{Member.objects.count()}"), make_recipe("迟到的菜").pk, 3)
        connection.close()

    def after_each_chunk(rows):
        (writer := Thread(target=write)).start()
        writer.join()

    manifest = back_up(tmp_path / "site.zip", after_each_chunk)
    assert Recipe.objects.count() > 5
    assert [manifest.tables[name].rows for name in ("recipes_recipe", "accounts_member", "accounts_feedback")] == [
        1
    ] * 3


def test_a_backup_is_private_and_replaces_nothing_but_a_backup(backup, tmp_path):
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    run("backup", backup)
    (notes := tmp_path / "notes.txt").write_text("mine")
    for path, cause in [(notes, "not a backup"), (tmp_path, "not a backup"), (tmp_path / "no/such.zip", "No such")]:
        with pytest.raises(CommandError, match=cause):
            run("backup", path)
    assert notes.read_text() == "mine"
    assert sorted(tmp_path.iterdir()) == [notes, backup]


def test_an_interrupted_backup_leaves_the_last_one(backup, tmp_path):
    last = backup.read_bytes()
    with pytest.raises(ZeroDivisionError):
        back_up(backup, lambda rows: rows / 0)
    assert list(tmp_path.iterdir()) == [backup]
    assert backup.read_bytes() == last


def test_damaged_and_foreign_archives_change_nothing(backup, make_recipe, settings):
    def with_entry(name, content):
        return lambda: rewritten(backup, lambda entries, manifest: entries.update({name: content}))

    def with_manifest(**fields):
        return lambda: rewritten(backup, lambda entries, manifest: manifest.update(fields))

    def without_entry(start):
        return lambda: rewritten(backup, lambda e, manifest: e.pop(next(name for name in e if name.startswith(start))))

    sound = backup.read_bytes()
    with ZipFile(backup) as archive:
        row = archive.read("tables/accounts_feedback.jsonl")
        at = archive.getinfo("tables/recipes_food.jsonl").header_offset + 2000
    cases = [
        (backup.unlink, "No such file"),
        (lambda: backup.write_text("title,steps"), "not a backup"),
        (lambda: backup.write_bytes(sound[: len(sound) // 2]), "only a part"),
        (lambda: backup.write_bytes(sound[:at] + bytes(20) + sound[at + 20 :]), "damaged"),
        (lambda: ZipFile(backup, "w").close(), "import_recipes"),
        (with_manifest(format=2), "later release"),
        (with_manifest(migrations=[["recipes", "0999_future"]]), r"later release \(recipes.0999_future"),
        (with_manifest(tables=7), "damaged"),
        (with_entry("photos/../../outside.png", b""), "outside.png"),
        (with_entry("/outside.png", b""), "outside.png"),
        (without_entry(RECIPES), "recipes_recipe"),
        (without_entry("photos/"), "0 of 1 photos"),
        (with_entry(RECIPES, b"[1,2]\n"), "damaged.*recipes_recipe"),
        (with_entry("tables/accounts_feedback.jsonl", b""), "0 of 1 rows"),
        (with_entry("tables/accounts_feedback.jsonl", json.dumps(_of_no_recipe(row))), "damaged.*accounts_feedback"),
    ]
    make_recipe("后来的菜")
    before, now, files = everything(), revisions(), set(settings.DATA_DIR.rglob("*.png"))
    for damage, cause in cases:
        backup.write_bytes(sound)
        damage()
        with pytest.raises(CommandError, match=cause):
            run("restore", backup, "--force")
    assert (everything(), revisions(), set(settings.DATA_DIR.rglob("*.png"))) == (before, now, files)


def _of_no_recipe(row):
    columns = sorted(field.column for field in Feedback._meta.fields)
    return list((dict(zip(columns, json.loads(row), strict=True)) | {"recipe_id": 10**6}).values())
