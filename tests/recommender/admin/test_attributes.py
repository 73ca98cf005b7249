import pytest

from recipes.revisions import revisions
from recommender.engine.content import PARTS
from recommender.index.build import rebuild
from recommender.index.status import Progress, index_store
from recommender.models import Attribute
from tests.support.forms import form_values

ATTRIBUTES = "/admin/recommender/attribute/"


@pytest.fixture
def editor_client(client, editor):
    client.force_login(editor)
    return client


def test_every_part_of_the_score_is_a_row(db):
    assert tuple(Attribute.objects.values_list("name", flat=True)) == PARTS


def test_an_editor_sets_weights_in_the_list_without_a_rebuild(editor_client):
    formset = editor_client.get(ATTRIBUTES).context["cl"].formset
    data = {field.html_name: field.value() for form in (formset.management_form, *formset) for field in form}
    before = revisions()
    editor_client.post(ATTRIBUTES, data | {"form-0-weight": 5, "_save": "1"})
    assert Attribute.objects.get(name="title").weight == 5
    assert revisions() == before._replace(weights=before.weights + 1)


@pytest.mark.parametrize(("weight", "classes"), [("-1", "n"), ("nan", "n"), ("1", "名词"), ("1", ""), ("1", ",")])
def test_nonsense_is_refused(editor_client, weight, classes):
    address = f"{ATTRIBUTES}{Attribute.objects.get(name='steps').pk}/change/"
    assert editor_client.post(address, {"weight": weight, "word_classes": classes}).context["errors"]


def test_the_last_weight_cannot_be_set_to_zero_in_the_list_or_on_its_own_page(editor_client):
    Attribute.objects.exclude(name__in=["title", "crowding"]).update(weight=0)
    title = Attribute.objects.get(name="title")
    shown = form_values(editor_client.get(ATTRIBUTES), "form-0-weight") | {"_save": "1"}
    assert "权重大于 0" in editor_client.post(ATTRIBUTES, shown | {"form-0-weight": 0}).text
    own_page = f"{ATTRIBUTES}{title.pk}/change/"
    assert "权重大于 0" in editor_client.post(own_page, {"weight": 0, "word_classes": "n"}).text
    assert Attribute.objects.get(name="title").weight == title.weight
    assert editor_client.post(ATTRIBUTES, shown | {"form-0-weight": 0, "form-1-weight": 1}).status_code == 302


def test_the_status_follows_a_rebuild(editor_client):
    assert "有新的改动" in editor_client.get(ATTRIBUTES).text
    with index_store().lock():
        Progress(1000, 2500).record()
        assert "1000 / 2500" in editor_client.get(f"{ATTRIBUTES}status/").text
    rebuild()
    assert "索引已是最新" in editor_client.get(f"{ATTRIBUTES}status/").text


def test_the_status_renews_itself(page, live_server, editor_client):
    page.context.add_cookies(
        [{"name": "sessionid", "value": editor_client.session.session_key, "url": live_server.url}]
    )
    page.goto(f"{live_server}{ATTRIBUTES}")
    assert "有新的改动" in page.locator("#index-status").inner_text()
    rebuild()
    page.get_by_text("索引已是最新").wait_for()


def test_the_preview_says_why(editor_client):
    response = editor_client.get(f"{ATTRIBUTES}preview/", {"text": "西红柿少许切开", "attribute": "ingredients"})
    ((_, words),) = response.context["segmented"]
    assert [(word.word, word.why, word.counts_as) for word in words] == [
        ("西红柿", "保留：词典里的食材", "番茄"),
        ("少许", "舍弃：停用词", ""),
        ("切开", "舍弃：此属性不保留这种词性", ""),
    ]


def test_the_preview_of_a_recipe_covers_what_it_has(editor_client, dishes):
    response = editor_client.get(f"{ATTRIBUTES}preview/", {"recipe": dishes["麻婆豆腐"].pk})
    shown = [attribute.name for attribute, _ in response.context["segmented"]]
    assert shown == ["title", "ingredients", "steps", "flavour", "cuisine"]
    assert editor_client.get(f"{ATTRIBUTES}preview/", {"recipe": "9" * 30}).context["form"].errors


@pytest.mark.parametrize("page", ["preview", "status"])
def test_staff_without_the_permission_is_refused(client, make_member, page):
    client.force_login(make_member("clerk", is_staff=True))
    assert client.get(f"{ATTRIBUTES}{page}/").status_code == 403
