"""All that users stored with release 0.1.0 is still there. 0.1.0/fill_site.py shows what that was."""

import json

import pytest
from bs4 import BeautifulSoup
from django.conf import global_settings
from django.contrib.auth.models import Permission
from django.core.management import call_command
from django.test import Client

from accounts.models import Member
from recipes.models import CustomWord, Food, Recipe, StopWord, SynonymGroup
from recommender.models import Attribute
from tests.conftest import PASSWORD
from tests.releases.conftest import FILES

TOKEN = {"Authorization": "Bearer zw_token-of-the-cook"}
TITLES = {"麻婆豆腐", "番茄炒蛋", "清炒菠菜", "宫保鸡丁", "白灼虾", "葱爆羊肉", "秘酱拌黄瓜"}


@pytest.fixture(autouse=True)
def own_site(upgraded):
    """Replace the empty site that all other tests get."""


def signed_in(username):
    client = Client()
    client.force_login(Member.objects.get(username=username), "django.contrib.auth.backends.ModelBackend")
    return client


def soup(response):
    assert response.status_code == 200
    return BeautifulSoup(response.text, "lxml")


def text(response):
    return soup(response).main.get_text(" ")


def titles(response):
    return {item["title"] for item in response.json()["items"]}


def id_of(title):
    return Recipe.objects.get(title=title).pk


def test_a_guest_sees_the_recipes_with_their_photos(client):
    assert titles(client.get("/api/v1/recipes")) == TITLES
    page = soup(client.get(f"/recipes/{id_of('麻婆豆腐')}/"))
    assert "花椒最后放。" in page.text
    photos = {image["src"] for image in page.select("main img[src^='/photos/']")}
    assert len(photos) >= 2
    assert {client.get(photo).status_code for photo in photos} == {200}


def test_the_recipes_are_exported_as_their_authors_wrote_them(tmp_path):
    def written(path):
        records = [json.loads(line) for line in path.read_text().splitlines()]
        guessed = ("inferred", "flavour", "technique", "category", "cuisine", "minutes")
        return [records[0], *({name: record[name] for name in record if name not in guessed} for record in records)]

    call_command("export_recipes", tmp_path / "export.jsonl")
    for old, new in zip(written(FILES / "export.jsonl"), written(tmp_path / "export.jsonl"), strict=True):
        assert {name: new.get(name) for name in old} == old


def test_importing_the_same_file_again_undoes_no_edit_and_no_deletion(client):
    call_command("import_recipes", FILES / "recipes.jsonl")
    assert sorted(Recipe.objects.values_list("title", flat=True)) == sorted(TITLES)
    assert "编辑补充：先焯水。" in text(client.get(f"/recipes/{id_of('清炒菠菜')}/"))


def test_a_member_signs_in_with_the_same_password(client, settings):
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    assert client.post("/accounts/login/", {"username": "cook", "password": PASSWORD}).status_code == 302


def test_a_members_answers_are_kept():
    account = signed_in("cook").get("/accounts/data/").json()["account"]
    answers = {
        "email": "cook@example.org",
        "flavours": ["麻辣"],
        "cuisines": ["川菜"],
        "loved_foods": ["豆腐"],
        "disliked_foods": ["香菜"],
        "allergens": ["peanut"],
        "avoided_foods": ["羊肉"],
        "age_band": "35-44",
        "gender": "female",
        "region": "south-west",
        "occupation": "office",
    }
    assert {name: account[name] for name in answers} == answers


def test_a_token_still_works_and_applies_its_members_restrictions(client):
    assert titles(client.get("/api/v1/recipes", headers=TOKEN)) == TITLES - {"宫保鸡丁", "葱爆羊肉"}
    assert "phone" in text(signed_in("cook").get("/accounts/tokens/"))


def test_ratings_marks_and_notes_are_kept():
    cook = signed_in("cook")
    data = cook.get("/accounts/data/").json()
    marks = {
        row["title"]: (row["rating"], *(mark for mark in ("favourite", "refused", "picked") if row[mark]))
        for row in data["feedback"]
    }
    assert marks == {"麻婆豆腐": (5, "favourite"), "白灼虾": (None, "refused"), "番茄炒蛋": (None, "picked")}
    assert [(row["title"], row["date"], row["note"]) for row in data["cooked"]] == [
        ("麻婆豆腐", "2026-12-20", "太咸，下次少放豆瓣酱"),
        ("清炒菠菜", "2027-01-04", ""),
    ]
    assert "太咸，下次少放豆瓣酱" in text(cook.get("/accounts/history/"))


def test_the_menu_is_kept(client):
    meals = client.get("/api/v1/me/menu", headers=TOKEN).json()["meals"]
    assert [
        (meal["date"], meal["kind"], meal["people"], dish["title"], dish["locked"], dish["cooked"])
        for meal in meals
        for dish in meal["recipes"]
    ] == [
        ("2027-01-04", "lunch", 3, "清炒菠菜", True, True),
        ("2027-01-04", "dinner", 3, "麻婆豆腐", True, False),
        ("2027-01-05", "dinner", 3, "番茄炒蛋", True, False),
    ]
    assert "麻婆豆腐" in text(signed_in("cook").get("/menu/"))


def test_the_household_and_its_companions_are_kept():
    cook = signed_in("cook")
    data = cook.get("/accounts/data/").json()
    assert [data["household"][habit] for habit in ("people", "soup", "lunches")] == [3, True, True]
    assert [
        (each["name"], each["regular"], each["allergens"], each["diet"], each["disliked_foods"])
        for each in data["companions"]
    ] == [("外婆", True, ["crustacean"], "", ["苦瓜"]), ("表弟", False, [], "vegetarian", [])]
    assert [meal["companions"] for meal in data["meals"]] == [["外婆"]] * 3
    assert "外婆" in text(cook.get("/menu/household/"))


def test_the_pantry_is_kept():
    download = signed_in("cook").get("/accounts/data/").json()
    kept = download["account"] | download["household"]
    assert (kept["pantry"], kept["lacking"]) == (["花椒"], ["糖"])


def test_the_shopping_list_keeps_its_ticks_and_its_shared_link(client):
    for response in (signed_in("cook").get("/shopping/"), client.get("/shopping/shared/link-of-the-cook/")):
        ticked = {line.strong.text: line["aria-checked"] == "true" for line in soup(response).select("[aria-checked]")}
        expected = {"番茄": True, "厨房纸": True, "洗洁精": False, "鸡蛋": False, "黄瓜": False}
        assert {name: ticked.get(name) for name in expected} == expected
        assert "猫粮" not in ticked


def test_two_members_stay_apart():
    neighbour = signed_in("neighbour")
    data = neighbour.get("/accounts/data/").json()
    assert data["account"]["diet"] == "vegetarian"
    assert [companion["name"] for companion in data["companions"]] == ["邻居的孩子"]
    assert [dish["title"] for meal in data["meals"] for dish in meal["dishes"]] == ["秘酱拌黄瓜"]
    shopping = text(neighbour.get("/shopping/"))
    assert "猫粮" in shopping
    assert "厨房纸" not in shopping


def test_an_editors_changes_to_the_dictionaries_stand(client):
    assert "sesame" in client.get(f"/api/v1/recipes/{id_of('秘酱拌黄瓜')}").json()["contains"]
    assert titles(client.get("/api/v1/recipes", {"avoid": "白玉方"})) == TITLES - {"麻婆豆腐"}
    assert not Food.objects.filter(name="榴莲").exists()
    assert CustomWord.objects.get(word="锅气十足").tag == "a"
    assert StopWord.objects.filter(word="家传").exists()
    assert (["打边炉", "涮锅子"], 0.8) in SynonymGroup.objects.values_list("words", "weight")
    assert Attribute.objects.get(name="steps").weight == 0.77


def test_editors_have_every_right_over_the_catalogue_but_the_one_taken_from_them():
    curated = Permission.objects.filter(content_type__app_label__in=["recipes", "recommender"])
    rights = {".".join(names) for names in curated.values_list("content_type__app_label", "codename")}
    assert Member.objects.get(username="editor").get_all_permissions() == rights - {"recipes.delete_recipe"}
    editor = signed_in("editor")
    assert editor.get("/admin/recipes/food/").status_code == 200
    assert editor.get(f"/admin/recipes/recipe/{id_of('白灼虾')}/delete/").status_code == 403
    assert editor.get("/admin/accounts/member/").status_code == 403
    assert signed_in("admin").get("/admin/accounts/member/").status_code == 200


def test_new_rows_can_be_added(client):
    form = {"username": "newcomer", "password1": PASSWORD, "password2": PASSWORD}
    assert client.post("/accounts/register/", form).status_code == 302
    planned = client.post("/api/v1/me/menu/plan", {"days": 1}, content_type="application/json")
    assert planned.json()["meals"][0]["recipes"]
