"""Every writer of recipes locks the revision counters before a recipe, so that none deadlocks with an import."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from recipes import revisions
from recipes.models import Recipe
from tests.support.forms import form_values

__test__ = connection.vendor == "postgresql"  # SQLite has one writer at a time.
pytestmark = pytest.mark.django_db(transaction=True)


def during_an_import(recipe, write):
    """Run `write` in a second connection, between an import's raising the counter and its changing the recipe."""

    def run():
        try:
            return write()
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool, transaction.atomic():
        revision, writing = revisions.advance("recipes"), pool.submit(run)
        while not (writing.done() or someone_waits()):
            time.sleep(0.02)
        Recipe.objects.filter(pk=recipe.pk).update(description="导入的简介", revision=revision)
    return writing.result()


def someone_waits():
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))")
        return cursor.fetchone() is not None


@pytest.mark.parametrize("address", ["/recipes/{}/edit/", "/admin/recipes/recipe/{}/change/"])
def test_an_edit_waits_for_an_import_and_keeps_its_change(admin_client, make_recipe, address):
    recipe = make_recipe("白粥", ["大米 100克"], ["煮"])
    address = address.format(recipe.pk)
    values = form_values(admin_client.get(address), "title") | {"title": "大米粥"}
    during_an_import(recipe, lambda: admin_client.post(address, values))
    assert Recipe.objects.values_list("title", "description").get() == ("大米粥", "导入的简介")


def test_a_deletion_waits_for_an_import(make_recipe):
    recipe = make_recipe("白粥")
    during_an_import(recipe, Recipe.objects.get().delete)
    assert not Recipe.objects.exists()
