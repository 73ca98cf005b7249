import re
from datetime import date

import pytest
from django.test import Client
from django.utils import timezone

from accounts import feedback_forms
from accounts.feedback import record_cooking
from accounts.models import Cooking
from recipes.models import Recipe
from tests.support.forms import form_values


@pytest.fixture
def recipe(make_recipe):
    return make_recipe("宫保鸡丁", ["鸡胸肉 300克", "花生 50克"])


@pytest.mark.parametrize(
    ("page", "field", "value"), [("ratings", "rating", 4), ("favourites", "favourite", 1), ("refused", "refused", 1)]
)
def test_feedback_is_listed_and_can_be_taken_back(member_client, recipe, page, field, value):
    member_client.post(f"/accounts/feedback/{recipe.pk}/", {field: value})
    assert recipe.title in member_client.get(f"/accounts/{page}/").text
    member_client.post(f"/accounts/feedback/{recipe.pk}/", {field: 0})
    assert recipe.title not in member_client.get(f"/accounts/{page}/").text


def test_refusing_a_favourite_unsaves_it_and_keeps_the_rating(member_client, member, recipe):
    for button in ({"rating": 2}, {"favourite": 1}, {"refused": 1}):
        member_client.post(f"/accounts/feedback/{recipe.pk}/", button)
    assert member.feedback.values_list("rating", "favourite", "refused").get() == (2, False, True)


def test_a_favourite_that_can_no_longer_be_eaten_is_flagged(member_client, recipe):
    member_client.post(f"/accounts/feedback/{recipe.pk}/", {"favourite": 1})
    assert "不能吃" not in member_client.get("/accounts/favourites/").text
    member_client.post("/accounts/restrictions/", {"allergens": "peanut"})
    assert "不能吃" in member_client.get("/accounts/favourites/").text


def test_a_cooking_has_a_date_and_a_private_note(member_client, recipe, make_member):
    member_client.post(f"/accounts/cooked/{recipe.pk}/", {"date": "2020-03-01", "note": "少放糖"})
    cooking = Cooking.objects.get()
    assert cooking.date == date(2020, 3, 1)
    assert "少放糖" in member_client.get("/accounts/history/").text

    other = Client()
    other.force_login(make_member("other"))
    assert "少放糖" not in other.get(recipe.get_absolute_url()).text
    other.post(f"/accounts/history/{cooking.pk}/remove/")
    assert Cooking.objects.exists()
    assert other.get(f"/accounts/history/{cooking.pk}/").status_code == 404


def test_a_cooking_without_a_note_is_taken_back_by_one_tap(member_client, member, recipe):
    address = f"/accounts/history/{record_cooking(member, recipe.pk).pk}/remove/"
    assert [member_client.post(address).status_code for _ in range(2)] == [302, 302]
    assert not Cooking.objects.exists()


def test_a_note_is_deleted_only_as_the_confirmation_showed_it(member_client, member, recipe):
    address = f"/accounts/history/{record_cooking(member, recipe.pk, note='少放糖').pk}/remove/"

    def confirm(page):
        return member_client.post(address, {"confirmed": re.search(r'"confirmed" value="(\w+)"', page.text)[1]})

    asked = member_client.post(address)
    Cooking.objects.update(note="少放糖，多放醋")
    asked_again = confirm(asked)
    assert "少放糖，多放醋" in asked_again.text
    confirm(asked_again)
    assert not Cooking.objects.exists()


def test_a_note_can_be_edited_but_not_from_an_old_tab_in_silence(member_client, member, recipe):
    address = f"/accounts/history/{record_cooking(member, recipe.pk, date(2020, 3, 1), '少放糖').pk}/"
    shown = form_values(member_client.get(address), "note")
    member_client.post(address, shown | {"note": "不放糖"})
    assert "不放糖" in member_client.post(address, shown | {"note": "多放糖"}).context["form"].errors["note"][0]
    assert Cooking.objects.get().note == "不放糖"


def test_history_and_notes_outlive_their_recipe(member_client, member, recipe, make_recipe):
    record_cooking(member, recipe.pk, note="少放糖")
    record_cooking(member, make_recipe("红烧肉", ["五花肉 500克"]).pk)
    Recipe.objects.filter(pk=recipe.pk).delete()
    for path in ("/accounts/history/", f"/accounts/history/{member.cookings.get(recipe=None).pk}/", "/accounts/data/"):
        assert re.search("宫保鸡丁.*少放糖|少放糖.*宫保鸡丁", member_client.get(path).text, re.DOTALL)
    assert member_client.get("/").status_code == 200


@pytest.mark.parametrize(
    ("notes", "stored"), [(["不太咸", "太咸"], ["不太咸", "太咸"]), (["", "太咸"], ["太咸"]), (["太咸", ""], ["太咸"])]
)
def test_each_new_note_of_a_day_is_stored(member, recipe, notes, stored):
    for note in notes:
        record_cooking(member, recipe.pk, date(2020, 3, 1), note)
    assert list(Cooking.objects.order_by("pk").values_list("note", flat=True)) == stored


def test_a_note_past_the_limit_is_refused_at_its_field(member_client, recipe, monkeypatch):
    monkeypatch.setattr(feedback_forms, "MOST_NOTES", 1)
    answers = [member_client.post(f"/accounts/cooked/{recipe.pk}/", {"note": note}) for note in ("太咸", "太淡")]
    assert list(answers[1].context["form"].errors) == ["note"]
    assert Cooking.objects.get().note == "太咸"


@pytest.mark.parametrize("was_favourite", [True, False])
def test_undoing_a_refusal_brings_back_what_it_suspended(member_client, member, recipe, was_favourite):
    for button in ({"favourite": was_favourite}, {"refused": 1}, {"refused": 1}, {"refused": 0}, {"refused": 0}):
        member_client.post(f"/accounts/feedback/{recipe.pk}/", button)
    assert member.feedback.values_list("favourite", "refused").get() == (was_favourite, False)


def test_a_second_tap_records_no_second_cooking_but_a_new_note_is_kept(member_client, recipe):
    for note in ("少放糖", "少放糖", "", "多放醋"):
        member_client.post(f"/accounts/cooked/{recipe.pk}/", {"date": "2020-03-01", "note": note})
    assert sorted(Cooking.objects.values_list("note", flat=True)) == ["多放醋", "少放糖"]


def test_a_cooking_is_today_by_default_and_neither_to_come_nor_ancient(member_client, recipe, monkeypatch):
    monkeypatch.setattr(timezone, "localdate", lambda: date(2027, 1, 4))
    for day in ("2027-01-06", "0026-03-01"):
        assert "date" in member_client.post(f"/accounts/cooked/{recipe.pk}/", {"date": day}).context["form"].errors
    member_client.post(f"/accounts/cooked/{recipe.pk}/", {"note": ""})
    assert Cooking.objects.get().date == date(2027, 1, 4)


def test_a_form_never_leads_off_the_site(member_client, recipe):
    response = member_client.post(f"/accounts/feedback/{recipe.pk}/", {"rating": 5, "next": "//example.org/"})
    assert response.url == recipe.get_absolute_url()


def test_the_history_takes_five_queries_however_long(member_client, member, recipe, django_assert_num_queries):
    for day in range(1, 31):
        record_cooking(member, recipe.pk, date(2020, 3, day))
    member_client.get("/accounts/history/")
    with django_assert_num_queries(5):
        member_client.get("/accounts/history/")
