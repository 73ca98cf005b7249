import pytest
from django.urls import reverse

from food.restrictions import Restrictions
from recipes.dictionary.current import current_lexicon
from recommender.index.current import public_catalogue

QUEUE = "/admin/recommender/unrecognised/"


@pytest.fixture
def editing(client, editor, make_recipe):
    make_recipe("甲", ["龙涎酱 1勺", "火星豆腐 1块"])
    make_recipe("乙", ["火星豆腐 2块", "盐"])
    client.force_login(editor)
    return client


def queue(client):
    return [
        (entry.name, entry.recipes, entry.guess and entry.guess.name) for entry in client.get(QUEUE).context["queue"]
    ]


def test_the_commonest_unknown_leads_with_a_guess(editing):
    assert queue(editing) == [("火星豆腐", 2, "豆腐"), ("龙涎酱", 1, None)]


def test_one_click_makes_it_another_name_and_frees_its_recipes(editing):
    no_pork = Restrictions.of(["pork"])
    assert public_catalogue().allowed(no_pork).sum() == 0
    editing.post(QUEUE, {"name": "火星豆腐", "food": "豆腐"})
    assert queue(editing) == [("龙涎酱", 1, None)]
    assert public_catalogue().allowed(no_pork).sum() == 1


def test_a_new_food_leads_back_to_the_queue(editing):
    form = reverse("admin:recommender_unrecognised_add")
    assert f"{form}?name=%E9%BE%99%E6%B6%8E%E9%85%B1" in editing.get(QUEUE).text
    saved = editing.post(form, {"name": "龙涎酱", "role": "seasoning", "aisle": "seasonings", "contains": ["fish"]})
    assert saved.url == QUEUE
    assert queue(editing) == [("火星豆腐", 2, "豆腐")]


@pytest.mark.parametrize(("name", "food"), [("龙涎酱", "没有的"), ("番茄", "豆腐"), ("龙\0", "豆腐"), ("龙涎酱", "")])
def test_a_name_that_cannot_be_added_changes_nothing(editing, name, food):
    before = current_lexicon()
    page = editing.post(QUEUE, {"name": name, "food": food}, follow=True)
    assert [message.level_tag for message in page.context["messages"]] == ["error"]
    assert current_lexicon() is before


def test_each_entry_shows_its_line(editing):
    assert "龙涎酱 1勺" in editing.get(QUEUE).text


@pytest.mark.parametrize("name", ["独门心法", "李锦记", "品牌", "secret weapon"])
def test_not_a_food_releases_the_recipe(editing, make_recipe, name):
    make_recipe("丙", ["白菜 1棵", name])
    assert (name, 1, None) in queue(editing)
    editing.post(QUEUE, {"name": name, "not_food": "1"})
    assert (name, 1, None) not in queue(editing)
    assert public_catalogue().allowed(Restrictions.of(["pork"])).sum() == 1


def test_not_a_food_in_the_form_for_a_new_food_releases_it_too(editing, make_recipe):
    make_recipe("丙", ["白菜 1棵", "独门心法"])
    editing.post(reverse("admin:recommender_unrecognised_add"), {"name": "独门心法", "role": "other", "aisle": "other"})
    assert public_catalogue().allowed(Restrictions.of(["pork"])).sum() == 1


@pytest.mark.parametrize("name", ["火星豆腐", "白菜"])
def test_not_a_food_cannot_hide_an_allergen_or_a_known_food(editing, name):
    before = current_lexicon()
    page = editing.post(QUEUE, {"name": name, "not_food": "1"}, follow=True)
    assert [message.level_tag for message in page.context["messages"]] == ["error"]
    assert current_lexicon() is before


def test_the_queue_is_for_editors(client, make_member):
    client.force_login(make_member("clerk", is_staff=True))
    assert client.post(QUEUE, {"name": "龙涎酱", "food": "豆腐"}).status_code == 403
