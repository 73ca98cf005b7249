import pytest
from django.urls import reverse

from recipes.models import KnownDish

DISH = {"name": "酸粥", "cuisines": "西北菜", "course": "早餐", "fame": 2, "heat": 0, "minutes": 40}


@pytest.fixture
def editing(client, editor):
    client.force_login(editor)
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"
    return client


def add(client, model, **fields):
    response = client.post(reverse(f"admin:recipes_{model}_add"), fields)
    return response.context["adminform"].form.errors if response.status_code == 200 else {}


def listed(client, query):
    return [item["title"] for item in client.get(f"/api/v1/recipes?{query}").json()["items"]]


def test_an_old_recipe_gets_the_facts_of_a_dish_that_an_editor_adds(editing, make_recipe):
    make_recipe("河套酸粥", ["糜米"], ["煮稠。"])
    assert listed(editing, "cuisine=西北菜") == []
    assert add(editing, "knowndish", **DISH, seasons=["summer"]) == {}
    assert listed(editing, "cuisine=西北菜&season=summer") == ["河套酸粥"]


@pytest.mark.parametrize("names", ["水饺", "粥"])
def test_a_dish_cannot_take_anothers_name_or_a_single_character(editing, names):
    assert list(add(editing, "knowndish", **DISH, names=names)) == ["names"]


def test_a_dish_is_found_by_another_name_and_keeps_its_own_names(editing):
    [dish, *_] = editing.get(reverse("admin:recipes_knowndish_changelist"), {"q": "陈麻婆"}).context["cl"].result_list
    fields = DISH | {"name": dish.name, "names": ", ".join(dish.names)}
    assert editing.post(reverse("admin:recipes_knowndish_change", args=[dish.pk]), fields).status_code == 302
    assert KnownDish.objects.get(name="麻婆豆腐").cuisines == ["西北菜"]


def test_a_cue_takes_a_value_by_its_shown_name(editing, make_recipe):
    make_recipe("炒苦菊", ["苦菊"])
    assert add(editing, "cue", place="main", word="苦菊", attribute="season", value="Winter", weight=2) == {}
    assert listed(editing, "season=winter") == ["炒苦菊"]


@pytest.mark.parametrize("word", ["汤羹", "season:winter"])
def test_a_cue_rests_only_on_a_fact_that_is_settled_earlier(editing, word):
    assert list(add(editing, "cue", place="facts", word=word, attribute="flavour", value="清淡", weight=1)) == ["word"]


def test_an_editor_sees_why_a_dish_got_a_fact(editing, make_recipe):
    recipe = make_recipe("川味水煮鱼", ["草鱼", "花椒", "豆瓣酱"], ["腌一下，煮熟。"], flavour="麻辣")
    address = reverse("admin:dish_facts", query={"recipe": recipe.pk})
    assert address in editing.get(recipe.get_absolute_url()).text
    facts = {fact.value: fact for fact in editing.get(address).context["explanations"]}
    assert facts["Hot and numbing"].is_stated
    assert [cue.word for cue in facts["Sichuan"].evidence[:2]] == ["川味", "水煮鱼"]
    for cue in facts["Sichuan"].evidence:
        assert editing.get(cue.url).context["cl"].result_count
    assert editing.get(reverse("admin:dish_facts"), {"recipe": "没有"}).context["form"].errors
