import io
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from accounts.feedback import rate, record_cooking
from kitchen.household.membership import invite, join, leave
from kitchen.models import Meal, MenuItem, ShoppingRecipe
from recipes.models import PrivatePhoto, Recipe
from recipes.photo_store import DRAFTS_KEPT, PhotoStore
from recipes.photos import is_stored, photo_url, store_photo
from recommender.models.outcomes import Click
from tests.file_fixtures import jpeg

ADD = "/recipes/add/"
NO_ROWS = {"step-photos-TOTAL_FORMS": 0, "step-photos-INITIAL_FORMS": 0}
CONGEE = {"title": "皮蛋瘦肉粥", "ingredients": "大米\n皮蛋", "steps": "煮"} | NO_ROWS


def upload(colour="red"):
    return {"upload": SimpleUploadedFile("a.jpg", jpeg(colour))}


def titles(client):
    return [item["title"] for item in client.get("/api/v1/recipes").json()["items"]]


def test_a_members_recipe_and_its_photo_are_the_households_alone(visit, member, partner, stranger, admin_user):
    address = visit(member).post(ADD, CONGEE | upload() | {"publish": "on"}).url
    photo = photo_url(Recipe.objects.get().photo, "card")
    for path in (address, photo, f"{address}edit/"):
        statuses = [visit(each).get(path).status_code for each in (partner, stranger, admin_user)]
        assert statuses == [200, 404, 404], path
    assert [visit().get(path).status_code for path in (address, photo, photo.replace("private-", ""))] == [404] * 3
    assert "private" in visit(member).get(photo)["Cache-Control"]
    for path in (address, "/recipes/"):
        assert '<span class="mark">Ours</span>' in visit(partner).get(path).text


@pytest.mark.parametrize("publishes", [False, True])
def test_an_editors_recipe_is_public_only_when_they_ask(visit, editor, publishes):
    address = visit(editor).post(ADD, CONGEE | upload() | ({"publish": "on"} if publishes else {})).url
    paths = (address, photo_url(Recipe.objects.get().photo, "page"))
    assert [visit().get(path).status_code for path in paths] == [200 if publishes else 404] * 2


def test_a_photos_name_does_not_bring_it_into_another_households_recipe(visit, stranger, private):
    visit(stranger).post(ADD, CONGEE | {"photo": private.photo})
    assert Recipe.objects.owned_by(stranger).get().photo == ""


def test_a_recipe_like_someone_elses_is_still_saved_as_ones_own(visit, member, stranger, make_recipe):
    make_recipe("皮蛋瘦肉粥", ["大米", "皮蛋"], ["煮"])
    addresses = {visit(each).post(ADD, CONGEE).url for each in (member, stranger)}
    assert (len(addresses), Recipe.objects.count()) == (2, 3)


def test_a_full_quota_keeps_the_typed_text_and_still_allows_edits(visit, member, private, settings):
    settings.RECIPE_QUOTA = 1
    refused = visit(member).post(ADD, CONGEE).text
    assert "can keep 1 recipes" in refused
    assert "皮蛋瘦肉粥" in refused
    visit(member).post(f"/recipes/{private.pk}/edit/", CONGEE)
    assert Recipe.objects.get().title == "皮蛋瘦肉粥"
    assert "1 of 1 recipes" in visit(member).get("/recipes/own/").text


def test_a_photo_past_the_quota_is_refused_at_its_field(visit, member, settings):
    settings.PHOTO_QUOTA_MB = 0
    assert "0 MB" in visit(member).post(ADD, CONGEE | upload()).context["form"].errors["upload"][0]
    assert not is_stored(PhotoStore(member.household_id).name_of(jpeg()))


def test_a_replaced_or_abandoned_photo_frees_its_room(visit, member, private):
    store = PhotoStore(member.household_id)
    store.store(jpeg("black"))
    PrivatePhoto.objects.update(stored=timezone.now() - 2 * DRAFTS_KEPT)
    of_open_draft = store.store(jpeg("white"))
    visit(member).post(f"/recipes/{private.pk}/edit/", CONGEE | {"steps": "炖一小时"} | upload("green"))
    kept = {of_open_draft, store.name_of(jpeg("green")), private.step_photos[0][0]}
    assert set(PrivatePhoto.objects.values_list("name", flat=True)) == kept


def test_deleting_removes_the_files_that_nobody_else_holds(
    visit, member, stranger, private, django_capture_on_commit_callbacks
):
    PhotoStore(stranger.household_id).store(jpeg("red"))
    record_cooking(member, private.pk, note="少放糖")
    with django_capture_on_commit_callbacks(execute=True):
        visit(member).post(f"/recipes/{private.pk}/delete/")
    assert not Recipe.objects.exists()
    assert (is_stored(private.photo), is_stored(private.step_photos[0][0])) == (True, False)
    assert visit(member).get(photo_url(private.photo, "card")).status_code == 404
    assert "少放糖" in visit(member).get("/accounts/history/").text


def test_an_edit_of_a_recipe_that_was_deleted_meanwhile_is_offered_as_a_new_one(visit, member, partner, private):
    visit(partner).post(f"/recipes/{private.pk}/delete/")
    page = visit(member).post(f"/recipes/{private.pk}/edit/", CONGEE)
    assert (page.status_code, page.context["action"], page.context["form"]["title"].value()) == (404, ADD, "皮蛋瘦肉粥")


def test_my_version_takes_the_originals_place_until_it_is_deleted(visit, member, partner, stranger, make_recipe):
    original = make_recipe("白粥", ["大米"], ["煮"], photo=store_photo(jpeg()), author="某人")
    for each in (partner, stranger):
        rate(each, original.pk, 4)
    record_cooking(member, original.pk, note="多加水")
    meal = Meal.objects.create(household=member.household, date=timezone.localdate(), people=2)
    MenuItem.objects.create(meal=meal, recipe=original)
    ShoppingRecipe.objects.create(household=member.household, recipe=original)

    def pointed_at():
        tables = (partner.feedback, member.cookings, MenuItem.objects, ShoppingRecipe.objects)
        return {rows.get().recipe_id for rows in tables}

    address = f"/recipes/{original.pk}/my-version/"
    form = visit(member).get(address).context["form"]
    visit(member).post(address, {name: form[name].value() for name in ("photo", "author")} | CONGEE)
    version = original.copies.get()
    assert (version.photo, version.author, pointed_at()) == (original.photo, "某人", {version.pk})
    assert (titles(visit(partner)), titles(visit(stranger))) == (["皮蛋瘦肉粥"], ["白粥"])
    assert stranger.feedback.get().recipe == original
    assert visit(partner).get(address).url == version.get_absolute_url()

    visit(partner).post(f"/recipes/{version.pk}/delete/")
    assert (titles(visit(member)), pointed_at(), is_stored(original.photo)) == (["白粥"], {original.pk}, True)


def test_a_member_neither_edits_nor_deletes_a_public_recipe(visit, member, make_recipe):
    address = make_recipe("白粥").get_absolute_url()
    assert [visit(member).post(address + verb, CONGEE).status_code for verb in ("edit/", "delete/")] == [403, 404]
    assert Recipe.objects.get().title == "白粥"


def test_photos_come_along_on_joining(visit, member, stranger, private, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        join(member, invite(stranger).token)
    assert visit(stranger).get(photo_url(private.photo, "card")).status_code == 200


def test_whoever_leaves_keeps_a_copy_and_learns_nothing_of_later_changes(visit, member, partner, private):
    rate(partner, private.pk, 5)
    record_cooking(partner, private.pk, note="好吃")
    Click.objects.create(member=partner, recipe=private, day=timezone.localdate(), section="for-you")
    leave(partner, partner.household)
    visit(member).post(f"/recipes/{private.pk}/edit/", CONGEE)
    for path in ("/accounts/data/", "/accounts/history/", "/accounts/ratings/", "/recipes/own/"):
        text = visit(partner).get(path).text
        assert ("外婆红烧肉" in text, "皮蛋瘦肉粥" in text) == (True, False), path
    assert visit(partner).get(photo_url(private.photo, "card")).status_code == 200


def test_the_downloads_hold_the_households_recipes_and_no_others(visit, member, stranger, private, make_recipe):
    make_recipe("白粥")
    make_recipe("别家的菜", household=stranger.household)
    (record,) = visit(member).get("/accounts/data/").json()["recipes"]
    assert (record["title"], record["steps"]) == ("外婆红烧肉", ["炖一小时"])
    names = zipfile.ZipFile(io.BytesIO(visit(member).get("/recipes/own/export/").getvalue())).namelist()
    assert [sum(name.endswith(suffix) for name in names) > 0 for suffix in (".json", ".jpg")] == [True, True]
    assert all("外婆红烧肉" in name for name in names)
