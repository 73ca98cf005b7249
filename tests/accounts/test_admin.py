import pytest
from django.contrib.auth.models import Group, Permission
from django.core.management.sql import emit_post_migrate_signal

from accounts.feedback import rate, record_cooking
from accounts.models import Member


def test_editors_curate_but_do_not_manage_people(client, editor):
    client.force_login(editor)
    assert {client.get(f"/admin/{path}/").status_code for path in ("recipes/recipe", "recipes/food")} == {200}
    assert {client.get(f"/admin/{path}/").status_code for path in ("accounts/member", "auth/group")} == {403}


def test_joining_the_editors_opens_the_admin(admin_client, member_client, member):
    form = {"username": "cook", "is_active": "on", "groups": Group.objects.get(name="Editors").pk}
    admin_client.post(f"/admin/accounts/member/{member.pk}/change/", form)
    assert member_client.get("/admin/").status_code == 200


def test_a_new_model_reaches_the_editors_and_a_withdrawn_right_stays_withdrawn(editor):
    Permission.objects.filter(content_type__model="food").delete()
    Group.objects.get(name="Editors").permissions.remove(Permission.objects.get(codename="delete_recipe"))
    emit_post_migrate_signal(verbosity=0, interactive=False, db="default")
    assert editor.has_perm("recipes.change_food")
    assert not editor.has_perm("recipes.delete_recipe")


@pytest.mark.parametrize("flag", ["is_active", "is_staff", "is_superuser"])
def test_an_admin_is_demoted_only_while_there_is_another(admin_client, admin_user, make_member, flag):
    address = f"/admin/accounts/member/{admin_user.pk}/change/"
    form = {"username": "admin"} | {name: "on" for name in ("is_active", "is_staff", "is_superuser") if name != flag}
    assert list(admin_client.post(address, form).context["adminform"].form.errors) == [flag]
    make_member("second", is_staff=True, is_superuser=True)
    assert admin_client.post(address, form).status_code == 302


def test_the_only_admin_cannot_be_deleted(admin_client, admin_user, member):
    admin_client.post(f"/admin/accounts/member/{admin_user.pk}/delete/", {"post": "yes"})
    everyone = {"action": "delete_selected", "_selected_action": [admin_user.pk, member.pk], "post": "yes"}
    admin_client.post("/admin/accounts/member/", everyone)
    assert Member.objects.count() == 2


def test_unticking_an_editors_staff_box_says_what_to_do(admin_client, editor):
    address, form = f"/admin/accounts/member/{editor.pk}/change/", {"username": "editor", "is_active": "on"}
    refused = admin_client.post(address, form | {"groups": editor.groups.get().pk})
    assert "编辑" in refused.context["adminform"].form.errors["is_staff"][0]
    admin_client.post(address, form)
    assert not Member.objects.get(pk=editor.pk).is_staff


def test_deleting_a_member_does_not_show_what_they_cooked(admin_client, member, make_recipe):
    record_cooking(member, make_recipe("红烧肉").pk)
    address = f"/admin/accounts/member/{member.pk}/delete/"
    assert "红烧肉" not in admin_client.get(address).text
    admin_client.post(address, {"post": "yes"})
    assert not Member.objects.filter(pk=member.pk).exists()


def test_deleting_a_recipe_counts_what_members_stored_about_it(admin_client, member, make_recipe):
    recipe = make_recipe("红烧肉")
    rate(member, recipe.pk, 5)
    for note in ("太咸", "太淡"):
        record_cooking(member, recipe.pk, note=note)
    page = admin_client.get(f"/admin/recipes/recipe/{recipe.pk}/delete/")
    assert [count for _, count in page.context["model_count"]] == [1, 1, 2]
