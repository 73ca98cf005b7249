"""A household's private recipes take part in its own lists, and leave no trace for anyone else."""

import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.management import call_command
from django.urls import reverse

from accounts.feedback import rate
from food.restrictions import Restrictions
from kitchen.menu.features import features_of
from recipes.models import Food, Recipe
from recipes.revisions import advance, revisions
from recommender.index import small_segments
from recommender.index.build import rebuild
from recommender.index.current import catalogue_for, public_catalogue
from recommender.index.private import forget_parts
from recommender.index.status import household_store, index_store, published_metadata
from recommender.personal.training import current_blend, train

SECRET = "淑芬茄子"


@pytest.fixture
def public(make_recipe):
    dishes = {"红烧茄子": ["茄子", "生抽"], "清蒸鲈鱼": ["鲈鱼", "姜"], "拍黄瓜": ["黄瓜", "盐"]}
    recipes = {title: make_recipe(title, foods, [f"{foods[0]}做熟。"]) for title, foods in dishes.items()}
    rebuild()
    return recipes


@pytest.fixture
def own(public, scheduled, member, make_recipe):
    return make_recipe(SECRET, ["茄子", "生抽", "花生"], ["茄子烧熟。"], tags=["家传"], household=member.household)


@pytest.fixture
def neighbour(make_member):
    return make_member("neighbour")


@pytest.fixture
def read_titles(monkeypatch):
    """Return a list that collects the title of each recipe that is read into a small segment."""
    titles, fields_of = [], small_segments.fields_of

    def recorded(recipes):
        titles.extend(recipe.title for recipe in recipes)
        return fields_of(recipes)

    monkeypatch.setattr(small_segments, "fields_of", recorded)
    return titles


def listed(viewer, *avoid):
    catalogue = catalogue_for(viewer)
    rows = catalogue.allowed(Restrictions.of(avoid)).nonzero()[0]
    return sorted(catalogue.texts("title")[row] for row in rows)


def test_database_and_index_agree_on_who_sees_it(own, member, neighbour):
    for viewer, sees in [(member, True), (member.household, True), (neighbour, False), (AnonymousUser(), False)]:
        assert sorted(Recipe.objects.visible_to(viewer).values_list("title", flat=True)) == listed(viewer)
        assert (SECRET in listed(viewer)) == sees


@pytest.mark.parametrize(
    "address",
    [
        "/",
        "/recipes/",
        "/recipes/?order=newest",
        "/search/?q=茄子",
        "/search/?q=shufenqiezi",
        "/search/suggestions/?q=淑芬",
        "/fridge/?have=茄子",
        "/recipes/1/",
        "/api/v1/recipes/1/similar",
    ],
)
def test_it_is_listed_for_its_household_and_for_no_other(own, member, neighbour, client, address):
    def shows(viewer):
        client.force_login(viewer)
        response = client.get(address)
        assert response.status_code == 200
        return SECRET in (str(response.json()) if "api" in address else response.text)

    assert shows(member)
    assert not shows(neighbour)


def test_its_tag_is_a_filter_only_for_its_household(own, member, neighbour, client):
    for viewer in (member, neighbour):
        client.force_login(viewer)
        assert ("家传" in client.get("/recipes/").text) == (viewer is member)


def test_restrictions_hold_for_it_and_follow_the_dictionary(own, member):
    assert SECRET not in listed(member, "peanut")
    assert SECRET in listed(member, "sesame")
    Food.objects.filter(name="花生").update(contains=["peanut", "sesame"])
    advance("dictionary")
    assert SECRET not in listed(member, "sesame")


def test_neither_a_generation_nor_a_model_holds_it(own, public, member, neighbour, make_member):
    for someone in (member, neighbour, make_member("third")):
        rate(someone, public["拍黄瓜"].pk, 5)
    rate(member, own.pk, 5)
    rebuild()
    train()
    assert own.pk not in public_catalogue().ids
    assert "家传" not in public_catalogue().terms("tags").vocabulary
    assert own.pk not in current_blend().recipes.ids


def test_saving_it_costs_a_neighbour_one_query(own, neighbour, make_recipe, django_assert_num_queries):
    make_recipe("邻家汤", household=neighbour.household)
    catalogue = catalogue_for(neighbour)
    own.save()
    assert published_metadata().is_current(revisions())
    assert catalogue_for(neighbour) is catalogue
    with django_assert_num_queries(1):
        catalogue_for(neighbour)


def test_each_version_is_read_once_for_all_processes_and_generations(own, member, make_recipe, read_titles):
    catalogue_for(member)
    make_recipe("淑芬蒸鱼", ["鲈鱼"], household=member.household)
    catalogue_for(member)
    forget_parts()
    catalogue_for(member)
    rebuild()
    assert len(listed(member)) == 5
    assert read_titles == [SECRET, "淑芬蒸鱼"]


def test_a_changed_or_deleted_recipe_leaves_none_of_its_words(own, member, make_recipe):
    other = make_recipe("淑芬蒸鱼", ["鲈鱼"], tags=["过年"], household=member.household)
    assert set(catalogue_for(member).terms("tags").frequencies) == {"家传", "过年"}
    Recipe.objects.filter(pk=own.pk).update(tags=["快手"])
    other.delete()
    assert catalogue_for(member).terms("tags").vocabulary.tolist() == ["快手"]


def test_a_copy_takes_its_originals_place_for_its_household(public, scheduled, member, neighbour, make_recipe):
    original = public["拍黄瓜"]
    copy = make_recipe("我的拍黄瓜", ["黄瓜"], household=member.household, original=original)
    assert listed(member) == ["我的拍黄瓜", "清蒸鲈鱼", "红烧茄子"]
    assert catalogue_for(member).row_of(original.pk) is not None
    assert "拍黄瓜" in listed(neighbour)
    copy.delete()
    assert "拍黄瓜" in listed(member)


def by_saving(recipe, household):
    recipe.household = household
    recipe.save()


def by_updating(recipe, household):
    Recipe.objects.filter(pk=recipe.pk).update(household=household)


@pytest.mark.parametrize("move", [by_saving, by_updating])
@pytest.mark.parametrize("rebuilding", [False, True])
def test_publishing_withdrawing_and_moving_show_at_once(own, member, neighbour, move, rebuilding):
    for household, copies in [
        (None, [1, 1]),
        (member.household, [1, 0]),
        (neighbour.household, [0, 1]),
        (None, [1, 1]),
    ]:
        move(own, household)
        assert [listed(viewer).count(SECRET) for viewer in (member, neighbour)] == copies
        if rebuilding:
            rebuild()


def test_recipes_created_in_bulk_are_noticed(public, scheduled, member, neighbour):
    listed(member)
    Recipe.objects.bulk_create([Recipe(title="粥"), Recipe(title=SECRET, household=member.household)])
    assert (len(listed(member)), len(listed(neighbour))) == (5, 4)


def test_its_files_go_with_its_household(own, member):
    household, folder = member.household, household_store(member.household_id).folder
    catalogue_for(member)
    assert folder.exists()
    member.delete()
    type(household).objects.filter(pk=household.pk).delete()
    assert not folder.exists()


def test_it_is_served_where_nothing_can_be_stored(own, member):
    (index_store().folder / "households").write_text("A file stands in the folder's way.")
    assert SECRET in listed(member)


def test_a_site_may_have_private_recipes_alone(member_client, member, make_recipe):
    rate(member, make_recipe("淑芬蒸鱼", ["鲈鱼"], ["蒸。"], household=member.household).pk, 5)
    make_recipe(SECRET, ["茄子"], ["烧。"], household=member.household)
    for address in ("/", "/recipes/", "/search/?q=茄子", "/fridge/?have=茄子"):
        assert SECRET in member_client.get(address).text


def test_others_cannot_open_rate_or_export_it(own, neighbour, client, admin_client, tmp_path):
    client.force_login(neighbour)
    for address in (f"/recipes/{own.pk}/", f"/recipes/{own.pk}/similar/", f"/api/v1/recipes/{own.pk}"):
        assert client.get(address).status_code == 404
    assert client.post(reverse("feedback", args=[own.pk]), {"rating": 5}).status_code == 404
    assert SECRET not in admin_client.get("/admin/recipes/recipe/").text
    call_command("export_recipes", tmp_path / "all.jsonl")
    exported = (tmp_path / "all.jsonl").read_text()
    assert "拍黄瓜" in exported
    assert SECRET not in exported


def test_it_can_be_planned_for_its_household_alone(own, member, neighbour):
    for viewer in (member, neighbour):
        catalogue = catalogue_for(viewer)
        features = features_of(catalogue)
        dinners = [catalogue.texts("title")[row] for row in range(catalogue.size) if features.courses_of(row)]
        assert (SECRET in dinners) == (viewer is member)
