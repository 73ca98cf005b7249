import html
import re

import pytest

from recipes.models import Offer, PrivatePhoto, Recipe, ShareLink
from recipes.photos import photo_url


def photos_on(page):
    return [html.unescape(address) for address in re.findall(r'src="(/photos/[^"]+)"', page.text)]


@pytest.fixture
def decide(visit, member, private):
    """Return a function that presses a button of the private recipe's sharing page."""
    return lambda action: visit(member).post(f"/recipes/{private.pk}/sharing/", {"action": action}, follow=True)


def test_a_link_shows_the_recipe_and_its_photos_until_it_is_revoked(visit, decide, private):
    address = decide("share").context["address"]
    page = visit().get(address)
    assert "五花肉" in page.text
    paths = [address, *photos_on(page)]
    assert [visit().get(path).status_code for path in paths] == [200] * 3
    assert visit().get(private.get_absolute_url()).status_code == 404
    decide("revoke")
    assert decide("share").context["address"] != address
    assert [visit().get(path).status_code for path in paths] == [404] * 3


def test_a_link_opens_no_other_photo_of_the_household(visit, member, private, make_recipe):
    link = ShareLink.objects.create(recipe=make_recipe("粥", household=member.household))
    assert visit().get(photo_url(private.photo, "card"), {"share": link.token}).status_code == 404


def test_a_shared_recipe_warns_of_the_readers_allergens(visit, decide, make_member):
    assert "may not be safe" in visit(make_member("a", diet="vegan")).get(decide("share").context["address"]).text


def test_a_member_keeps_one_copy_that_outlives_the_link(visit, decide, stranger):
    address = decide("share").context["address"]
    assert visit(stranger).post(address).url == visit(stranger).post(address).url
    decide("revoke")
    page = visit(stranger).get(Recipe.objects.owned_by(stranger).get().get_absolute_url())
    assert [visit(stranger).get(path).status_code for path in photos_on(page)] == [200] * 2


def test_an_editor_reads_a_recipe_only_while_it_is_offered(visit, decide, editor, stranger, private):
    review = f"/recipes/offers/{private.pk}/"
    assert visit(editor).get(review).status_code == 404
    decide("offer")
    assert private.title in visit(editor).get("/recipes/offers/").text
    paths = [review, *photos_on(visit(editor).get(review))]
    assert [visit(editor).get(path).status_code for path in paths] == [200] * 3
    assert [visit(stranger).get(path).status_code for path in paths] == [403, 404, 404]
    decide("withdraw")
    assert [visit(editor).get(path).status_code for path in paths] == [404] * 3


def test_a_declined_recipe_stays_private_and_the_household_is_told(visit, decide, editor, member, private):
    decide("offer")
    visit(editor).post(f"/recipes/offers/{private.pk}/", {"action": "decline"})
    assert private.title not in visit(editor).get("/recipes/offers/").text
    assert "Not published" in visit(member).get("/recipes/own/").text


def test_publishing_keeps_the_id_and_frees_the_quota(visit, decide, editor, private):
    link = decide("share").context["address"]
    decide("offer")
    visit(editor).post(f"/recipes/offers/{private.pk}/", {"action": "publish", "revision": private.revision})
    page = visit().get(link, follow=True)
    assert page.redirect_chain == [(private.get_absolute_url(), 302)]
    assert [visit().get(path).status_code for path in photos_on(page)] == [200] * 2
    assert [item["id"] for item in visit().get("/api/v1/recipes").json()["items"]] == [private.pk]
    assert (PrivatePhoto.objects.count(), Offer.objects.count()) == (0, 0)


def test_a_text_that_changed_after_the_editor_read_it_is_not_published(visit, decide, editor, private):
    decide("offer")
    read = {"action": "publish", "revision": private.revision}
    Recipe.objects.update(steps=["广告"])
    assert "Read it again" in visit(editor).post(f"/recipes/offers/{private.pk}/", read, follow=True).text
    assert not Recipe.objects.public().exists()


def test_only_an_editor_publishes_their_own_recipe_at_once(visit, member, editor, private, make_recipe):
    editors = make_recipe("粥", household=editor.household)
    for user, recipe in ((member, private), (editor, editors), (editor, private)):
        visit(user).post(f"/recipes/{recipe.pk}/sharing/", {"action": "publish", "revision": recipe.revision})
    assert list(Recipe.objects.public()) == [editors]
