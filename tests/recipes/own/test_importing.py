import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django_tasks_db.models import DBTaskResult

from kitchen.household.membership import leave
from recipes.importing.jobs import run_import
from recipes.importing.run import Options, import_recipes
from recipes.models import ImportJob, Origin, Recipe
from recipes.photos import is_private
from tests.file_fixtures import as_bytes, jpeg

UPLOAD = "/recipes/own/import/"
TABLE = "id,菜名,食材,图片\n1,白粥,大米,a.jpg\n2,蒸蛋,鸡蛋,\n"


def work():
    for queued in DBTaskResult.objects.all():
        run_import.call(*queued.args_kwargs["args"])
        queued.delete()


@pytest.fixture
def send(visit):
    """Return a function that uploads files as a member, confirms the preview, and returns the job's page."""

    def send(member, files, *, confirm=True):
        uploads = [SimpleUploadedFile(name, as_bytes(content)) for name, content in files.items()]
        address = visit(member).post(UPLOAD, {"uploads": uploads}).url
        work()
        if confirm:
            visit(member).post(address, {"import": "1"})
            work()
        return visit(member).get(address)

    return send


@pytest.fixture
def import_publicly(tmp_path):
    def import_publicly(name, content, **options):
        (tmp_path / name).write_bytes(as_bytes(content))
        return import_recipes([tmp_path / name], Options(**options))

    return import_publicly


def added(page):
    return page.context["job"].report["counts"]["added"]


def test_an_upload_is_previewed_and_then_becomes_the_households(send, member):
    assert "Only your household" in send(member, {"菜.csv": TABLE}, confirm=False).text
    assert not Recipe.objects.exists()
    send(member, {"菜.csv": TABLE, "a.jpg": jpeg()})
    assert [is_private(recipe.photo) for recipe in member.household.recipes.order_by("pk")] == [True, False]
    assert "knows all of these" in send(member, {"菜.csv": TABLE, "a.jpg": jpeg()}).text
    assert ImportJob.objects.count() == 1


def test_the_same_file_is_new_to_each_household_and_to_the_public(send, member, stranger, import_publicly):
    assert added(send(member, {"菜.csv": TABLE})) == 2
    member.household.recipes.get(title="蒸蛋").delete()
    assert import_publicly("菜.csv", TABLE).counts["added"] == 2
    assert sorted(Recipe.objects.public().values_list("key", flat=True)) == ["1", "2"]
    assert added(send(stranger, {"菜.csv": TABLE.replace("大米", "小米")})) == 2
    assert Recipe.objects.filter(title="白粥", ingredients=["大米"]).count() == 2


def test_a_private_recipes_key_and_photo_name_reach_nothing(send, stranger, private, import_publicly):
    record = {"id": private.key, "source": "知味", "title": "冒名", "ingredients": ["盐"], "photo": private.photo}
    send(stranger, {"a.json": record})
    import_publicly("a.json", record, overwrite=True)
    assert list(Recipe.objects.order_by("pk").values_list("title", "photo")) == [
        (private.title, private.photo),
        ("冒名", ""),
        ("冒名", ""),
    ]


def test_the_households_own_export_comes_back_unchanged_and_loads_elsewhere(send, visit, member, stranger, private):
    export = {"recipes.zip": visit(member).get("/recipes/own/export/").getvalue()}
    assert send(member, export).context["job"].report["counts"]["unchanged"] == 1
    send(stranger, export)
    copy = stranger.household.recipes.get()
    assert (copy.steps, is_private(copy.photo), len(copy.step_photos[0])) == (private.steps, True, 1)


def test_whoever_left_can_import_the_file_again_without_doubles(send, member, partner):
    send(member, {"菜.csv": TABLE})
    leave(partner, partner.household)
    assert added(send(partner, {"菜.csv": TABLE})) == 0
    partner.delete()
    assert Origin.objects.count() == 2


@pytest.mark.parametrize("confirm", [False, True])
def test_an_import_stops_at_the_quota_and_says_so(send, member, private, settings, confirm):
    settings.RECIPE_QUOTA = 2
    page = send(member, {"菜.csv": TABLE}, confirm=confirm)
    assert "stopped at “蒸蛋”. Your household can keep 2 recipes" in page.text
    assert (added(page), Recipe.objects.count()) == (1, 1 + confirm)


def test_a_recipe_of_a_books_length_is_refused(send, member):
    assert "30000 characters" in send(member, {"a.json": {"title": "长", "steps": ["煮" * 9000] * 4}}).text


@pytest.mark.parametrize(
    ("who", "allowed", "fetched"), [("member", False, 0), ("member", True, 1), ("editor", False, 1)]
)
def test_only_those_who_may_have_links_fetched(request, send, visit, web, settings, who, allowed, fetched):
    user, settings.MEMBERS_FETCH_LINKS = request.getfixturevalue(who), allowed
    web.pages = {"/a.jpg": jpeg()}
    page = send(user, {"菜.csv": TABLE.replace("a.jpg", "http://food.test/a.jpg")})
    assert (len(web.dialled), "only editors" in page.text) == (fetched, not fetched)
    assert visit(user).post(UPLOAD, {"link": "http://food.test/"}).status_code == (302 if fetched else 200)


def test_a_households_job_is_shown_to_nobody_else(send, visit, member, stranger, admin_user):
    job = send(member, {"家传.csv": TABLE}, confirm=False).context["job"]
    assert visit(stranger).get(job.get_absolute_url()).status_code == 404
    assert visit(admin_user).get(f"/admin/recipes/importjob/{job.pk}/change/").status_code == 404
    assert "家传" not in visit(admin_user).get("/admin/recipes/importjob/").text


def test_a_household_runs_one_import_at_a_time(visit, member):
    pages = [visit(member).post(UPLOAD, {"uploads": SimpleUploadedFile("a.csv", TABLE.encode())}) for _ in range(2)]
    assert "still running" in pages[1].text


def test_a_public_import_names_the_private_recipes_of_a_mealie_backup(send, member, import_publicly):
    recipes = [{"id": key, "name": key, "group_id": key} for key in ("open", "hidden", "in a private group")]
    backup = {
        "alembic_version": [],
        "recipes": recipes,
        "recipes_ingredients": [{"recipe_id": recipe["id"], "note": "米"} for recipe in recipes],
        "recipe_settings": [{"recipe_id": each["id"], "public": each["id"] != "hidden"} for each in recipes],
        "group_preferences": [{"group_id": "in a private group", "private_group": True}],
    }
    (remark,) = import_publicly("database.json", backup, dry_run=True).problems
    assert "private where they came from: 2, such as “hidden”" in str(remark.message)
    assert send(member, {"database.json": backup}).context["job"].report["problems"] == []
