from urllib.parse import urlencode

import pytest
from django import forms
from django.http import QueryDict

from accounts.models import Member
from common.stale_forms import MergingForm


class DinerForm(MergingForm):
    allergens = forms.MultipleChoiceField(choices=[(name, name) for name in ("egg", "fish", "soy")], required=False)

    class Meta:
        model = Member
        fields = ["first_name", "diet", "allergens", "is_staff"]


def send(page, instance, **changes):
    """Return the form that a browser's submission of `page` binds, with the person's changes."""
    values = {field.name: field.value() for field in page} | changes
    sent = {name: value for name, value in values.items() if value not in (None, False)}
    return type(page)(QueryDict(urlencode(sent, doseq=True)), instance=instance)


@pytest.fixture
def old_tab(make_member):
    form = DinerForm(instance=make_member("cook", allergens=["egg"], is_staff=True))
    form.as_div()
    return form


def test_fields_left_alone_keep_their_newer_values_even_if_the_instance_was_read_before(old_tab):
    Member.objects.update(diet="vegan", allergens=["egg", "fish"], is_staff=False)
    send(old_tab, old_tab.instance, first_name="小王").save()
    stored = Member.objects.values_list("first_name", "diet", "allergens", "is_staff").get()
    assert stored == ("小王", "vegan", ["egg", "fish"], False)


def test_a_set_of_choices_gets_the_changes_of_both_sides(old_tab):
    Member.objects.update(allergens=["egg", "fish"])
    assert send(old_tab, Member.objects.get(), allergens=["soy"]).save().allergens == ["fish", "soy"]


def test_a_field_that_both_changed_is_replaced_only_after_a_warning(old_tab):
    Member.objects.update(first_name="老李", diet="vegan")
    warned = send(old_tab, Member.objects.get(), first_name="小王")
    assert list(warned.errors) == ["first_name"]
    assert "老李" in warned.errors["first_name"][0]
    send(warned, Member.objects.get()).save()
    assert Member.objects.values_list("first_name", "diet").get() == ("小王", "vegan")


def test_sending_the_same_change_twice_is_no_conflict(old_tab):
    for _ in range(2):
        assert send(old_tab, Member.objects.get(), first_name="小王").save().first_name == "小王"


def test_an_unreadable_baseline_loses_nothing(old_tab):
    Member.objects.update(diet="vegan", allergens=["fish"])
    saved = send(old_tab, Member.objects.get(), baseline="garbled").save()
    assert (saved.diet, saved.allergens) == ("vegan", ["fish", "egg"])


def test_a_draft_for_a_new_row_is_taken_as_sent(db):
    assert send(DinerForm(instance=Member(first_name="小王")), Member()).save(commit=False).first_name == "小王"


def test_an_unsaved_instance_is_merged_where_the_form_asks_for_it(db):
    class GuestForm(DinerForm):
        merges_unsaved = True

    assert send(GuestForm(instance=Member()), Member(diet="vegan")).save(commit=False).diet == "vegan"
