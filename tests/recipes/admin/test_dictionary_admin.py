import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from food.contents import read_contents
from recipes.dictionary.current import current_lexicon
from recipes.models import Food


@pytest.fixture
def editing(client, editor):
    client.force_login(editor)
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"
    return client


def url(page, *arguments):
    return reverse(f"admin:recipes_{page}", args=arguments)


def add_food(client, **values):
    return client.post(url("food_add"), {"role": "seasoning", "aisle": "seasonings", **values})


def test_an_editor_adds_a_food_by_typing_names_and_ticking_classes(editing):
    values = {"names": "龙酱，龍膏 龙酱", "english": "dragon paste\r\ndragon sauce", "contains": ["fish", "soy"]}
    assert add_food(editing, name="龙涎酱", parent="oyster-sauce", **values).status_code == 302
    food = current_lexicon().food("龙膏")
    assert (food.names, food.english) == (("龙酱", "龍膏"), ("dragon paste", "dragon sauce"))
    assert current_lexicon().classes(food.key) == {"fish", "soy", "mollusc"}


@pytest.mark.parametrize(
    ("values", "field"),
    [
        ({"names": "西红柿"}, "names"),
        ({"names": "长" * 61}, "names"),
        ({"names": "a\0"}, "names"),
        ({"name": ""}, "name"),
        ({"english": "sauce, 2"}, "english"),
    ],
)
def test_a_bad_food_is_refused_at_its_field(editing, values, field):
    page = add_food(editing, **{"name": "龙涎酱", **values})
    assert list(page.context["adminform"].form.errors) == [field]


def test_a_foods_form_shows_what_is_stored(editing):
    form = editing.get(url("food_change", Food.objects.get(key="oyster-sauce").pk)).context["adminform"].form
    assert "耗油, " in form["names"].value()
    assert form["contains"].value() == ["mollusc"]


def test_foods_are_found_by_any_name_with_the_exact_one_first(editing):
    def found(**query):
        return [food.name for food in editing.get(url("food_changelist"), query).context["cl"].result_list]

    assert found(q="西紅柿")[0] == found(q="Tomato")[0] == "番茄"
    assert found(q="没有这种") == []
    assert {"五花肉", "火锅底料"} <= {*found(**{"class": "pork", "all": ""})}


def test_an_editors_synonyms_reach_the_lexicon_and_can_be_found(editing):
    assert editing.post(url("synonymgroup_add"), {"words": "锅气", "weight": 1}).status_code == 200
    editing.post(url("synonymgroup_add"), {"words": "锅气 鑊氣", "weight": 0.8})
    assert current_lexicon().synonyms_of("锅气") == {"镬气": 0.8}
    assert editing.get(url("synonymgroup_changelist"), {"q": "镬气"}).context["cl"].result_count == 1


def test_a_stop_word_in_another_spelling_is_a_double(editing):
    assert "word" in editing.post(url("stopword_add"), {"word": "適量"}).context["adminform"].form.errors


def test_a_cue_of_foods_must_name_foods(editing):
    cue = {"place": "foods", "attribute": "flavour", "value": "怪味", "weight": 9}
    assert (
        "龙涎" in editing.post(url("cue_add"), {**cue, "word": "花椒+龙涎"}).context["adminform"].form.errors["word"][0]
    )
    assert editing.post(url("cue_add"), {**cue, "word": "花椒+糖"}).status_code == 302


def test_a_cue_can_make_a_title_raise_a_doubt(editing):
    cue = {"place": "title", "word": "拔丝", "attribute": "food", "value": "蜂蜜", "weight": 4}
    for wrong in ({"value": "龙涎"}, {"place": "steps"}, {"place": "line", "attribute": "flavour"}):
        assert "value" in editing.post(url("cue_add"), cue | wrong).context["adminform"].form.errors
    editing.post(url("cue_add"), cue)
    assert read_contents("拔丝藕", ["藕"], [], current_lexicon()).may_contain == {"honey": "拔丝"}


def upload(client, model, kind, data):
    return client.post(url(f"{model}_upload"), {"kind": kind, "file": SimpleUploadedFile("list.txt", data)})


def test_an_upload_names_each_refused_line_as_text(editing):
    page = upload(editing, "customword", "words", "锅气\n<b>甲</b> 乙\n".encode()).text
    assert "1 added" in page
    assert "<td>2</td><td>&lt;b&gt;甲&lt;/b&gt; 乙</td>" in page


def test_an_upload_is_previewed_and_then_loaded_once(editing):
    preview = upload(editing, "stopword", "stop-words", "独家，祖传秘法\n".encode())
    assert "<li>祖传秘法</li>" in preview.text
    assert "祖传秘法" not in current_lexicon().stop_words
    confirmation = {"kind": "stop-words", "token": preview.context["form"].previewed_token}
    assert "preview." not in editing.post(url("stopword_upload"), confirmation).text
    assert "祖传秘法" in current_lexicon().stop_words
    assert "file" in editing.post(url("stopword_upload"), confirmation).context["form"].errors


def test_several_words_can_be_typed_at_once(editing):
    editing.post(url("stopword_add"), {"word": "的，祖传秘法，御厨亲授"})
    assert {"祖传秘法", "御厨亲授"} <= current_lexicon().stop_words
    editing.post(url("customword_add"), {"word": "挂霜 走红", "tag": "v"})
    assert [current_lexicon().words[word] for word in ("挂霜", "走红")] == ["v", "v"]


def test_a_synonym_group_is_split_at_equals_signs_and_saved_once(editing):
    editing.post(url("synonymgroup_add"), {"words": "锅巴 = 饭焦", "weight": 1})
    again = editing.post(url("synonymgroup_add"), {"words": "饭焦＝锅巴", "weight": 1})
    assert "words" in again.context["adminform"].form.errors
    assert [words for words, _ in current_lexicon().synonyms if "饭焦" in words] == [("锅巴", "饭焦")]


def test_an_unreadable_upload_is_refused_at_its_field(editing):
    assert "file" in upload(editing, "food", "foods", "龙肉\n".encode()).context["form"].errors


def test_an_upload_needs_the_right_to_change_that_dictionary(client, make_member, editing):
    assert "kind" in upload(editing, "stopword", "foods", b"name\nx").context["form"].errors
    client.force_login(make_member("clerk", is_staff=True))
    assert upload(client, "stopword", "stop-words", b"x").status_code == 403
