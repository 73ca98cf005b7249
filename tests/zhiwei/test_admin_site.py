from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib import admin
from django.contrib.auth.models import Group
from django.db import connection
from django.test import Client
from django.urls import reverse

from accounts.models import Member
from recipes.models import Food, Recipe, SynonymGroup
from recommender.models.attributes import Attribute
from tests.support.forms import form_values


def test_every_change_form_carries_its_baseline(admin_client, make_recipe):
    make_recipe("粥")
    checked = set()
    for model in admin.site._registry:
        if (row := model.objects.first()) is not None:
            page = admin_client.get(
                reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_change", args=[row.pk])
            )
            if 'name="_save"' in page.text:
                assert form_values(page, "baseline")["baseline"], model
                checked.add(model)
    assert checked >= {Recipe, Food, Member, Group, Attribute}


def test_an_older_form_keeps_the_allergen_that_another_editor_added(admin_client):
    food = Food.objects.get(name="土豆")
    address = f"/admin/recipes/food/{food.pk}/change/"
    shown = form_values(admin_client.get(address), "baseline")
    admin_client.post(address, shown | {"contains": ["peanut"]})
    assert admin_client.post(address, shown | {"colour": "blue"}).status_code == 302
    assert Food.objects.values_list("contains", "colour", "names").get(pk=food.pk) == (["peanut"], "blue", food.names)


def test_an_older_list_keeps_the_weight_that_another_editor_set(admin_client):
    address = "/admin/recommender/attribute/"
    shown = form_values(admin_client.get(address), "form-0-baseline") | {"_save": "1"}
    admin_client.post(address, shown | {"form-0-weight": 0.75})
    assert admin_client.post(address, shown | {"form-1-weight": 0.25}).status_code == 302
    assert [Attribute.objects.get(pk=shown[f"form-{row}-id"][0]).weight for row in (0, 1)] == [0.75, 0.25]
    assert (
        "0.75"
        in admin_client.post(address, shown | {"form-0-weight": 0.5}).context["cl"].formset.errors[0]["weight"][0]
    )


@pytest.mark.django_db(transaction=True)
def test_a_double_click_adds_one_row(admin_client):
    address = "/admin/recipes/recipe/add/"
    form = form_values(admin_client.get(address), "page_id") | {"title": "粥"}

    def click(_):
        client = Client()
        client.cookies.update(admin_client.cookies)
        response = client.post(address, form)
        connection.close()
        return response.status_code

    with ThreadPoolExecutor(2) as clicks:
        assert list(clicks.map(click, range(2))) == [302, 302]
    assert Recipe.objects.count() == 1


def test_a_repeated_form_adds_one_row_to_a_table_without_a_unique_field(admin_client):
    address, before = "/admin/recipes/synonymgroup/add/", SynonymGroup.objects.count()
    form = form_values(admin_client.get(address), "page_id") | {"words": "锅巴 饭焦"}
    assert [admin_client.post(address, form).status_code for _ in range(2)] == [302, 302]
    assert SynonymGroup.objects.count() == before + 1


def test_saving_a_recipe_again_from_a_reloaded_page_adds_nothing(admin_client):
    address = "/admin/recipes/recipe/add/"
    for _ in range(2):
        page = admin_client.post(address, form_values(admin_client.get(address), "page_id") | {"title": "粥"})
    assert f"/admin/recipes/recipe/{Recipe.objects.get().pk}/change/" in page.text
