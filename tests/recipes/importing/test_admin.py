import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from accounts.feedback import rate
from recipes.importing.jobs import run_import
from recipes.models import ImportJob, Recipe
from recipes.models.import_job import SILENCE
from tests.file_fixtures import as_bytes, jpeg

UPLOAD = "/admin/recipes/importjob/add/"
LIST = "/admin/recipes/recipe/"


@pytest.fixture
def client(client, editor):
    client.force_login(editor)
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"
    client.cookies["django_language"] = "en"
    return client


@pytest.fixture
def send(client):
    """Return a function that posts a form, does the work that it queues, and returns the job's page."""

    def send(address, files=None, **fields):
        uploads = [SimpleUploadedFile(name, as_bytes(content)) for name, content in (files or {}).items()]
        send.address = client.post(address, {"uploads": uploads, **fields}).url
        for queued in DBTaskResult.objects.all():
            run_import.call(*queued.args_kwargs["args"])
            queued.delete()
        return client.get(send.address).text

    return send


def test_an_upload_is_previewed_and_loads_only_when_confirmed(send):
    page = send(UPLOAD, {"菜.csv": "菜名,食材,图片\n<b>粥</b>,米,a.jpg\n,水、盐,\n", "a.jpg": jpeg()})
    assert "&lt;b&gt;粥&lt;/b&gt;" in page
    assert "菜.csv:3: The recipe has no title." in page
    assert not Recipe.objects.exists()
    assert "The import is finished." in send(send.address, **{"import": "1"})
    recipe = Recipe.objects.get()
    assert (recipe.title, recipe.source, bool(recipe.photo)) == ("<b>粥</b>", "菜.csv", True)
    assert not ImportJob.objects.get().folder.exists()


@pytest.mark.parametrize(
    ("count", "answer"), [(101, "A preview: nothing has changed yet."), (501, "zip their folder and send the zip")]
)
def test_many_files_are_taken_up_to_a_limit_that_the_page_names(client, count, answer):
    uploads = [SimpleUploadedFile(f"{number}.jsonl", as_bytes([{"title": "粥"}])) for number in range(count)]
    assert answer in client.post(UPLOAD, {"uploads": uploads}, follow=True).text


def test_a_large_upload_is_previewed_in_the_background(client):
    upload = SimpleUploadedFile("a.jsonl", as_bytes([{"title": "粥"}] * 20_000))
    assert "Waiting to start" in client.post(UPLOAD, {"uploads": upload}, follow=True).text


def test_unclear_columns_are_mapped_in_the_preview(send):
    assert "What do these columns hold?" in send(UPLOAD, {"a.csv": "菜名,名字\n粥,奶奶\n"})
    send(send.address, **{"column-0": "title", "column-1": "author", "preview": "1"})
    send(send.address, **{"column-0": "title", "column-1": "author", "import": "1"})
    assert list(Recipe.objects.values_list("title", "author")) == [("粥", "奶奶")]


def test_every_column_can_be_remapped_to_amounts_and_units_too(send):
    page = send(UPLOAD, {"a.csv": "菜名,食材,难度,备注\n粥,米,2,<b>杯\n"})
    assert ("Automatic: difficulty" in page, "&lt;b&gt;杯" in page, "<b>杯" in page) == (True, True, False)
    send(send.address, **{"column-2": "amounts", "column-3": "units", "import": "1"})
    assert list(Recipe.objects.values_list("ingredients", "difficulty")) == [(["米 2<b>杯"], None)]


def test_a_first_row_that_could_be_a_header_can_be_declared_a_recipe(send):
    assert "The first row is a recipe" in send(UPLOAD, {"a.csv": "粥,米\n面,面条\n"})
    choices = {"column-0": "title", "column-1": "ingredients", "no_header": "on"}
    send(send.address, **choices, preview="1")
    send(send.address, **choices, **{"import": "1"})
    assert list(Recipe.objects.order_by("pk").values_list("title", flat=True)) == ["粥", "面"]


def test_an_import_that_loaded_nothing_is_not_called_finished(send, client):
    send(UPLOAD, {"a.jsonl": [{}]})
    assert "No recipe was imported." in send(send.address, **{"import": "1"})
    listed = client.get(reverse("admin:recipes_importjob_changelist")).text
    assert ("Nothing was loaded" in listed, "Finished" in listed) == (True, False)


def test_an_upload_cannot_name_a_file_on_the_server(send, client, write):
    secret = write("a.jpg", jpeg())
    send(UPLOAD, {"a.jsonl": [{"title": "粥", "photo": str(secret)}]})
    assert "no such file" in send(send.address, **{"import": "1"})
    assert Recipe.objects.get().photo == ""
    for link in (str(secret), f"file://{secret}", "howtocook"):
        assert "link" in client.post(UPLOAD, {"link": link}).context["form"].errors


def test_a_link_to_a_private_address_is_refused(send, web):
    assert "private or loopback" in send(UPLOAD, link="http://127.0.0.1/")
    assert web.dialled == []


def test_pressing_the_howtocook_button_twice_starts_one_job(client):
    first, second = (client.post(reverse("admin:recipes_importjob_howtocook")).url for _ in range(2))
    assert (first, DBTaskResult.objects.count()) == (second, 1)
    assert 'http-equiv="refresh"' in client.get(first).text


def test_a_job_that_fell_silent_can_be_run_again(send, client):
    send(UPLOAD, {"a.jsonl": [{"title": "粥"}]})
    ImportJob.objects.update(state="running", dry_run=False, updated=timezone.now() - SILENCE * 2)
    assert "was interrupted" in client.get(send.address).text
    send(send.address, **{"import": "1"})
    assert Recipe.objects.count() == 1


def test_staff_without_rights_over_recipes_cannot_import(client, make_member):
    client.force_login(make_member("clerk", is_staff=True))
    addresses = [UPLOAD, reverse("admin:recipes_importjob_howtocook"), "/admin/recipes/importjob/1/change/"]
    assert [client.post(address).status_code for address in addresses] == [403] * 3


def test_the_list_asks_the_same_few_questions_however_long(client, make_recipe, django_assert_max_num_queries):
    for number in range(8):
        make_recipe(f"粥{number}", category="主食")
    with django_assert_max_num_queries(7):
        assert "粥7" in client.get(LIST, {"q": "粥", "category": "主食"}).text


@pytest.mark.parametrize("many", [2, 2000])
def test_the_list_is_searched_by_title_key_and_source(client, make_recipe, monkeypatch, many):
    monkeypatch.setattr("recipes.admin.recipes.MANY_MATCHES", many)
    wanted = [make_recipe("Congee", key="congee"), make_recipe("Fish congee"), make_recipe("粥", source="congee")]
    make_recipe("饭", key="congee-2", source="congee book")
    assert list(client.get(LIST, {"q": "congee"}).context["cl"].result_list) == wanted[::-1]


def test_a_recipe_is_added_in_the_admin(client):
    client.post(f"{LIST}add/", {"title": "清蒸鲈鱼", "ingredients": "鲈鱼\r\n姜", "steps": "蒸八分钟"})
    assert list(Recipe.objects.values_list("ingredients", flat=True)) == [["鲈鱼", "姜"]]
    assert client.get("/api/v1/recipes", {"technique": "蒸"}).json()["count"] == 1


def test_an_editor_deletes_a_rated_recipe_without_seeing_who_rated_it(client, make_recipe, member):
    recipe = make_recipe("粥")
    address = f"{LIST}{recipe.pk}/delete/"
    rate(member, recipe.pk, 5)
    assert f">{member.username}" not in client.get(address).text
    client.post(address, {"post": "yes"})
    assert not Recipe.objects.exists()


def test_selected_recipes_download(client, make_recipe):
    chosen, _ = make_recipe("粥", key="1"), make_recipe("饭")
    response = client.post(LIST, {"action": "export_json_lines", "_selected_action": chosen.pk})
    [record] = map(json.loads, response.getvalue().splitlines())
    assert (record["id"], record["title"], record["source"]) == ("1", "粥", "知味")
